//! What the kernels share: reaching the lanes' bytes, and the feedback on planes.

use super::kernel::{Calls, Pieces};
use crate::backend::arch::{Block, Sink, Source, Word};
use crate::backend::planes::Planes;
use crate::backend::skinny::bitsliced::sbox::{invert, inverted};
use crate::backend::skinny::{kernel::PLUS_ROUNDS, spec::feed};
use cipher::{Array, consts::U16};

/// The planes in a sequence of TK2 or TK3.
pub(super) const LEN: usize = 8 + PLUS_ROUNDS / 2;

/// The core of `SlicedLanes::feed`, on the eight planes of some cells.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn feed_planes<W: Word>(state: &mut Planes<W>, data: &mut Planes<W>, decrypts: bool) {
    // On planes, the output map is a renaming and one XOR.
    let [s0, s1, s2, s3, s4, s5, s6, s7] = invert(*state, inverted(8));
    let keystream = [s1, s2, s3, s4, s5, s6, s7, s0 ^ s7];
    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        let [output, plaintext] = feed(keystream[PLANE], data[PLANE], decrypts);
        (data[PLANE], state[PLANE]) = (output, state[PLANE] ^ plaintext);
    });
}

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
