//! A tweakey word that differs from lane to lane, as planes.

use super::planes::{Planes, RowPlanes};
use crate::backend::arch::{Two, Watermark, Word};
use crate::backend::skinny::kernel::PLUS_ROUNDS;
use core::ops::BitXor;

/// The planes in a sequence of TK2 or TK3, for Skinny-128-384+.
pub(crate) const LEN: usize = 8 + PLUS_ROUNDS / 2;

/// Some cells of tweakey word `WORD` of every lane, for every round. `P` holds one plane of them.
///
/// An LFSR step shifts the planes along and makes one new one. So all steps together are one
/// sequence of planes, and a round reads a window of it. `LEN` is `8 / BITS` sequences, each of
/// `BITS` planes and one more for every two rounds; TK1 needs only its eight.
#[derive(Clone, Copy)]
pub(crate) struct Sequence<P, const BITS: usize, const WORD: usize, const LEN: usize>(
    pub(crate) [P; LEN],
);

impl<P: Copy + BitXor<Output = P>, const BITS: usize, const WORD: usize, const LEN: usize>
    Sequence<P, BITS, WORD, LEN>
{
    const STEPS: usize = LEN * BITS / 8 - BITS;

    /// Where `plane` is before the first step. TK2 shifts its cells left, TK3 right.
    #[inline(always)]
    const fn start(plane: usize) -> usize {
        let bit = plane % BITS;
        plane / BITS * (BITS + Self::STEPS) + if WORD == 1 { BITS - 1 - bit } else { bit }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn fill(&mut self, planes: Planes<P>) {
        let tap = match (BITS, WORD) {
            (8, 1) => 2,
            (8, _) => 6,
            (_, 1) => 1,
            (_, _) => 3,
        };
        unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
            self.0[Self::start(PLANE)] = planes[PLANE];
        });
        for sequence in 0..8 / BITS {
            let first = sequence * (BITS + Self::STEPS);
            for step in first..first + Self::STEPS {
                self.0[step + BITS] = self.0[step] ^ self.0[step + tap];
            }
        }
    }

    /// The planes after that many `steps`. Finding them once for a round leaves each at a constant
    /// offset.
    #[inline(always)]
    pub(crate) fn after(&self, steps: usize) -> Window<'_, P, BITS, WORD, LEN> {
        Window(&self.0[steps.min(Self::STEPS)..])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Window<'a, P, const BITS: usize, const WORD: usize, const LEN: usize>(&'a [P]);

impl<P: Copy + BitXor<Output = P>, const BITS: usize, const WORD: usize, const LEN: usize>
    Window<'_, P, BITS, WORD, LEN>
{
    #[inline(always)]
    pub(crate) fn plane(self, plane: usize) -> P {
        self.0[Sequence::<P, BITS, WORD, LEN>::start(plane)]
    }
}

/// A whole tweakey word in the layout of rows: a sequence for each half, whose two rows are as
/// [`Word::interleave`] arranges them.
pub(crate) struct RowSequences<W, const BITS: usize, const WORD: usize, const LEN: usize>(
    [Sequence<Two<W>, BITS, WORD, LEN>; 2],
);

impl<W: Word, const BITS: usize, const WORD: usize, const LEN: usize>
    RowSequences<W, BITS, WORD, LEN>
{
    #[inline(always)]
    pub(crate) fn blank(proof: W) -> Self {
        // Optimised for size, `[half; 2]` would be built on the stack and then copied.
        let half = Sequence([Two(proof, proof); LEN]);
        Self([half, half])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn fill(&mut self, mark: Watermark<'_>, planes: &RowPlanes<W>) {
        outlined!(planes[0][0], mark, {
            for (half, rows) in self.0.iter_mut().zip(planes.chunks_exact(2)) {
                let mut both = [Two(rows[0][0], rows[0][0]); 8];
                unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                    [both[PLANE].0, both[PLANE].1] = W::interleave([rows[0][PLANE], rows[1][PLANE]]);
                });
                half.fill(both);
            }
        });
    }
}

/// The part of every round key that differs from lane to lane, before the tweakey's permutation.
pub(crate) trait LaneShare<W>: Copy {
    /// See `KeyPlanes::Round`.
    type Round: Copy;

    fn round<const ODD: usize>(self, pair: usize) -> Self::Round;

    fn plane(round: Self::Round, plane: usize) -> Two<W>;
}

impl<'a, W: Word, const BITS: usize, const WORD: usize, const LEN: usize> LaneShare<W>
    for &'a RowSequences<W, BITS, WORD, LEN>
{
    type Round = Window<'a, Two<W>, BITS, WORD, LEN>;

    #[inline(always)]
    fn round<const ODD: usize>(self, pair: usize) -> Self::Round {
        self.0[ODD].after(pair + ODD)
    }

    #[inline(always)]
    fn plane(window: Self::Round, plane: usize) -> Two<W> {
        window.plane(plane)
    }
}

/// The sum of two shares.
impl<W: Word, A: LaneShare<W>, B: LaneShare<W>> LaneShare<W> for (A, B) {
    type Round = (A::Round, B::Round);

    #[inline(always)]
    fn round<const ODD: usize>(self, pair: usize) -> Self::Round {
        (self.0.round::<ODD>(pair), self.1.round::<ODD>(pair))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane((first, second): Self::Round, plane: usize) -> Two<W> {
        A::plane(first, plane) ^ B::plane(second, plane)
    }
}
