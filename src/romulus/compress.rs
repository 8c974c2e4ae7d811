//! The compression function of Romulus-H, which Romulus-T also uses.
//!
//! It is Hirose's construction: two calls under one tweakey, on blocks that differ in one bit, and
//! then each block is added to its result. Like the other modes, it stops for the calls.

use crate::backend::{Block, skinny::Encoding};

/// The cipher of the hash.
pub(crate) trait HashCipher<S> {
    /// Encrypts both blocks under one tweakey.
    fn hash(&mut self, blocks: &mut [S; 2], tweakey: [S; 3]) -> super::Flow;
}

/// A compression whose two calls are under way. It holds the first of their blocks.
#[derive(Clone, Copy)]
pub(crate) struct Compression<S>(pub(crate) S);

impl<S: Copy + core::ops::BitXor<Output = S>> Compression<S> {
    /// Turns the chaining value, the specification's L and R, into the blocks of the two calls, and
    /// returns their tweakey.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn begin<E: Encoding<State = S>>(
        encoding: E,
        halves: &mut [S; 2],
        block: &[Block; 2],
        is_last: bool,
    ) -> (Self, [S; 3]) {
        let [mut left, right] = *halves;
        if is_last {
            left = left ^ encoding.load(&2u128.to_le_bytes());
        }
        *halves = Self(left).blocks(encoding);
        (
            Self(left),
            [right, encoding.load(&block[0]), encoding.load(&block[1])],
        )
    }

    /// Turns the results of the calls into the next chaining value.
    #[inline(always)]
    pub(crate) fn end<E: Encoding<State = S>>(self, encoding: E, halves: &mut [S; 2]) {
        let [first, second] = self.blocks(encoding);
        *halves = [halves[0] ^ first, halves[1] ^ second];
    }

    #[inline(always)]
    fn blocks<E: Encoding<State = S>>(self, encoding: E) -> [S; 2] {
        [self.0, self.0 ^ encoding.load(&1u128.to_le_bytes())]
    }
}

#[inline(always)]
pub(crate) fn halves(block: &[u8; 32]) -> [Block; 2] {
    let mut halves = [[0; 16]; 2];
    halves.as_flattened_mut().copy_from_slice(block);
    halves
}
