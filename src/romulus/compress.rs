//! The compression function of Romulus-H, which Romulus-T also uses, and the loop over it.
//!
//! It is Hirose's construction: two calls under one tweakey, on blocks that differ in one bit, and
//! then each block is added to its result. Like the other modes, it stops for the calls.

use super::ciphers::{Direct, Flow, HashCipher};
use crate::backend::Block;
use crate::backend::skinny::{Encoding, Kernel};
use crate::mode::copy;
use core::ops::BitXor;

/// What is hashed, in blocks of 32 bytes.
pub(crate) trait HashInput {
    /// Block `index` and whether it ends the message, or nothing if there are no more. Each is asked
    /// for once, in order.
    fn block(&mut self, index: usize) -> Option<([Block; 2], bool)>;
}

/// A single block, and whether it ends the message.
impl HashInput for (&[Block; 2], bool) {
    #[inline(always)]
    fn block(&mut self, index: usize) -> Option<([Block; 2], bool)> {
        (index == 0).then_some((*self.0, self.1))
    }
}

/// The first block of the two calls that are under way, if any are.
#[derive(Clone, Copy)]
pub(crate) struct Compression<S>(pub(crate) S);

impl<S: Copy + BitXor<Output = S>> Compression<S> {
    /// Goes on until the cipher stops it or `input` has ended. `chain` is the chaining value, the
    /// specification's L and R, before and after; in between it is the blocks of the calls. `begun`
    /// counts the compressions, from 0.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn resume<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        cipher: &mut impl HashCipher<S>,
        (chain, begun): (&mut [S; 2], &mut usize),
        input: &mut impl HashInput,
    ) -> Flow {
        loop {
            if *begun > 0 {
                let [first, second] = self.blocks(encoding);
                *chain = [chain[0] ^ first, chain[1] ^ second];
            }
            let Some((block, is_last)) = input.block(*begun) else {
                return Flow::Continue(());
            };
            let tweakey = [chain[1], encoding.load(&block[0]), encoding.load(&block[1])];
            self.0 = match is_last {
                true => chain[0] ^ encoding.load(&2u128.to_le_bytes()),
                false => chain[0],
            };
            (*chain, *begun) = (self.blocks(encoding), *begun + 1);
            cipher.hash(chain, tweakey)?;
        }
    }

    #[inline(always)]
    fn blocks<E: Encoding<State = S>>(self, encoding: E) -> [S; 2] {
        [self.0, self.0 ^ encoding.load(&1u128.to_le_bytes())]
    }
}

/// Takes a chaining value in bytes through all of `input`, without a stop.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn compress_all<K: Kernel>(
    kernel: K,
    bytes: &mut [Block; 2],
    mut input: impl HashInput,
) {
    let chain = &mut [kernel.load(&bytes[0]), kernel.load(&bytes[1])];
    let cipher = &mut Direct(kernel, ());
    let _ended = Compression(chain[0]).resume(kernel, cipher, (chain, &mut 0), &mut input);
    (bytes[0], bytes[1]) = (kernel.store(chain[0]), kernel.store(chain[1]));
}

#[inline(always)]
pub(crate) fn halves(block: &[u8; 32]) -> [Block; 2] {
    // As two integers, the block needs no copy on firmware's stack.
    let half = |half: Option<&Block>| copy(half.unwrap_or(&[0; 16]));
    [half(block.first_chunk()), half(block.last_chunk())]
}
