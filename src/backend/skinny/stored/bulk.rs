//! Many blocks under one key, with or without a tweak for each.

use super::blocks::{Blocks, word};
use crate::backend::arch::{Block, Source, Watermark, Word};
use crate::backend::skinny::bitsliced::keys::{self, Shared, Tweaked};
use crate::backend::skinny::bitsliced::planes::{self, RowPlanes};
use crate::backend::skinny::bitsliced::round::{self, KeyPlanes};
use crate::backend::skinny::bitsliced::{sbox::inverted, sequence::RowSequences};
use crate::backend::skinny::{kernel::RoundKey, spec::MAX_ROUNDS};

/// A way to bitslice blocks. Every word is one.
pub(crate) trait SliceKernel: Copy {
    const LANES: usize;
    const HAS_SKINNY_64: bool = true;

    /// `keys` are as `keys::prepare` leaves them.
    fn crypt<const BITS: usize, const DECRYPT: bool>(
        self,
        mark: Watermark<'_>,
        keys: &[RoundKey],
        blocks: Blocks<'_, BITS, DECRYPT>,
    );
}

impl<W: Word> SliceKernel for W {
    const LANES: usize = <W as Word>::LANES;

    #[inline(always)]
    fn crypt<const BITS: usize, const DECRYPT: bool>(
        self,
        mark: Watermark<'_>,
        keys: &[RoundKey],
        blocks: Blocks<'_, BITS, DECRYPT>,
    ) {
        outlined!(self, mark, |proof| Bulk { keys, blocks }
            .all_passes(proof, mark));
    }
}

/// Work to which a backend offers those kernels. It is a trait since a closure cannot be generic.
pub(crate) trait SliceWork {
    fn offer<K: SliceKernel>(&mut self, kernel: K, fewest: Fewest);
}

/// The fewest lanes of blocks for which a pass of some kernel is the best choice. A lane is 16 bytes:
/// one block, or two short ones.
#[derive(Clone, Copy)]
pub(crate) struct Fewest {
    plain: usize,
    /// When each block has a tweak.
    tweaked: usize,
}

impl Fewest {
    /// With so few registers, bitslicing repays only a key that all lanes share.
    pub(crate) const ON_32_BIT_CORES: Self = Self::plain(8);

    pub(crate) const fn plain(plain: usize) -> Self {
        let tweaked = usize::MAX;
        Self { plain, tweaked }
    }

    #[allow(dead_code, reason = "Cortex-M never bitslices tweaks")]
    pub(crate) const fn tweaked(self, tweaked: usize) -> Self {
        Self { tweaked, ..self }
    }

    #[inline(always)]
    pub(super) fn is_reached_by<K: SliceKernel, const BITS: usize, const DECRYPT: bool>(
        self,
        blocks: &Blocks<'_, BITS, DECRYPT>,
    ) -> bool {
        let fewest = if blocks.tweak_words == 0 {
            self.plain
        } else {
            self.tweaked
        };
        (BITS == 8 || K::HAS_SKINNY_64) && blocks.blocks.len() / 16 >= fewest
    }
}

struct Bulk<'a, const BITS: usize, const DECRYPT: bool> {
    keys: &'a [RoundKey],
    blocks: Blocks<'a, BITS, DECRYPT>,
}

/// Every `stride`th word of `bytes`, from word `first`.
struct Words<'a, const BITS: usize> {
    bytes: &'a [u8],
    first: usize,
    stride: usize,
}

impl<const BITS: usize> Source for Words<'_, BITS> {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        let start = self.first + self.stride * index * (8 / BITS);
        let mut lane = word::<BITS>(self.bytes, start);
        if BITS == 4 {
            lane[8..].copy_from_slice(&word::<BITS>(self.bytes, start + self.stride)[..8]);
        }
        lane
    }

    #[inline(always)]
    fn lanes_from(&self, first: usize) -> &[u8] {
        let bytes = self.bytes.get(16 * first..).filter(|_| self.stride == 1);
        bytes.unwrap_or_default()
    }
}

