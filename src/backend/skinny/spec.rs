//! SKINNY as section 2 of its paper states it. Kernels derive their tables from this at compile time.
//!
//! Cell `4 * row + column` of a 4x4 grid is byte `4 * row + column` of a 128-bit block.
// Each target uses only what its own kernels need.
#![cfg_attr(not(simd), allow(dead_code))]

use core::ops::BitXor;

/// The most rounds that any variant has.
pub(super) const MAX_ROUNDS: usize = 56;

/// The rounds after which the tweakey's cells are back in their places.
pub(super) const PERMUTATION_ORDER: usize = 16;

/// The cell that ShiftRows moves to `(row, column)`.
pub(super) const fn shifted_from(row: usize, column: usize) -> usize {
    4 * row + (column + 4 - row) % 4
}

/// The cell of the original tweakey word that has moved to `cell` by `round`.
pub(super) const fn tweakey_cell(round: usize, mut cell: usize) -> usize {
    const PT: [usize; 16] = [9, 15, 8, 13, 10, 14, 12, 11, 0, 1, 2, 3, 4, 5, 6, 7];
    let mut step = 0;
    while step < round % PERMUTATION_ORDER {
        cell = PT[cell];
        step += 1;
    }
    cell
}

/// One step of the 6-bit LFSR that makes the round constants. It starts from zero.
pub(super) const fn next_constant(x: u8) -> u8 {
    (x << 1 & 0x3f) | (bit(x, 5) ^ bit(x, 4) ^ 1)
}

const CONSTANT_LFSR: [u8; MAX_ROUNDS + 1] = {
    let mut lfsr = 0;
    const_array!(MAX_ROUNDS + 1, |_round| {
        lfsr = next_constant(lfsr);
        lfsr
    })
};

/// What `round` adds to the first cell of each row.
pub(super) const fn round_constants(round: usize) -> [u8; 4] {
    let lfsr = CONSTANT_LFSR[round];
    [lfsr & 0x0f, lfsr >> 4, 0x02, 0]
}

/// What `round` adds to `cell`.
pub(super) const fn round_constant(round: usize, cell: usize) -> u8 {
    match cell % 4 {
        0 => round_constants(round)[cell / 4],
        _ => 0,
    }
}

/// Romulus's map G, which turns a byte of chaining state into a byte of output.
///
/// It shifts right, and the new top bit is the XOR of bits 0 and 7. The signed shift supplies bit 7.
pub(crate) const fn output_map(x: u8) -> u8 {
    (x as i8 >> 1) as u8 ^ x << 7
}

pub(super) const fn bit(x: u8, index: u32) -> u8 {
    x >> index & 1
}

/// NOR of two bits.
pub(super) const fn nor(a: u8, b: u8) -> u8 {
    (a | b) ^ 1
}

/// The LFSR of TK2 (`word` 1) or TK3 (`word` 2), for cells of `bits` bits.
pub(super) const fn lfsr(bits: usize, word: usize, x: u8) -> u8 {
    match (bits, word) {
        (8, 1) => x << 1 | (bit(x, 7) ^ bit(x, 5)),
        (8, _) => x >> 1 | (bit(x, 0) ^ bit(x, 6)) << 7,
        (_, 1) => (x << 1 & 0x0f) | (bit(x, 3) ^ bit(x, 2)),
        (_, _) => (x & 0x0f) >> 1 | (bit(x, 0) ^ bit(x, 3)) << 3,
    }
}

/// The 4-bit S-box.
pub(super) const fn sbox4(x: u8) -> u8 {
    let y3 = bit(x, 0) ^ nor(bit(x, 3), bit(x, 2));
    let y2 = bit(x, 3) ^ nor(bit(x, 2), bit(x, 1));
    let y1 = bit(x, 2) ^ nor(bit(x, 1), y3);
    let y0 = bit(x, 1) ^ nor(y3, y2);
    y3 << 3 | y2 << 2 | y1 << 1 | y0
}

/// The cells that `round` takes from its half of the original tweakey word.
pub(super) const fn key_cells(round: usize) -> [u8; 8] {
    const_array!(8, |cell| tweakey_cell(round, cell) as u8 % 8)
}

/// Romulus's feedback function ρ, on whole blocks or on one plane of them: the output, and the
/// plaintext, which is then added to the state. `keystream` is the [`output_map`] of that state.
#[inline(always)]
pub(crate) fn feed<S: Copy + BitXor<Output = S>>(keystream: S, input: S, decrypts: bool) -> [S; 2] {
    let output = input ^ keystream;
    [output, if decrypts { output } else { input }]
}
