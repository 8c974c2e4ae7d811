//! How the vector kernels hold a lane: in two *halves*, of which the first has the low nibble of
//! each byte, and the second the high one. The bytes stay in the lane's order.

use super::schedule::{RoundKey, addends, constants};
use super::slices::unslice;
use super::spec::destination;
use crate::backend::arch::{
    Block, Nibbles, Register, Sink, Source, Table, Watermark, Word, block_of,
};

/// What a round adds, with a cell in each byte.
pub(super) type CellKey = [Table; 2];

pub(super) const BLANK_KEY: CellKey = [Table::ZERO; 2];

/// Slice 3 of both cells in a byte, which the kernels hold inverted.
pub(super) const INVERTED: u8 = 0x88;

/// A way to move cells among the 32 places of a lane. Place `n` is nibble `n` of the big-endian
/// lane, so with GIFT-128 it is a position.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// For each half of the result, what it takes from the same half of the input.
    pub(super) same: [Gather; 2],
    /// And what it takes from the other half.
    pub(super) across: [Gather; 2],
}

/// A shuffle, and whether it needs an instruction at all.
#[derive(Clone, Copy)]
pub(super) struct Gather {
    pub(super) sources: Table,
    pub(super) takes_nothing: bool,
    pub(super) moves_nothing: bool,
}

impl Move {
    /// Place `n` of the result takes place `sources[n]`, or zero if there is none.
    pub(super) const fn new(sources: &[Option<usize>; 32]) -> Self {
        Self {
            same: [Gather::new(sources, 0, 0), Gather::new(sources, 1, 1)],
            across: [Gather::new(sources, 1, 0), Gather::new(sources, 0, 1)],
        }
    }

    /// What round `phase` does to a slice, or what undoes that.
    pub(super) const fn of_slice(bits: usize, phase: usize, slice: usize, undo: bool) -> Self {
        let (mut sources, mut from) = ([None; 32], 0);
        while from < 32 {
            let position = from % (bits / 4);
            let to = from - position + destination(bits, phase, slice, position);
            match undo {
                false => sources[to] = Some(from),
                true => sources[from] = Some(to),
            }
            from += 1;
        }
        Self::new(&sources)
    }
}

impl Gather {
    const fn new(places: &[Option<usize>; 32], from_half: usize, to_half: usize) -> Self {
        let sources = table!(|byte| match places[2 * (15 - byte as usize) + to_half] {
            Some(place) if place % 2 == from_half => 15 - place as u8 / 2,
            _ => Table::NONE,
        });
        let all = u128::from_le_bytes(sources.0);
        Self {
            sources,
            takes_nothing: all == u128::from_le_bytes([Table::NONE; 16]),
            moves_nothing: all == u128::from_le_bytes(table!(|byte| byte).0),
        }
    }
}

/// Converts the round keys and constants, with a round in each group of a word.
#[inline(always)]
pub(super) fn convert_keys<V: Register, W: Word, const BITS: usize>(
    (register, word): (V, W),
    mark: Watermark<'_>,
    keys: &[RoundKey],
    cells: &mut [CellKey],
) {
    outlined!(word, mark, {
        let sink = &mut CellKeys(register, cells);
        for batch in 0..keys.len().div_ceil(W::GROUPS) {
            let slices = word.load_rows(&Addends::<BITS>(keys), W::GROUPS * batch);
            W::store_rows(unslice::<W, BITS>(slices), sink, W::GROUPS * batch);
        }
    });
}

struct Addends<'a, const BITS: usize>(&'a [RoundKey]);

impl<const BITS: usize> Source for Addends<'_, BITS> {
    #[inline(always)]
    fn lane(&self, round: usize) -> Block {
        match (self.0.get(round), constants::<BITS>().get(round)) {
            (Some(key), Some(&constant)) => block_of(addends::<BITS>(key, constant)),
            _ => [0; 16],
        }
    }
}

struct CellKeys<'a, V>(V, &'a mut [CellKey]);

impl<V: Register> Sink for CellKeys<'_, V> {
    #[inline(always)]
    fn set_lane(&mut self, round: usize, little_endian: &Block) {
        const REVERSED: Table = table!(|byte| 15 - byte);
        if let Some(key) = self.1.get_mut(round) {
            let Nibbles { low, high, .. } =
                Nibbles::of(self.0.broadcast(little_endian).gather(&REVERSED));
            *key = [Table(low.to_block()), Table(high.to_block())];
        }
    }
}
