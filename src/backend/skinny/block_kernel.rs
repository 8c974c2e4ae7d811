//! What the block-cipher types may ask of a backend, one block at a time.

use super::{Block, soft};

/// The keys of an even round and of the odd round after it: eight cells each, one cell to a byte,
/// with the round constants of the first two rows included. Every backend reads this form.
pub(crate) type KeyPair = Block;

/// `BITS`, the size of a cell, is 4 or 8. A block or a tweakey word is `2 * BITS` bytes; as a
/// [`Block`], a short one is followed by zeros.
pub(super) trait BlockKernel: Copy {
    /// The round keys of TK1, TK2 and TK3.
    #[inline(always)]
    fn expand<const BITS: usize, const PAIRS: usize>(
        self,
        tweakey: &[Block; 3],
    ) -> [KeyPair; PAIRS] {
        let mut keys = [[0; 16]; PAIRS];
        soft::family::expand::<BITS>(tweakey, &mut keys);
        keys
    }

    /// `tweak` is a TK1 and a TK2, whose share is added to `keys`.
    #[inline(always)]
    fn skinny<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[KeyPair],
        tweak: Option<&[Block; 2]>,
        block: &Block,
    ) -> Block {
        soft::family::skinny::<BITS, DECRYPT>(keys, tweak, block)
    }

    #[inline(always)]
    fn mantis(self, call: &MantisCall) -> u64 {
        soft::mantis::encrypt(call)
    }
}

/// MANTIS's core, which decrypts under a related key. Cell 0 of a word is its top nibble.
pub(crate) struct MantisCall {
    pub(crate) rounds: usize,
    pub(crate) key: u64,
    pub(crate) tweak: u64,
    /// With its whitening key added.
    pub(crate) block: u64,
}

/// Like [`super::Job`], for a [`BlockKernel`]. Implement it for a reference, since a copy stalls.
pub(super) trait BlockJob {
    type Output;

    fn run<K: BlockKernel>(self, kernel: K) -> Self::Output;
}

/// Block or tweakey word `index` of `bytes`, or zeros if there is none.
#[inline(always)]
pub(super) fn word<const BITS: usize>(bytes: &[u8], index: usize) -> Block {
    let mut word = [0; 16];
    if let Some(bytes) = bytes.get(2 * BITS * index..2 * BITS * (index + 1)) {
        word[..2 * BITS].copy_from_slice(bytes);
    }
    word
}
