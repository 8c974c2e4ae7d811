//! SKINNY as its paper states it. Kernels derive their tables from this at compile time.
//!
//! Cell `4 * row + column` of a 4x4 grid is byte `4 * row + column` of a 128-bit block.
// Each target uses only what its own kernels need.
#![cfg_attr(not(simd), allow(dead_code))]

/// The most rounds that any variant has.
pub(super) const MAX_ROUNDS: usize = 56;

/// The cell that ShiftRows moves to `(row, column)`.
pub(super) const fn shifted_from(row: usize, column: usize) -> usize {
    4 * row + (column + 4 - row) % 4
}

/// The cell of the original tweakey word that has moved to `cell` by `round`.
pub(super) const fn tweakey_cell(round: usize, mut cell: usize) -> usize {
    const PT: [usize; 16] = [9, 15, 8, 13, 10, 14, 12, 11, 0, 1, 2, 3, 4, 5, 6, 7];
    let mut step = 0;
    while step < round {
        cell = PT[cell];
        step += 1;
    }
    cell
}

/// What `round` adds to the first cell of each row.
pub(super) const fn round_constants(round: usize) -> [u8; 4] {
    let mut lfsr = 0u8;
    let mut step = 0;
    while step <= round {
        lfsr = (lfsr << 1 & 0x3f) | (bit(lfsr, 5) ^ bit(lfsr, 4) ^ 1);
        step += 1;
    }
    [lfsr & 0x0f, lfsr >> 4, 0x02, 0]
}

/// What `round` adds to `cell`.
pub(super) const fn round_constant(round: usize, cell: usize) -> u8 {
    match cell % 4 {
        0 => round_constants(round)[cell / 4],
        _ => 0,
    }
}

/// The LFSR of TK2's 8-bit cells.
pub(super) const fn lfsr2(x: u8) -> u8 {
    x << 1 | (bit(x, 7) ^ bit(x, 5))
}

/// The LFSR of TK3's 8-bit cells.
pub(super) const fn lfsr3(x: u8) -> u8 {
    x >> 1 | (bit(x, 0) ^ bit(x, 6)) << 7
}

/// The map G, which turns a byte of chaining state into a byte of output.
pub(super) const fn output_map(x: u8) -> u8 {
    x >> 1 | (bit(x, 0) ^ bit(x, 7)) << 7
}

pub(super) const fn bit(x: u8, index: u32) -> u8 {
    x >> index & 1
}

/// NOR of two bits.
pub(super) const fn nor(a: u8, b: u8) -> u8 {
    (a | b) ^ 1
}
