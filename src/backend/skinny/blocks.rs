//! The block ciphers' way into the backends: which kernel gets which blocks.

use super::block_kernel::{BlockJob, BlockKernel, KeyPair, MantisCall, word};
use super::wide::Bulk;
use super::{Backend, Block, Depth, Keying};
use crate::wipe::{wipe, with_wiped_stack};

/// The entry points for SKINNY with cells of `BITS` bits.
///
/// They are implemented for each size, not generically, so that the kernels are compiled in this
/// crate and at its opt-level, whatever the caller's is.
pub(crate) trait Skinny<const BITS: usize> {
    /// `tweaks` is empty, or has the same number of words, one or two, for each block.
    fn encrypt(self, keys: &[KeyPair], tweaks: &[u8], blocks: &mut [u8]);

    fn decrypt(self, keys: &[KeyPair], tweaks: &[u8], blocks: &mut [u8]);
}

macro_rules! entry_points {
    ($($bits:literal),+) => {$(
        impl Skinny<$bits> for Backend {
            #[inline(never)]
            fn encrypt(self, keys: &[KeyPair], tweaks: &[u8], blocks: &mut [u8]) {
                Blocks::<$bits, false>::new(keys, tweaks, blocks).run_on(self);
            }

            #[inline(never)]
            fn decrypt(self, keys: &[KeyPair], tweaks: &[u8], blocks: &mut [u8]) {
                Blocks::<$bits, true>::new(keys, tweaks, blocks).run_on(self);
            }
        }
    )+};
}

entry_points!(4, 8);

impl Backend {
    /// The round keys of a tweakey that is `tweak_words` zero words and then `key`. `wrap` runs
    /// where they are made, since wrapping them afterwards would leave a copy on the stack.
    #[inline(always)]
    pub(crate) fn expand<const BITS: usize, const PAIRS: usize, T>(
        self,
        tweak_words: usize,
        key: &[u8],
        wrap: impl Fn(RoundKeys<PAIRS>) -> T,
    ) -> T {
        let job = &Expand::<_, BITS, PAIRS> {
            tweak_words,
            key,
            backend: self,
            wrap,
        };
        with_wiped_stack(Depth::KEY_SETUP.on(self), || self.run_blocks(job))
    }

    #[inline(never)]
    pub(crate) fn mantis(self, call: &MantisCall) -> u64 {
        self.run_blocks(call)
    }
}

impl BlockJob for &MantisCall {
    type Output = u64;

    #[inline(always)]
    fn run<K: BlockKernel>(self, kernel: K) -> u64 {
        kernel.mantis(self)
    }
}

/// Stored round keys and the backend that made them. They are wiped when dropped.
#[derive(Clone)]
#[repr(C, align(16))]
pub(crate) struct RoundKeys<const PAIRS: usize> {
    pub(crate) pairs: [KeyPair; PAIRS],
    pub(crate) backend: Backend,
}

impl<const PAIRS: usize> Drop for RoundKeys<PAIRS> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.pairs, [[0; 16]; PAIRS]);
    }
}

struct Expand<'a, F, const BITS: usize, const PAIRS: usize> {
    tweak_words: usize,
    key: &'a [u8],
    backend: Backend,
    wrap: F,
}

impl<F, const BITS: usize, const PAIRS: usize> Expand<'_, F, BITS, PAIRS> {
    #[inline(always)]
    fn word(&self, index: usize) -> Block {
        match index.checked_sub(self.tweak_words) {
            Some(index) => word::<BITS>(self.key, index),
            None => [0; 16],
        }
    }
}

impl<F, T, const BITS: usize, const PAIRS: usize> BlockJob for &Expand<'_, F, BITS, PAIRS>
where
    F: Fn(RoundKeys<PAIRS>) -> T,
{
    type Output = T;

    #[inline(always)]
    fn run<K: BlockKernel>(self, kernel: K) -> T {
        let pairs = kernel.expand::<BITS, PAIRS>(&[self.word(0), self.word(1), self.word(2)]);
        (self.wrap)(RoundKeys {
            pairs,
            backend: self.backend,
        })
    }
}

/// Blocks to encrypt or decrypt in place.
pub(super) struct Blocks<'a, const BITS: usize, const DECRYPT: bool> {
    pub(super) keys: &'a [KeyPair],
    /// The words of `tweaks` that each block has.
    pub(super) tweak_words: usize,
    pub(super) tweaks: &'a [u8],
    pub(super) blocks: &'a mut [u8],
}

impl<'a, const BITS: usize, const DECRYPT: bool> Blocks<'a, BITS, DECRYPT> {
    #[inline(always)]
    fn new(keys: &'a [KeyPair], tweaks: &'a [u8], blocks: &'a mut [u8]) -> Self {
        let tweak_words =
            usize::from(!tweaks.is_empty()) + usize::from(tweaks.len() > blocks.len());
        Self {
            keys,
            tweak_words,
            tweaks,
            blocks,
        }
    }

    /// Splits off the first `len` bytes of blocks, or as many as there are.
    #[inline(always)]
    pub(super) fn take(&mut self, len: usize) -> Self {
        let len = len.min(self.blocks.len());
        let (blocks, tweaks);
        (blocks, self.blocks) = core::mem::take(&mut self.blocks).split_at_mut(len);
        let tweaks_len = self.tweaks.len().min(len * self.tweak_words);
        (tweaks, self.tweaks) = self.tweaks.split_at(tweaks_len);
        Self {
            tweaks,
            blocks,
            ..*self
        }
    }

    /// TK1 and TK2 of block `index`.
    #[inline(always)]
    pub(super) fn tweak(&self, index: usize) -> [Block; 2] {
        let first = self.tweak_words * index;
        let tk2 = match self.tweak_words {
            2 => word::<BITS>(self.tweaks, first + 1),
            _ => [0; 16],
        };
        [word::<BITS>(self.tweaks, first), tk2]
    }

    #[inline(always)]
    fn run_on(mut self, backend: Backend) {
        let keying = if self.tweak_words == 0 {
            Keying::Shared
        } else {
            Keying::PerLane
        };
        // A lane is 16 bytes: one block, or two short ones.
        while let Some(width) = backend.wide_width(self.blocks.len() / 16, keying) {
            let pass = 16 * width.lanes;
            let whole_passes = self.blocks.len() - self.blocks.len() % pass;
            width.run(Bulk(self.take(whole_passes.max(pass))));
        }
        if !self.blocks.is_empty() {
            with_wiped_stack(Depth::BLOCK.on(backend), || backend.run_blocks(&mut self));
        }
    }
}

impl<const BITS: usize, const DECRYPT: bool> BlockJob for &mut Blocks<'_, BITS, DECRYPT> {
    type Output = ();

    #[inline(always)]
    fn run<K: BlockKernel>(self, kernel: K) {
        for index in 0..self.blocks.len() / (2 * BITS) {
            let input = word::<BITS>(self.blocks, index);
            let output = match self.tweak_words {
                0 => kernel.skinny::<BITS, DECRYPT>(self.keys, None, &input),
                _ => kernel.skinny::<BITS, DECRYPT>(self.keys, Some(&self.tweak(index)), &input),
            };
            if let Some(block) = self
                .blocks
                .get_mut(2 * BITS * index..2 * BITS * (index + 1))
            {
                block.copy_from_slice(&output[..2 * BITS]);
            }
        }
    }
}
