//! The constants of the assembly, from the specification and the fixsliced layout.

use super::super::layout::position;
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS};
use crate::backend::skinny::spec;

/// The position of each row when `round` begins, a byte each.
pub(crate) const fn positions(round: usize) -> u32 {
    position(round, 0)
        | position(round, 1) << 8
        | position(round, 2) << 16
        | position(round, 3) << 24
}

/// The lower bit of keyed `cell` when `round` begins.
const fn cell_position(round: usize, cell: usize) -> u32 {
    (position(round, cell / 4) + 8 * (cell as u32 % 4)) % 32
}

/// For each byte of the two keyed rows, a nibble: the cell of the tweakey's half that goes there.
/// Bit 3 marks the byte that each row begins with.
///
/// This takes care of the layout's whole bytes. What is left is one rotation for both rows.
pub(super) const fn sources(round: usize) -> u32 {
    let rotation = position(round, 0) % 8;
    let mut sources = 0;
    let mut cell = 0;
    while cell < 8 {
        let (row, unrotated) = (
            cell as u32 / 4,
            (cell_position(round, cell) + 32 - rotation) % 32,
        );
        assert!(unrotated % 8 == 2 * row);
        sources |= (spec::tweakey_cell(round, cell) as u32 % 8) << (16 * row + 4 * (unrotated / 8));
        cell += 1;
    }
    sources | 8 << (4 * best_first_byte(sources)) | 8 << (16 + 4 * best_first_byte(sources >> 16))
}

/// The byte of a row whose source word, rotated into place, saves the most instructions.
const fn best_first_byte(sources: u32) -> u32 {
    let (mut best, mut best_saving) = (0, 0);
    let mut savings = [[0; 4]; 2];
    let mut byte = 0;
    while byte < 4 {
        let cell = (sources >> (4 * byte) & 7) as usize;
        let saving = &mut savings[cell / 4][(cell + 4 - byte) % 4];
        // Alone, a word's lowest byte takes an insertion, and the others a shift as well.
        *saving += if cell % 4 == 0 { 1 } else { 2 };
        if *saving > best_saving {
            (best, best_saving) = (byte, *saving);
        }
        byte += 1;
    }
    best as u32
}

/// For each even round, where [`HalfTk1::NEXT_DOMAIN`] flips bit 0 of a cell of the second block.
pub(super) static NEXT_DOMAIN: [u32; PLUS_ROUNDS / 2] = {
    let domain_cell = HalfTk1::NEXT_DOMAIN.0.trailing_zeros() as usize / 8;
    assert!(HalfTk1::NEXT_DOMAIN.0 == 1 << (8 * domain_cell));
    let mut flips = [0; PLUS_ROUNDS / 2];
    let mut round = 0;
    while round < PLUS_ROUNDS {
        let mut cell = 0;
        while spec::tweakey_cell(round, cell) != domain_cell {
            cell += 1;
        }
        flips[round / 2] = 0b10 << cell_position(round, cell);
        round += 2;
    }
    flips
};