impl<const BITS: usize, const DECRYPT: bool> Blocks<'_, BITS, DECRYPT> {
    /// Runs at most `W::LANES` lanes.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pass<W: Word>(
        mut self,
        mark: Watermark<'_>,
        [state, scratch]: &mut [RowPlanes<W>; 2],
        keys: impl KeyPlanes<W>,
        rounds: usize,
    ) {
        let blocks = Words::<BITS> {
            bytes: self.blocks,
            first: 0,
            stride: 1,
        };
        planes::load::<W, BITS>(mark, state, &blocks, inverted(BITS));
        match DECRYPT {
            false => round::encrypt::<W, BITS>(mark, [state, scratch], keys, rounds),
            true => round::decrypt::<W, BITS>(mark, state, keys, rounds),
        }
        planes::store::<W, BITS>(mark, state, &mut self.blocks, inverted(BITS));
    }

    /// Fills `sequence` from word `WORD` of each tweak, by way of `planes`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_tweaks<W: Word, const WORD: usize, const LEN: usize>(
        &self,
        mark: Watermark<'_>,
        planes: &mut RowPlanes<W>,
        sequence: &mut RowSequences<W, BITS, WORD, LEN>,
    ) {
        let words = Words::<BITS> {
            bytes: self.tweaks,
            first: WORD,
            stride: self.tweak_words,
        };
        planes::load::<W, BITS>(mark, planes, &words, 0);
        sequence.fill(mark, planes);
    }
}

impl<const BITS: usize, const DECRYPT: bool> Bulk<'_, BITS, DECRYPT> {
    /// `LEN` is that of TK2's sequence, which is large, and so gets a frame of its own.
    #[inline(always)]
    fn with_two_words<W: Word, const LEN: usize>(
        self,
        mark: Watermark<'_>,
        state: &mut [RowPlanes<W>; 2],
        shared: Shared<'_, W, BITS>,
        tk1: &mut RowSequences<W, BITS, 0, 8>,
    ) {
        let (Self { keys, mut blocks }, proof) = (self, shared.proof);
        mark.outline(move || {
            let tk2 = &mut RowSequences::<W, BITS, 1, LEN>::blank(proof);
            while !blocks.blocks.is_empty() {
                let pass = blocks.take(16 * <W as Word>::LANES);
                pass.load_tweaks(mark, &mut state[0], tk1);
                pass.load_tweaks(mark, &mut state[0], tk2);
                pass.pass(mark, state, Tweaked(shared, (&*tk1, &*tk2)), keys.len());
            }
        });
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn all_passes<W: Word>(mut self, proof: W, mark: Watermark<'_>) {
        let (keys, state) = (self.keys, &mut [[[proof; 8]; 4]; 2]);
        let mut room;
        let mut shared = Shared::<W, BITS> {
            proof,
            keys,
            sliced: &[],
        };
        if const { keys::slices_ahead::<W>() } {
            room = [[[0; 8]; 2]; MAX_ROUNDS];
            keys::slice::<BITS>(keys, &mut room);
            shared.sliced = &room;
        }
        if self.blocks.tweak_words == 0 {
            while !self.blocks.blocks.is_empty() {
                let pass = self.blocks.take(16 * <W as Word>::LANES);
                pass.pass(mark, state, shared, keys.len());
            }
            return;
        }
        let tk1 = &mut RowSequences::blank(proof);
        if self.blocks.tweak_words == 2 {
            return match const { BITS } {
                8 => self.with_two_words::<W, { 8 + 56 / 2 }>(mark, state, shared, tk1),
                _ => self.with_two_words::<W, { 2 * (4 + 40 / 2) }>(mark, state, shared, tk1),
            };
        }
        while !self.blocks.blocks.is_empty() {
            let pass = self.blocks.take(16 * <W as Word>::LANES);
            pass.load_tweaks(mark, &mut state[0], tk1);
            pass.pass(mark, state, Tweaked(shared, &*tk1), keys.len());
        }
    }
}
