//! What the kernels share: reaching the lanes' bytes.

use super::kernel::{Calls, Pieces};
use crate::backend::arch::{Block, Sink, Source};
use cipher::{Array, consts::U16};

/// Tweakey word `WORD` of every call, or with [`BLOCK`] its block.
pub(super) struct Column<'a, const WORD: usize>(pub(super) &'a Calls);

pub(super) const BLOCK: usize = 3;

impl<const WORD: usize> Source for Column<'_, WORD> {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        let call = &self.0[index];
        *call.tweakey.get(WORD).unwrap_or(&call.block)
    }
}

impl Sink for Calls {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, block: &Block) {
        self[index].block = *block;
    }
}

impl Source for Pieces {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        self.0[index]
    }

    #[inline(always)]
    fn lanes_from(&self, first: usize) -> &[u8] {
        // At opt-level z, `as_flattened` would be a call, around which every vector is spilled.
        Array::<u8, U16>::slice_as_flattened(Array::cast_slice_from_core(&self.0[first..]))
    }
}

impl Sink for Pieces {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, block: &Block) {
        self.0[index] = *block;
    }

    #[inline(always)]
    fn lanes_from_mut(&mut self, first: usize) -> &mut [u8] {
        let lanes = Array::<u8, U16>::cast_slice_from_core_mut(&mut self.0[first..]);
        Array::slice_as_flattened_mut(lanes)
    }
}
