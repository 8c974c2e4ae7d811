//! GIFT as a block cipher with stored round keys: which kernel gets which blocks.

use super::schedule::{RoundKey, expand};
use super::soft;
use crate::backend::arch::{Block, Sink, Source, VectorWork, Watermark};
use crate::backend::{Backend, Guard};
use crate::wipe::wipe;
#[cfg(simd)]
use {
    super::{bitsliced, cells, permute},
    crate::backend::arch::{Register, WordVector},
};

/// The round keys of GIFT-64 or GIFT-128.
#[derive(Clone)]
pub(crate) struct StoredKeys<const BITS: usize, const ROUNDS: usize> {
    words: [RoundKey; ROUNDS],
    /// Blank unless the backend has vectors.
    #[cfg(simd)]
    cells: [cells::CellKey; ROUNDS],
    backend: Backend,
}

impl<const BITS: usize, const ROUNDS: usize> Drop for StoredKeys<BITS, ROUNDS> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.words, [[0; 2]; ROUNDS]);
        #[cfg(simd)]
        wipe(&mut self.cells, [cells::BLANK_KEY; ROUNDS]);
    }
}

impl<const BITS: usize, const ROUNDS: usize> StoredKeys<BITS, ROUNDS> {
    #[inline(always)]
    pub(crate) fn new(guard: Guard<'_>, key: &Block) -> Self {
        let mut keys = Self {
            words: [[0; 2]; ROUNDS],
            #[cfg(simd)]
            cells: [cells::BLANK_KEY; ROUNDS],
            backend: guard.backend(),
        };
        expand::<BITS, ROUNDS>(guard.mark, key, &mut keys.words);
        guard.with_vectors(&mut keys);
        keys
    }

    #[inline(always)]
    pub(crate) fn backend(&self) -> Backend {
        self.backend
    }

    /// Works on whole blocks in place. The guard must be that of [`Self::backend`].
    #[inline(always)]
    pub(crate) fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, blocks: &mut [u8]) {
        debug_assert!(guard.backend() == self.backend);
        guard.with_vectors(Crypt::<BITS, ROUNDS, DECRYPT>(self, blocks));
    }
}

/// Fills in the form of the keys that vectors need.
impl<const BITS: usize, const ROUNDS: usize> VectorWork for &mut StoredKeys<BITS, ROUNDS> {
    type Output = ();

    #[inline(always)]
    fn on_integers(self, _: Watermark<'_>) {}

    #[cfg(simd)]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(self, proofs: (V, W), mark: Watermark<'_>) {
        cells::convert_keys::<V, W, BITS>(proofs, mark, &self.words, &mut self.cells);
    }
}

struct Crypt<'a, const BITS: usize, const ROUNDS: usize, const DECRYPT: bool>(
    &'a StoredKeys<BITS, ROUNDS>,
    &'a mut [u8],
);

impl<const BITS: usize, const ROUNDS: usize, const DECRYPT: bool> VectorWork
    for Crypt<'_, BITS, ROUNDS, DECRYPT>
{
    type Output = ();

    #[inline(always)]
    fn on_integers(self, mark: Watermark<'_>) {
        let Self(keys, blocks) = self;
        for mut bytes in blocks.chunks_mut(16) {
            let lane = &mut (&*bytes).lane(0);
            soft::crypt_lane::<BITS, ROUNDS, DECRYPT>(mark, &keys.words, lane);
            bytes.set_lane(0, lane);
        }
    }

    #[cfg(simd)]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(self, (proof, wide): (V, W), mark: Watermark<'_>) {
        /// The fewest lanes for which a bitsliced pass beats single ones.
        const FEWEST_LANES: usize = 3;
        const LONGEST_PASS: usize = 512;
        const { assert!(bitsliced::pass_len::<W>() <= LONGEST_PASS) };
        let (Self(keys, blocks), pass_len) = (self, bitsliced::pass_len::<W>());
        let sliced = |passes: &mut [u8]| {
            bitsliced::crypt::<W, BITS, DECRYPT>(wide, mark, &keys.cells, passes);
        };
        let (whole, rest) = blocks.split_at_mut(blocks.len() / pass_len * pass_len);
        if !whole.is_empty() {
            sliced(whole);
        }
        if rest.len().div_ceil(16) >= FEWEST_LANES {
            mark.outline(|| {
                let pass = &mut [0; LONGEST_PASS][..pass_len];
                pass[..rest.len()].copy_from_slice(rest);
                sliced(pass);
                rest.copy_from_slice(&pass[..rest.len()]);
            });
        } else if const { !permute::BEATS_SOFT } {
            Crypt::<BITS, ROUNDS, DECRYPT>(keys, rest).on_integers(mark);
        } else if !rest.is_empty() {
            let keys = &keys.cells;
            outlined!(proof, mark, {
                let kernel = permute::Permute { proof, keys };
                for mut bytes in rest.chunks_mut(16) {
                    let lane = kernel.crypt_lane::<BITS, DECRYPT>(&(&*bytes).lane(0));
                    bytes.set_lane(0, &lane);
                }
            });
        }
    }
}
