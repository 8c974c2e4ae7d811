//! SKINNY-64 on one block. Byte `i` of a 64-bit word holds cell `i` and, above it, cell `i + 8`.

use super::rows::{Rows, bytes, mix, unmix};
use crate::backend::cells::{join_bits, split_bits};
use crate::backend::{Block, skinny::kernel::RoundKey};
use core::array;

/// The constant of the third row.
const CELL8: u64 = 0x20;

/// The cells of a 64-bit block, one to a byte.
pub(super) fn unpack(block: &Block) -> Block {
    array::from_fn(|cell| block[cell / 2] >> (4 - cell % 2 * 4) & 0x0f)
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
    let [x0, x1, x2, x3] = split_bits(state);
    let y3 = x0 ^ !(x3 | x2);
    let y2 = x3 ^ !(x2 | x1);
    let substituted = join_bits([x1 ^ !(y3 | y2), x2 ^ !(x1 | y3), y2, y3]);
    from_rows(mix(to_rows(substituted ^ key ^ CELL8)))
}

#[inline(always)]
fn inverse_round(state: u64, key: u64) -> u64 {
    let [y0, y1, y2, y3] = split_bits(from_rows(unmix(to_rows(state))) ^ key ^ CELL8);
    let x1 = y0 ^ !(y3 | y2);
    let x2 = y1 ^ !(x1 | y3);
    let x3 = y2 ^ !(x2 | x1);
    join_bits([y3 ^ !(x3 | x2), x1, x2, x3])
}

/// `keys` are in the cell form.
#[inline(always)]
pub(super) fn crypt<const DECRYPT: bool>(keys: &[RoundKey], block: &Block) -> Block {
    let state = from_rows(Rows::load(&unpack(block)));
    let keys = keys.iter().map(|&[a, b]| u64::from(a) | u64::from(b) << 32);
    let state = match DECRYPT {
        false => keys.fold(state, round),
        true => keys.rfold(state, inverse_round),
    };
    let state = state.to_le_bytes();
    let cell = |cell: usize| state[cell % 8] >> (cell / 8 * 4) & 0x0f;
    array::from_fn(|byte| match byte {
        ..8 => cell(2 * byte) << 4 | cell(2 * byte + 1),
        _ => 0,
    })
}
