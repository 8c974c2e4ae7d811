//! The specification's permutations and constants, for building tables when compiling.
//!
//! A *cell* is four bits, and *slice* `j` is bit `j` of every cell. A *position* is where a kernel
//! keeps a cell. Before the first round, and again after each cycle, the two have the same number.

pub(super) const fn rounds(bits: usize) -> usize {
    if bits == 64 { 28 } else { 40 }
}

/// The rounds in a cycle, after which the layout is the specification's again.
pub(super) const fn period(bits: usize) -> usize {
    if bits == 64 { 4 } else { 5 }
}

/// The cell to which PermBits takes that slice of `cell`.
const fn permuted(bits: usize, slice: usize, cell: usize) -> usize {
    cell / 4 + bits / 16 * ((slice + 4 - cell % 4) % 4)
}

/// The cell at `position` after that many rounds, given that slice 3 has never moved.
pub(super) const fn cell_at(bits: usize, rounds: usize, position: usize) -> usize {
    let (mut cell, mut round) = (position, 0);
    while round < rounds % period(bits) {
        (cell, round) = (permuted(bits, 3, cell), round + 1);
    }
    cell
}

/// The position to which a round must move that slice of `position`.
#[cfg(simd)]
pub(super) const fn destination(bits: usize, round: usize, slice: usize, position: usize) -> usize {
    let cell = permuted(bits, slice, cell_at(bits, round, position));
    // Completing the cycle undoes a layout.
    cell_at(bits, period(bits) - 1 - round % period(bits), cell)
}

/// What a round adds to slice 3, with a bit for each cell.
pub(super) const fn constant(bits: usize, round: usize) -> u32 {
    let (mut lfsr, mut steps) = (0, 0);
    while steps <= round {
        lfsr = (lfsr << 1 & 0x3f) | (!(lfsr >> 5 ^ lfsr >> 4) & 1);
        steps += 1;
    }
    lfsr | 1 << (bits / 4 - 1)
}

/// The bit of a key word that `steps` of the key schedule bring to `bit`. Each step rotates the
/// word's high half right by 2, and its low half by 12.
pub(super) const fn key_source(steps: usize, bit: usize) -> usize {
    let distance = if bit < 16 { 12 } else { 2 };
    bit / 16 * 16 + (bit + steps * distance) % 16
}
