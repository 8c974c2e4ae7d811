//! Round keys as planes: one key for all lanes, with or without a tweak for each.

use super::round::{KeyPlanes, lag, lagging};
use super::{sbox::inverted, sequence::LaneShare};
use crate::backend::arch::{Gates, Shuffle8, Two, Word};
use crate::backend::skinny::kernel::RoundKey;
use crate::backend::skinny::spec::{self, PERMUTATION_ORDER};

/// For each of a round key's two rows, one group of every plane.
pub(crate) type SlicedKey = [[u32; 8]; 2];

/// Turns round keys in the cell form into what [`Shared`] takes: lagging, and with the inversions.
#[inline(always)]
pub(crate) fn prepare<const BITS: usize>(keys: &mut [RoundKey]) {
    for period in keys.chunks_mut(8) {
        unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7] {
            if let Some([first, second]) = period.get_mut(ROUND) {
                let inverted = u32::from_le_bytes([inverted(BITS); 4]);
                (*first, *second) = (lagging(ROUND, 0, *first) ^ inverted, lagging(ROUND, 1, *second) ^ inverted);
            }
        });
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn slice<const BITS: usize>(keys: &[RoundKey], sliced: &mut [SlicedKey]) {
    for (row, planes) in keys.as_flattened().iter().zip(sliced.as_flattened_mut()) {
        unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
            planes[PLANE] = row.spread_bit(PLANE % BITS);
        });
        // Left alone, LLVM puts eight keys in a vector rather than the planes of one.
        core::hint::black_box(());
    }
}

/// Where a load can fill a vector with one group, as from AVX2 on, a sliced key costs a round no work.
/// Other words slice each key as they need it, which takes no stack.
pub(crate) const fn slices_ahead<W: Word>() -> bool {
    W::GROUPS >= 8 || W::SPLATS_AS_IT_LOADS
}

/// Round keys that are the same in every lane.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a, W, const BITS: usize> {
    pub(crate) proof: W,
    /// As [`prepare`] leaves them.
    pub(crate) keys: &'a [RoundKey],
    /// What [`slice`] makes of them, if the word [`slices_ahead`].
    pub(crate) sliced: &'a [SlicedKey],
}

impl<'a, W: Word, const BITS: usize> KeyPlanes<W> for Shared<'a, W, BITS> {
    type Round = ([W; 2], &'a SlicedKey);

    #[cfg_attr(not(unoptimized), inline(always))]
    fn round<const ODD: usize>(self, pair: usize) -> Self::Round {
        let [first, second] = *self.keys.get(2 * pair + ODD).unwrap_or(&[0; 2]);
        let sliced = self.sliced.get(2 * pair + ODD).unwrap_or(&[[0; 8]; 2]);
        ([self.proof.splat(first), self.proof.splat(second)], sliced)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const ODD: usize, const PLANE: usize>(self, (rows, sliced): Self::Round) -> [W; 2] {
        let (proof, plane) = (self.proof, PLANE % BITS);
        match const { slices_ahead::<W>() } {
            true => [proof.splat(sliced[0][plane]), proof.splat(sliced[1][plane])],
            false => [rows[0].spread_bit(plane), rows[1].spread_bit(plane)],
        }
    }
}

/// The cells that `round` takes from its half of the original tweakey word, as they lag.
pub(crate) const fn lagging_key_cells(round: usize) -> [u8; 8] {
    const_array!(8, |cell| {
        spec::key_cells(round)[cell / 4 * 4 + (cell + lag(round, cell / 4)) % 4]
    })
}

/// The shuffle that picks those cells. It stands for all the tweakey's permutations so far.
#[inline(always)]
pub(crate) fn permutation(round: usize) -> Shuffle8 {
    static SHUFFLES: [Shuffle8; PERMUTATION_ORDER] =
        const_array!(PERMUTATION_ORDER, |round| Shuffle8::new(lagging_key_cells(
            round
        )));
    SHUFFLES[round % PERMUTATION_ORDER]
}

/// Shared keys, and the share of each lane's tweak.
#[derive(Clone, Copy)]
pub(crate) struct Tweaked<K, T>(pub(crate) K, pub(crate) T);

impl<W: Word, K: KeyPlanes<W>, T: LaneShare<W>> KeyPlanes<W> for Tweaked<K, T> {
    type Round = (K::Round, T::Round, Shuffle8);

    #[inline(always)]
    fn round<const ODD: usize>(self, pair: usize) -> Self::Round {
        let (key, tweak) = (self.0.round::<ODD>(pair), self.1.round::<ODD>(pair));
        (key, tweak, permutation(2 * pair + ODD))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const ODD: usize, const PLANE: usize>(self, round: Self::Round) -> [W; 2] {
        let (key, Two(a, b)) = (
            self.0.plane::<ODD, PLANE>(round.0),
            T::plane(round.1, PLANE),
        );
        let [first, second] = W::shuffle_interleaved([a, b], &round.2);
        [first ^ key[0], second ^ key[1]]
    }
}
