//! What SKINNY and MANTIS share: a state of sixteen cells, which in a 64-bit block are nibbles.

#[cfg(simd)]
use super::arch::{Nibbles, Table, Vector};

/// The inverse of a permutation of sixteen values.
pub(super) const fn inverse(permutation: [u8; 16]) -> [u8; 16] {
    let mut inverse = [0; 16];
    let mut cell = 0;
    while cell < 16 {
        inverse[permutation[cell] as usize] = cell as u8;
        cell += 1;
    }
    inverse
}

/// Each nibble's four bits, least significant first, moved to its bit 0. Other bits are junk.
#[inline(always)]
pub(super) fn split_bits(x: u64) -> [u64; 4] {
    [x, x >> 1, x >> 2, x >> 3]
}

#[inline(always)]
pub(super) fn join_bits([x0, x1, x2, x3]: [u64; 4]) -> u64 {
    const LOW: u64 = u64::from_le_bytes([0x11; 8]);
    x0 & LOW | (x1 & LOW) << 1 | (x2 & LOW) << 2 | (x3 & LOW) << 3
}

/// One cell to a byte, from the first eight bytes, which hold two each with the first on top.
#[cfg(simd)]
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn unpack<V: Vector>(block: V) -> V {
    const EVEN: Table = table!(|cell| if cell % 2 == 0 { cell / 2 } else { Table::NONE });
    const ODD: Table = table!(|cell| if cell % 2 == 1 { cell / 2 } else { Table::NONE });
    let nibbles = Nibbles::of(block);
    nibbles.high.gather(&EVEN) ^ nibbles.low.gather(&ODD)
}

#[cfg(simd)]
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn pack<V: Vector>(cells: V) -> V {
    const HIGH: Table = table!(|byte| if byte < 8 { 2 * byte } else { Table::NONE });
    const LOW: Table = table!(|byte| if byte < 8 { 2 * byte + 1 } else { Table::NONE });
    const RAISE: Table = table!(|cell| cell << 4);
    cells.gather(&HIGH).lookup(&RAISE) ^ cells.gather(&LOW)
}
