//! A slice of blocks and their tweaks.

use crate::backend::Block;

/// Block or tweakey word `index` of `bytes`, or zeros if there is none.
#[inline(always)]
pub(crate) fn word<const BITS: usize>(bytes: &[u8], index: usize) -> Block {
    let mut word = [0; 16];
    if let Some(bytes) = bytes.get(2 * BITS * index..2 * BITS * (index + 1)) {
        match bytes.first_chunk() {
            Some(whole) => return crate::mode::copy(whole),
            None => word[..2 * BITS].copy_from_slice(bytes),
        }
    }
    word
}

/// Blocks to encrypt or decrypt in place, and no, one or two words of tweak for each.
pub(crate) struct Blocks<'a, const BITS: usize, const DECRYPT: bool> {
    pub(crate) tweak_words: usize,
    pub(crate) tweaks: &'a [u8],
    pub(crate) blocks: &'a mut [u8],
}

impl<const BITS: usize, const DECRYPT: bool> Blocks<'_, BITS, DECRYPT> {
    /// TK1 and TK2 of block `index`, with zeros for any that the tweak lacks.
    #[inline(always)]
    pub(crate) fn tweak(&self, index: usize) -> [Block; 2] {
        match self.tweak_words {
            2 => [
                word::<BITS>(self.tweaks, 2 * index),
                word::<BITS>(self.tweaks, 2 * index + 1),
            ],
            _ => [word::<BITS>(self.tweaks, index), [0; 16]],
        }
    }

    /// Splits off the first `len` bytes of blocks, or as many as there are.
    #[inline(always)]
    pub(crate) fn take(&mut self, len: usize) -> Self {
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
}
