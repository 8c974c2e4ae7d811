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

mod layout;
mod permute;
mod sbox_carry;
mod schedule;
mod vector;

use sbox_carry as sbox;

pub(super) use permute::Permute;
pub(super) use vector::{Register, Table, Two, Vector};
