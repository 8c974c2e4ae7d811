//! Which kernel gets a mode's chain of calls.

use super::kernel::Work;
use super::schedule::expand;
use super::soft::Soft;
use crate::backend::Guard;
use crate::backend::arch::{Block, VectorWork, Watermark};
#[cfg(simd)]
use {
    super::{cells, permute, permute::Permute},
    crate::backend::arch::{Register, WordVector},
};

/// From this many blocks, a mode repays converting its round keys for the vector kernel.
#[cfg(simd)]
const BLOCKS_WORTH_CONVERTING: usize = 12;

/// Expands `key`, and does `work` on the backend's kernel.
#[inline(always)]
pub(crate) fn process(guard: Guard<'_>, key: &Block, work: impl Work) {
    guard.with_vectors(UnderKey(key, work));
}

struct UnderKey<'a, K>(&'a Block, K);

impl<K: Work> VectorWork for UnderKey<'_, K> {
    type Output = ();

    #[inline(always)]
    fn on_integers(self, mark: Watermark<'_>) {
        let Self(key, work) = self;
        mark.outline(move || {
            let keys = &mut [[0; 2]; 40];
            expand::<128, 40>(mark, key, keys);
            work.on_kernel(Soft(keys));
        });
    }

    #[cfg(simd)]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(self, proofs: (V, W), mark: Watermark<'_>) {
        if const { !permute::BEATS_SOFT } || self.1.blocks() < BLOCKS_WORTH_CONVERTING {
            return self.on_integers(mark);
        }
        let (Self(key, work), (proof, _)) = (self, proofs);
        outlined!(proof, mark, {
            let (words, keys) = (&mut [[0; 2]; 40], &mut [cells::BLANK_KEY; 40]);
            expand::<128, 40>(mark, key, words);
            cells::convert_keys::<V, W, 128>(proofs, mark, words, keys);
            work.on_kernel(Permute { proof, keys });
        });
    }
}
