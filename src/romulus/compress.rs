//! The compression function of Romulus-H, which Romulus-T also uses.

use crate::backend::{Block, Kernel};

/// The chaining value: the specification's L and R.
pub(super) struct Chain<K: Kernel> {
    kernel: K,
    pub(super) halves: [K::State; 2],
}

impl<K: Kernel> Chain<K> {
    #[inline(always)]
    pub(super) fn new(kernel: K, [left, right]: &[Block; 2]) -> Self {
        let halves = [kernel.load(left), kernel.load(right)];
        Self { kernel, halves }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn compress(&mut self, block: &[Block; 2], is_last: bool) {
        let kernel = self.kernel;
        let [mut left, right] = self.halves;
        if is_last {
            left = left ^ kernel.load(&2u128.to_le_bytes());
        }
        let flipped = left ^ kernel.load(&1u128.to_le_bytes());
        let tweakey = [right, kernel.load(&block[0]), kernel.load(&block[1])];
        let [first, second] = kernel.encrypt_twins(tweakey, [left, flipped]);
        self.halves = [first ^ left, second ^ flipped];
    }
}

#[inline(always)]
pub(super) fn halves(block: &[u8; 32]) -> [Block; 2] {
    let mut halves = [[0; 16]; 2];
    halves.as_flattened_mut().copy_from_slice(block);
    halves
}
