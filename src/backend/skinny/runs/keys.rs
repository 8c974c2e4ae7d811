//! The round keys of a run.
//!
//! An even round takes the first half of each tweakey word, which all lanes share, and only there
//! does Romulus's TK1 count. An odd round takes the second half, which differs from lane to lane but
//! not from call to call. So the even keys are a few words that change with each call, and the odd
//! ones are planes that are made once.

use super::buffers::Strided;
use crate::backend::arch::{Shuffle8, Word, prefetch};
use crate::backend::skinny::bitsliced::keys::{self, Shared, SlicedKey, slices_ahead};
use crate::backend::skinny::bitsliced::round::KeyPlanes;
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS, RoundKey};
use crate::backend::skinny::spec::PERMUTATION_ORDER;

/// The part of the round keys that all lanes share.
pub(crate) struct SharedKeys<'a> {
    pub(super) keys: &'a mut [RoundKey; PLUS_ROUNDS],
    /// Empty unless the word slices ahead.
    pub(super) sliced: &'a mut [SlicedKey],
    /// The one whose share they include.
    pub(super) tk1: HalfTk1,
}

impl SharedKeys<'_> {
    #[inline(always)]
    pub(super) fn on<W: Word>(&self, proof: W) -> Shared<'_, W, 8> {
        let (keys, sliced) = (&*self.keys, &*self.sliced);
        Shared {
            proof,
            keys,
            sliced,
        }
    }

    /// The schedule is linear, so a new TK1 costs only the share of its difference from the last. That
    /// share repeats with the permutation.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn set_tk1<W: Word>(&mut self, tk1: HalfTk1) {
        let difference = core::mem::replace(&mut self.tk1, tk1).0 ^ tk1.0;
        let cells = [difference as u32, (difference >> 32) as u32];
        let mut sliced = self.sliced.first_chunk_mut::<PLUS_ROUNDS>();
        unroll!(FIRST in [0, 2, 4, 6, 8, 10, 12, 14] {
            let shuffle = const { &Shuffle8::new(keys::lagging_key_cells(FIRST)) };
            let (share, mut planes) = (u32::shuffle_interleaved(cells, shuffle), [[[0; 8]; 2]]);
            if const { slices_ahead::<W>() } {
                keys::slice::<8>(&[share], &mut planes);
            }
            unroll!(PERIOD in [0, 1, 2] {
                let round = FIRST + PERMUTATION_ORDER * PERIOD;
                match (const { slices_ahead::<W>() }, &mut sliced) {
                    _ if round >= PLUS_ROUNDS => {}
                    (true, Some(sliced)) => {
                        add(&mut sliced[round % PLUS_ROUNDS][0], &planes[0][0]);
                        add(&mut sliced[round % PLUS_ROUNDS][1], &planes[0][1]);
                    }
                    _ => add(&mut self.keys[round % PLUS_ROUNDS], &share),
                }
            });
        });
    }
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [u32; N], addend: &[u32; N]) {
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        if I < N {
            sum[I % N] ^= addend[I % N];
        }
    });
}

/// Both rows of an odd round's key.
pub(super) type OddKey<W> = [[W; 8]; 2];
pub(super) type OddKeys<W> = [OddKey<W>; PLUS_ROUNDS / 2];

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn keep_odd_keys<W: Word>(keys: impl KeyPlanes<W>, odd: &mut OddKeys<W>) {
    for (pair, key) in odd.iter_mut().enumerate() {
        let round = keys.round::<1>(pair);
        unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
            [key[0][PLANE], key[1][PLANE]] = keys.plane::<1, PLANE>(round);
        });
    }
}

/// The keys of a call under each lane's nonce.
#[derive(Clone, Copy)]
pub(super) struct UnderNonce<'a, W>(pub(super) Shared<'a, W, 8>, pub(super) &'a OddKeys<W>);

impl<'a, W: Word> KeyPlanes<W> for UnderNonce<'a, W> {
    type Round = (<Shared<'a, W, 8> as KeyPlanes<W>>::Round, &'a OddKey<W>);

    #[inline(always)]
    fn round<const ODD: usize>(self, pair: usize) -> Self::Round {
        (self.0.round::<0>(pair), &self.1[pair])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const ODD: usize, const PLANE: usize>(self, (even, odd): Self::Round) -> [W; 2] {
        match ODD {
            0 => self.0.plane::<0, PLANE>(even),
            _ => [odd[0][PLANE], odd[1][PLANE]],
        }
    }
}

/// Keys that also ask for the next line of a quarter of the lanes, in the input and in the output.
///
/// The hardware does not follow this many streams. Asked for in one burst, the lines would stall the
/// rounds, so a few go with each pair of rounds.
#[derive(Clone, Copy)]
pub(super) struct Prefetching<K>(pub(super) K, pub(super) [Strided<*const u8>; 2]);

impl<W: Word, K: KeyPlanes<W>> KeyPlanes<W> for Prefetching<K> {
    type Round = K::Round;

    #[inline(always)]
    fn round<const ODD: usize>(self, pair: usize) -> K::Round {
        let (Strided { bytes, stride }, at_once) = (self.1[ODD], W::LANES.div_ceil(64));
        if at_once * pair < W::LANES / 4 {
            unroll!(LANE in [0, 1] {
                if LANE < at_once {
                    prefetch(bytes.wrapping_add(stride.wrapping_mul(at_once * pair + LANE)));
                }
            });
        }
        self.0.round::<ODD>(pair)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const ODD: usize, const PLANE: usize>(self, round: K::Round) -> [W; 2] {
        self.0.plane::<ODD, PLANE>(round)
    }
}
