//! What a batch may ask of a bitsliced kernel that has its own tweakey in every lane.

use super::bitsliced::{Row, invert, inverted};
use super::kernel::{HalfTk1, LaneCall};
use crate::backend::arch::{Block, MAX_LANES, Sink, Source, Word};
use cipher::{Array, consts::U16};

/// The lanes of the widest kernel. Narrower ones use the first.
pub(crate) type Calls = [LaneCall; MAX_LANES];

/// One piece of each lane's message, aligned for the widest vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Pieces(pub(crate) [Block; MAX_LANES]);

/// Skinny-128-384+ in every lane.
///
/// It is used as a trait object, so that the batch's code is compiled once for all backends. Each
/// of a kernel's steps enters its instruction set by itself.
pub(crate) trait SlicedLanes {
    /// Makes every call, and keeps the results. Only the tweakey words that have `changed` since
    /// the last time are read.
    fn encrypt(&mut self, calls: &Calls, changed: [bool; 3]);

    /// Puts the results in place of the calls' blocks.
    fn store(&mut self, calls: &mut Calls);

    /// Passes the piece of each lane through its result while that is still sliced, as
    /// Romulus-N and -M do. The output map of the result is the piece's keystream, and the
    /// plaintext is added to the result.
    fn feed(&mut self, pieces: &mut Pieces, decrypts: bool);

    /// Encrypts the results again. Only TK1 is read anew, and its second half must be zero.
    fn encrypt_again(&mut self, calls: &Calls);

    /// The same, where all lanes have one TK1.
    fn encrypt_again_under(&mut self, tk1: HalfTk1);
}

/// The core of [`SlicedLanes::feed`], on the eight planes of some cells.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn feed_planes<W: Word>(state: &mut Row<W>, data: &mut Row<W>, decrypts: bool) {
    // On planes, the output map is a renaming and one XOR.
    let [s0, s1, s2, s3, s4, s5, s6, s7] = invert(*state, inverted(8));
    let keystream = [s1, s2, s3, s4, s5, s6, s7, s0 ^ s7];
    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        let (input, output) = (data[PLANE], data[PLANE] ^ keystream[PLANE]);
        state[PLANE] = state[PLANE] ^ if decrypts { output } else { input };
        data[PLANE] = output;
    });
}

/// One sum of the tweakey words serves round 0, and each later one an odd round and the next round.
#[cfg(simd)]
pub(super) const SUMS: usize = super::kernel::PLUS_ROUNDS / 2 + 1;

/// Cells of TK2 or TK3 for every sum. An LFSR step shifts the planes along and makes one new one, so
/// all steps together are one sequence of planes, in which a window moves. TK2 shifts left, so its
/// windows are reversed.
#[cfg(simd)]
pub(super) type Stepped<W> = [W; 7 + SUMS];

/// Fills `sequence` from the `planes` of TK2 (`WORD` 1) or TK3 (`WORD` 2).
#[cfg(simd)]
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn step_through<W: Word, const WORD: usize>(sequence: &mut Stepped<W>, planes: Row<W>) {
    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        sequence[if WORD == 1 { 7 - PLANE } else { PLANE }] = planes[PLANE];
    });
    let tap = if WORD == 1 { 2 } else { 6 };
    for step in 0..SUMS - 1 {
        sequence[step + 8] = sequence[step] ^ sequence[step + tap];
    }
}

/// Tweakey word `WORD` of every call, or with [`BLOCK`] its block.
pub(super) struct Column<'a, const WORD: usize>(pub(super) &'a Calls);

pub(super) const BLOCK: usize = 3;

impl<const WORD: usize> Source for Column<'_, WORD> {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        let call = &self.0[index];
        *call.tweakey.get(WORD).unwrap_or(&call.block)
    }
}

impl Sink for Calls {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, block: &Block) {
        self[index].block = *block;
    }
}

impl Source for Pieces {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        self.0[index]
    }

    #[inline(always)]
    fn lanes_from(&self, first: usize) -> &[u8] {
        // At opt-level z, `as_flattened` would be a call, around which every vector is spilled.
        Array::<u8, U16>::slice_as_flattened(Array::cast_slice_from_core(&self.0[first..]))
    }
}

impl Sink for Pieces {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, block: &Block) {
        self.0[index] = *block;
    }

    #[inline(always)]
    fn lanes_from_mut(&mut self, first: usize) -> &mut [u8] {
        let lanes = Array::<u8, U16>::cast_slice_from_core_mut(&mut self.0[first..]);
        Array::slice_as_flattened_mut(lanes)
    }
}
