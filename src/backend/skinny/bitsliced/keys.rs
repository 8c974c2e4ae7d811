//! Round keys as planes: one key for all lanes, or a tweakey word for each.

use super::planes::Planes;
use super::round::{KeyPlanes, inverted};
use crate::backend::arch::{Shuffle8, Watermark, Word};
use crate::backend::skinny::kernel::RoundKey;
use crate::backend::skinny::spec::{self, PERMUTATION_ORDER};

/// For each of a round key's two rows, one group of every plane.
pub(super) type SlicedKey = [[u32; 8]; 2];

/// Round keys in the cell form, the same in every lane.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a, W, const BITS: usize> {
    pub(super) proof: W,
    pub(super) keys: &'a [RoundKey],
    /// Empty unless [`Self::SLICES_AHEAD`].
    pub(super) sliced: &'a [SlicedKey],
}

impl<W: Word, const BITS: usize> Shared<'_, W, BITS> {
    /// From AVX2 on, a load can fill a vector with one group, and so a sliced key costs a round no
    /// work. Narrower words slice each key as they need it, which takes no stack.
    pub(super) const SLICES_AHEAD: bool = W::GROUPS >= 8;

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn slice(keys: &[RoundKey], sliced: &mut [SlicedKey]) {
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

/// One plane of half a tweakey word, as [`Word::interleave`] arranges it.
pub(super) type Half<W> = [W; 2];

#[inline(always)]
pub(super) fn xor<W: Word>(a: Half<W>, b: Half<W>) -> Half<W> {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

/// The shuffle that stands for all permutations before `round`, on that round's half.
#[inline(always)]
pub(super) fn permutation(round: usize) -> &'static Shuffle8 {
    static SHUFFLES: [Shuffle8; PERMUTATION_ORDER] =
        const_array!(PERMUTATION_ORDER, |round| Shuffle8::new(spec::key_cells(
            round
        )));
    &SHUFFLES[round % PERMUTATION_ORDER]
}

/// Tweakey word `WORD` of every lane, for every round.
///
/// An LFSR step shifts the planes along and makes one new one. So all steps together are one
/// sequence of planes, and a round reads a window of it. `LEN` is `8 / BITS` sequences, each of
/// `BITS` planes and one more for every two rounds; TK1 needs only its eight.
pub(super) struct Sequence<W, const BITS: usize, const WORD: usize, const LEN: usize>(
    pub(super) [[Half<W>; LEN]; 2],
);

impl<W: Word, const BITS: usize, const WORD: usize, const LEN: usize> Sequence<W, BITS, WORD, LEN> {
    const STEPS: usize = LEN * BITS / 8 - BITS;

    /// Where `plane` is before the first step. TK2 shifts its cells left, TK3 right.
    #[inline(always)]
    const fn start(plane: usize) -> usize {
        let bit = if WORD == 1 {
            BITS - 1 - plane % BITS
        } else {
            plane % BITS
        };
        plane / BITS * (BITS + Self::STEPS) + bit
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn fill(&mut self, mark: Watermark<'_>, planes: &Planes<W>) {
        outlined!(planes[0][0], mark, {
            let tap = match (BITS, WORD) {
                (8, 1) => 2,
                (8, _) => 6,
                (_, 1) => 1,
                (_, _) => 3,
            };
            for (half, rows) in self.0.iter_mut().zip(planes.chunks_exact(2)) {
                for plane in 0..8 {
                    half[Self::start(plane)] = W::interleave([rows[0][plane], rows[1][plane]]);
                }
                for sequence in half.chunks_exact_mut(BITS + Self::STEPS) {
                    for step in 0..Self::STEPS {
                        sequence[step + BITS] = xor(sequence[step], sequence[step + tap]);
                    }
                }
            }
        });
    }

    /// What `round` reads of the sequence, from its first plane on. Finding that once for a round
    /// leaves each plane at a constant offset.
    #[inline(always)]
    pub(super) fn window(&self, round: usize) -> Window<'_, W, BITS, WORD, LEN> {
        Window(&self.0[round % 2][round.div_ceil(2).min(Self::STEPS)..])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Window<'a, W, const BITS: usize, const WORD: usize, const LEN: usize>(
    &'a [Half<W>],
);

impl<W: Word, const BITS: usize, const WORD: usize, const LEN: usize>
    Window<'_, W, BITS, WORD, LEN>
{
    #[inline(always)]
    pub(super) fn plane(self, plane: usize) -> Half<W> {
        self.0[Sequence::<W, BITS, WORD, LEN>::start(plane)]
    }
}
