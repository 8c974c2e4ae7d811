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
mod mantis;
mod nibbles;
mod permute;
#[cfg_attr(isa = "x86", path = "sbox_carry.rs")]
#[cfg_attr(isa = "aarch64", path = "sbox_window.rs")]
mod sbox;
mod schedule;
mod sliced;
mod vector;

pub(super) use permute::Permute;
pub(super) use sliced::Slicing;
pub(super) use vector::{Doubled, Register, Table, Two, Vector};
