//! Where the fixsliced kernels keep each cell, and the linear layer that follows from it.
//!
//! A word has two bits for every cell. Cell (row, column) starts at bit `8 * column + 2 * row`, so
//! rotating the word rotates the rows. Neither ShiftRows nor the row rotation within MixColumns is
//! carried out; the positions drift instead. After four rounds every cell is 16 bits from home.

use crate::backend::skinny::chain::rows::bytes;

/// The position of the first cell of `row` when `round` begins.
pub(super) const fn position(round: usize, row: usize) -> u32 {
    match round % 8 {
        0 => 2 * row as u32,
        round => shifted_position(round - 1, (row + 3) % 4),
    }
}

/// The same after ShiftRows.
const fn shifted_position(round: usize, row: usize) -> u32 {
    (position(round, row) + 32 - 8 * row as u32) % 32
}

const fn row_mask(round: usize, row: usize) -> u32 {
    bytes(0b11).rotate_left(position(round, row))
}

/// The bits of the two rows that take a round key.
pub(super) const fn keyed_rows(round: usize) -> u32 {
    row_mask(round, 0) | row_mask(round, 1)
}

#[inline(always)]
fn add_row<const ROUND: usize, const FROM: usize, const TO: usize>(word: u32) -> u32 {
    let distance = const { 32 + shifted_position(ROUND, TO) - shifted_position(ROUND, FROM) };
    word ^ (word & const { row_mask(ROUND, FROM) }).rotate_left(distance % 32)
}

/// ShiftRows and MixColumns. Only `ROUND % 4` matters.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn mix<const ROUND: usize>(word: u32) -> u32 {
    add_row::<ROUND, 2, 3>(add_row::<ROUND, 0, 2>(add_row::<ROUND, 2, 1>(word)))
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn unmix<const ROUND: usize>(word: u32) -> u32 {
    add_row::<ROUND, 2, 1>(add_row::<ROUND, 0, 2>(add_row::<ROUND, 2, 3>(word)))
}
