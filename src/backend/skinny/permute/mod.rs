//! Kernels written once over [`Vector`].

/// The 16-byte table whose entry `$index` is `$entry`.
macro_rules! table {
    (|$index:ident| $entry:expr) => {{
        let mut table = $crate::backend::simd::Table::ZERO;
        let mut $index = 0u8;
        while $index < 16 {
            table.0[$index as usize] = $entry;
            $index += 1;
        }
        table
    }};
}

mod family;
mod key_pairs;
mod layout;
#[path = "../../mantis/permute.rs"]
mod mantis;
#[path = "../../nibbles.rs"]
mod nibbles;
mod permute;
#[cfg_attr(isa = "x86", path = "sbox_carry.rs")]
#[cfg_attr(isa = "aarch64", path = "sbox_window.rs")]
mod sbox;
mod schedule;
#[path = "../../arch/word_vector.rs"]
mod sliced;
#[path = "../../arch/vector.rs"]
mod vector;

pub(super) use permute::Permute;
pub(super) use sliced::Slicing;
pub(super) use vector::{Doubled, Register, Table, Two, Vector};
