//! Round keys as planes: one key for all lanes, or a tweakey word for each.

use super::planes::{Planes, RowPlanes};
use super::round::{KeyPlanes, inverted};
use crate::backend::arch::{Gates, Shuffle8, Two, Watermark, Word};
use crate::backend::skinny::kernel::RoundKey;
use crate::backend::skinny::spec::{self, PERMUTATION_ORDER};
use core::ops::BitXor;

/// For each of a round key's two rows, one group of every plane.
pub(crate) type SlicedKey = [[u32; 8]; 2];

/// Round keys in the cell form, the same in every lane.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a, W, const BITS: usize> {
    pub(crate) proof: W,
    pub(crate) keys: &'a [RoundKey],
    /// Empty unless [`Self::SLICES_AHEAD`].
    pub(crate) sliced: &'a [SlicedKey],
}

impl<W: Word, const BITS: usize> Shared<'_, W, BITS> {
    /// From AVX2 on, a load can fill a vector with one group, and so a sliced key costs a round no
    /// work. Narrower words slice each key as they need it, which takes no stack.
    pub(crate) const SLICES_AHEAD: bool = W::GROUPS >= 8;

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn slice(keys: &[RoundKey], sliced: &mut [SlicedKey]) {
        for (row, planes) in keys.as_flattened().iter().zip(sliced.as_flattened_mut()) {
            let row = row ^ u32::from_le_bytes([inverted(BITS); 4]);
            unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                planes[PLANE] = row.spread_bit(PLANE % BITS);
            });
            // Left alone, LLVM puts eight keys in a vector rather than the planes of one.
            core::hint::black_box(());
        }
    }
}

impl<'a, W: Word, const BITS: usize> KeyPlanes<W> for Shared<'a, W, BITS> {
    type Round = ([W; 2], &'a SlicedKey);

    #[cfg_attr(not(unoptimized), inline(always))]
    fn round(self, round: usize) -> Self::Round {
        let [first, second] = *self.keys.get(round).unwrap_or(&[0; 2]);
        let inverted = u32::from_le_bytes([inverted(BITS); 4]);
        let rows = [
            self.proof.splat(first ^ inverted),
            self.proof.splat(second ^ inverted),
        ];
        (rows, self.sliced.get(round).unwrap_or(&[[0; 8]; 2]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const PLANE: usize>(self, (rows, sliced): Self::Round) -> [W; 2] {
        let plane = PLANE % BITS;
        match Self::SLICES_AHEAD {
            true => [
                self.proof.splat(sliced[0][plane]),
                self.proof.splat(sliced[1][plane]),
            ],
            false => [rows[0].spread_bit(plane), rows[1].spread_bit(plane)],
        }
    }
}

/// The shuffle that stands for all permutations before `round`, on that round's half.
#[inline(always)]
pub(crate) fn permutation(round: usize) -> &'static Shuffle8 {
    static SHUFFLES: [Shuffle8; PERMUTATION_ORDER] =
        const_array!(PERMUTATION_ORDER, |round| Shuffle8::new(spec::key_cells(
            round
        )));
    &SHUFFLES[round % PERMUTATION_ORDER]
}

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
        Self([Sequence([Two(proof, proof); LEN]); 2])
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

    #[inline(always)]
    pub(crate) fn window(&self, round: usize) -> Window<'_, Two<W>, BITS, WORD, LEN> {
        self.0[round % 2].after(round.div_ceil(2))
    }
}
