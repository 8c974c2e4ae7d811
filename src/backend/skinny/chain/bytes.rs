//! Blocks as they are, for modes that keep their state in memory between calls.

#[cfg(simd)]
use crate::backend::arch::{Baseline, Block};
use crate::backend::skinny::kernel::Encoding;

/// The encoding in which a state is its bytes.
#[derive(Clone, Copy)]
pub(crate) struct Unencoded;

pub(crate) type Bytes = <Unencoded as Encoding>::State;

#[cfg(not(simd))]
impl super::rows::OnRows for Unencoded {}

/// Given plain integers, the compiler would not always use a vector, and a batch does this a lot.
#[cfg(simd)]
impl Encoding for Unencoded {
    type State = Baseline;

    #[inline(always)]
    fn load(self, block: &Block) -> Baseline {
        Baseline::new(block)
    }

    #[inline(always)]
    fn store(self, state: Baseline) -> Block {
        state.bytes()
    }

    #[inline(always)]
    fn output_map(self, state: Baseline) -> Baseline {
        state.rotate_bytes_right() ^ state.top_bits()
    }
}
