//! SKINNY-64 on one block. Byte `i` of a 64-bit word holds cell `i` and, above it, cell `i + 8`.

use super::rows::{Rows, bytes, mix, unmix};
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
fn to_rows(state: u64) -> Rows {
    let (first, second) = (state as u32, (state >> 32) as u32);
    Rows([first, second, first >> 4, second >> 4].map(|row| row & bytes(0x0f)))
}

#[inline(always)]
fn from_rows(Rows([a, b, c, d]): Rows) -> u64 {
    u64::from(a | c << 4) | u64::from(b | d << 4) << 32
}

#[inline(always)]
fn round(state: u64, key: u64) -> u64 {
    let [x0, x1, x2, x3] = split(state);
    let y3 = x0 ^ !(x3 | x2);
    let y2 = x3 ^ !(x2 | x1);
    let substituted = join([x1 ^ !(y3 | y2), x2 ^ !(x1 | y3), y2, y3]);
    from_rows(mix(to_rows(substituted ^ key ^ CELL8)))
}

#[inline(always)]
fn inverse_round(state: u64, key: u64) -> u64 {
    let [y0, y1, y2, y3] = split(from_rows(unmix(to_rows(state))) ^ key ^ CELL8);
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
