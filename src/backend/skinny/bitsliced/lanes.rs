//! Skinny-128-384+ with its own tweakey in every lane.

use super::keys::{Sequence, permute};
use super::planes::{self, Planes};
use super::round::{self, KeyPlanes, inverted};
use crate::backend::arch::{Block, Guard, MAX_LANES, Sink, Source, Watermark, Word, WordJob};
use crate::backend::skinny::kernel::{LaneCall, PLUS_ROUNDS};
use crate::backend::skinny::spec;

const LEN: usize = 8 + PLUS_ROUNDS / 2;

/// The lanes of the widest word. Narrower ones use the first.
type Calls = [LaneCall; MAX_LANES];

/// Tweakey word `WORD` of every call, or with [`BLOCK`] its block.
struct Column<'a, const WORD: usize>(&'a Calls);

const BLOCK: usize = 3;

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

/// The kernel, as a batch drives it. It is a trait object, so that the batch's code is compiled
/// once for all words; each of its steps enters the word's instruction set by itself.
pub(crate) trait SlicedLanes {
    /// Makes every call. Only the tweakey words that have `changed` since the last time are read.
    fn encrypt(&mut self, calls: &mut Calls, changed: [bool; 3]);
}

/// Lends `work` the kernel with that many `lanes`.
#[cfg_attr(on_demand, inline)]
pub(crate) fn with_sliced_lanes(
    guard: Guard<'_>,
    lanes: usize,
    work: &mut dyn FnMut(&mut dyn SlicedLanes),
) {
    guard.run_on_words(lanes, work);
}

impl WordJob for &mut dyn FnMut(&mut dyn SlicedLanes) {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<W: Word>(self, proof: W, mark: Watermark<'_>) {
        // These are separate variables, since one struct of them may be built and then moved, which
        // takes twice the stack.
        let (tk1, state) = (&mut Sequence([[[proof; 2]; 8]; 2]), &mut [[proof; 8]; 4]);
        let tk2 = &mut Sequence([[[proof; 2]; LEN]; 2]);
        let tk3 = &mut Sequence([[[proof; 2]; LEN]; 2]);
        self(&mut Sliced {
            mark,
            state,
            tk1,
            tk2,
            tk3,
        });
    }
}

/// The tweakeys of every lane as planes, and room for their state.
struct Sliced<'a, W> {
    mark: Watermark<'a>,
    state: &'a mut Planes<W>,
    tk1: &'a mut Sequence<W, 8, 0, 8>,
    tk2: &'a mut Sequence<W, 8, 1, LEN>,
    tk3: &'a mut Sequence<W, 8, 2, LEN>,
}

#[derive(Clone, Copy)]
struct LaneKeys<'a, W> {
    tk1: &'a Sequence<W, 8, 0, 8>,
    tk2: &'a Sequence<W, 8, 1, LEN>,
    tk3: &'a Sequence<W, 8, 2, LEN>,
}

impl<W: Word> KeyPlanes<W> for LaneKeys<'_, W> {
    type Round = usize;

    #[inline(always)]
    fn round(self, round: usize) -> usize {
        round
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const PLANE: usize>(self, round: usize) -> [W; 2] {
        /// Each bit of the two rows' constants, as it stands in its plane: in the first column.
        static CONSTANTS: [[[u32; 4]; 2]; PLUS_ROUNDS] = const_array!(PLUS_ROUNDS, |round| {
            const_array!(2, |row| const_array!(4, |plane| {
                0xff * spec::bit(spec::round_constants(round)[row], plane as u32) as u32
            }))
        });
        let (tk1, tk2) = (self.tk1.plane(round, PLANE), self.tk2.plane(round, PLANE));
        let tk3 = self.tk3.plane(round, PLANE);
        let sum = [tk1[0].xor3(tk2[0], tk3[0]), tk1[1].xor3(tk2[1], tk3[1])];
        let mut key = permute(sum, round);
        unroll!(ROW in [0, 1] {
            // The constants of the two rows have four bits and two.
            if PLANE < 4 >> ROW {
                key[ROW] = key[ROW] ^ key[ROW].splat(CONSTANTS[round][ROW][PLANE % 4]);
            }
        });
        key
    }
}

impl<W: Word> SlicedLanes for Sliced<'_, W> {
    fn encrypt(&mut self, calls: &mut Calls, changed: [bool; 3]) {
        let (mark, state) = (self.mark, &mut *self.state);
        if changed[0] {
            // TK1 has no LFSR, so it can bring every round key its inversions.
            planes::load::<W, 8>(mark, state, &Column::<0>(calls), inverted(8));
            self.tk1.fill(mark, state);
        }
        if changed[1] {
            planes::load::<W, 8>(mark, state, &Column::<1>(calls), 0);
            self.tk2.fill(mark, state);
        }
        if changed[2] {
            planes::load::<W, 8>(mark, state, &Column::<2>(calls), 0);
            self.tk3.fill(mark, state);
        }
        planes::load::<W, 8>(mark, state, &Column::<BLOCK>(calls), inverted(8));
        let keys = LaneKeys {
            tk1: self.tk1,
            tk2: self.tk2,
            tk3: self.tk3,
        };
        round::encrypt::<W, 8>(mark, state, keys, PLUS_ROUNDS);
        planes::store::<W, 8>(mark, state, calls, inverted(8));
    }
}
