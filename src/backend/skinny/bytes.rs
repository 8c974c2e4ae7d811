//! Blocks as plain bytes, for modes that keep their state in memory between calls.

use super::{kernel::Encoding, spec};
use crate::backend::Block;
use core::ops::BitXor;

/// The encoding in which a state is its bytes.
#[derive(Clone, Copy)]
pub(crate) struct Unencoded;

#[derive(Clone, Copy)]
pub(crate) struct Bytes(pub(crate) Block);

impl BitXor for Bytes {
    type Output = Self;

    #[inline(always)]
    fn bitxor(mut self, other: Self) -> Self {
        for (byte, other) in self.0.iter_mut().zip(other.0) {
            *byte ^= other;
        }
        self
    }
}

impl Encoding for Unencoded {
    type State = Bytes;

    #[inline(always)]
    fn load(self, block: &Block) -> Bytes {
        Bytes(*block)
    }

    #[inline(always)]
    fn store(self, state: Bytes) -> Block {
        state.0
    }

    #[inline(always)]
    fn output_map(self, mut state: Bytes) -> Bytes {
        for byte in &mut state.0 {
            *byte = spec::output_map(*byte);
        }
        state
    }
}
