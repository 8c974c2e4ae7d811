//! The round keys that a block cipher holds.

use super::blocks::word;
use super::routes::{self, convert};
use crate::backend::skinny::dispatch::on_kernel;
use crate::backend::skinny::kernel::{BlockKernel, RoundKey};
use crate::backend::{Backend, Guard};
use crate::wipe::wipe;

/// The round keys of one variant, in the form of the backend that made them.
#[derive(Clone)]
#[repr(C, align(16))]
pub(crate) struct StoredKeys<const BITS: usize, const ROUNDS: usize> {
    keys: [RoundKey; ROUNDS],
    backend: Backend,
}

impl<const BITS: usize, const ROUNDS: usize> Drop for StoredKeys<BITS, ROUNDS> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.keys, [[0; 2]; ROUNDS]);
    }
}

impl<const BITS: usize, const ROUNDS: usize> StoredKeys<BITS, ROUNDS> {
    /// Expands the tweakey that is `tweak_words` of zeros and then `key`.
    ///
    /// `wrap` turns the keys into the caller's type inside the guard, since doing so afterwards
    /// would leave a copy of them on the stack.
    #[inline(always)]
    pub(crate) fn wrapped<T>(
        guard: Guard<'_>,
        tweak_words: usize,
        key: &[u8],
        wrap: impl Fn(Self) -> T,
    ) -> T {
        let (backend, wrap) = (guard.backend(), &wrap);
        let word = move |index: usize| match index.checked_sub(tweak_words) {
            Some(index) => word::<BITS>(key, index),
            None => [0; 16],
        };
        on_kernel!(guard, |kernel| {
            let keys = kernel.expand::<BITS, ROUNDS>(&[word(0), word(1), word(2)]);
            wrap(Self { keys, backend })
        })
    }

    /// Sets the "tweak present" bit, which adds 2 to the third cell in every round.
    pub(crate) fn flag_tweak(&mut self, guard: Guard<'_>) {
        convert::<BITS, true>(guard, &mut self.keys);
        for [first_row, _] in &mut self.keys {
            *first_row ^= 0x02 << 16;
        }
        convert::<BITS, false>(guard, &mut self.keys);
    }

    #[inline(always)]
    pub(crate) fn backend(&self) -> Backend {
        self.backend
    }

    /// `tweaks` is empty, or has the same number of words, one or two, for each block. The guard
    /// must be that of [`Self::backend`].
    #[inline(always)]
    pub(crate) fn crypt<const DECRYPT: bool>(
        &self,
        guard: Guard<'_>,
        tweaks: &[u8],
        blocks: &mut [u8],
    ) {
        debug_assert!(guard.backend() == self.backend);
        routes::crypt::<BITS, DECRYPT>(guard, &self.keys, tweaks, blocks);
    }
}
