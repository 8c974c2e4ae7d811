//! SKINNY-64 on one block. Byte `i` of a 64-bit word holds cell `i` and, above it, cell `i + 8`.

use super::rows::bytes;
use crate::backend::{Block, block_kernel::KeyPair};
use core::array;

/// Bit 0 of every nibble.
pub(super) const LOW_BITS: u64 = u64::from_le_bytes([0x11; 8]);

/// The constant of the third row.
const CELL8: u64 = 0x20;

/// The cells of a 64-bit block, one to a byte.
pub(super) fn unpack(block: &Block) -> Block {
    array::from_fn(|cell| block[cell / 2] >> (4 - cell % 2 * 4) & 0x0f)
}

/// Each nibble's four bits, least significant first, moved to its bit 0. Other bits are junk.
#[inline(always)]
pub(super) fn split(x: u64) -> [u64; 4] {
    [x, x >> 1, x >> 2, x >> 3]
}

#[inline(always)]
pub(super) fn join([x0, x1, x2, x3]: [u64; 4]) -> u64 {
    x0 & LOW_BITS | (x1 & LOW_BITS) << 1 | (x2 & LOW_BITS) << 2 | (x3 & LOW_BITS) << 3
}

#[inline(always)]
fn to_rows(state: u64) -> [u32; 4] {
    let (first, second) = (state as u32, (state >> 32) as u32);
    [first, second, first >> 4, second >> 4].map(|row| row & bytes(0x0f))
}

#[inline(always)]
fn from_rows([a, b, c, d]: [u32; 4]) -> u64 {
    u64::from(a | c << 4) | u64::from(b | d << 4) << 32
}

#[inline(always)]
fn round(state: u64, key: u64) -> u64 {
    let [x0, x1, x2, x3] = split(state);
    let y3 = x0 ^ !(x3 | x2);
    let y2 = x3 ^ !(x2 | x1);
    let substituted = join([x1 ^ !(y3 | y2), x2 ^ !(x1 | y3), y2, y3]);
    let [a, b, c, d] = to_rows(substituted ^ key ^ CELL8);
    let (b, c, d) = (b.rotate_left(8), c.rotate_left(16), d.rotate_left(24));
    from_rows([a ^ c ^ d, a, b ^ c, a ^ c])
}

#[inline(always)]
fn inverse_round(state: u64, key: u64) -> u64 {
    let [a, b, c, d] = to_rows(state);
    let rows = [
        b,
        (b ^ c ^ d).rotate_right(8),
        (b ^ d).rotate_right(16),
        (a ^ d).rotate_right(24),
    ];
    let [y0, y1, y2, y3] = split(from_rows(rows) ^ key ^ CELL8);
    let x1 = y0 ^ !(y3 | y2);
    let x2 = y1 ^ !(x1 | y3);
    let x3 = y2 ^ !(x2 | x1);
    join([y3 ^ !(x3 | x2), x1, x2, x3])
}

pub(super) fn skinny<const DECRYPT: bool>(keys: &[KeyPair], block: &Block) -> Block {
    let halves = |cells: &Block| {
        let cells = u128::from_le_bytes(*cells);
        (cells as u64, (cells >> 64) as u64)
    };
    let (top, bottom) = halves(&unpack(block));
    let (state, keys) = (top | bottom << 4, keys.iter().map(halves));
    let state = match DECRYPT {
        false => keys.fold(state, |state, (even, odd)| round(round(state, even), odd)),
        true => keys.rfold(state, |state, (even, odd)| {
            inverse_round(inverse_round(state, odd), even)
        }),
    };
    let state = state.to_le_bytes();
    let cell = |cell: usize| state[cell % 8] >> (cell / 8 * 4) & 0x0f;
    array::from_fn(|byte| match byte {
        ..8 => cell(2 * byte) << 4 | cell(2 * byte + 1),
        _ => 0,
    })
}
