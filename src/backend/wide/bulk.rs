//! Many blocks under one key, with or without a tweak for each.

use super::keys::{Sequence, Shared, xor};
use super::planes::{self, Planes};
use super::round::{self, Keys, inverted};
use super::{Sink, Source, WideJob, Word};
use crate::backend::Block;
use crate::backend::block_kernel::word;
use crate::backend::blocks::Blocks;
use crate::wipe::wipe;

pub(in crate::backend) struct Bulk<'a, const BITS: usize, const DECRYPT: bool>(
    pub(in crate::backend) Blocks<'a, BITS, DECRYPT>,
);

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
}

impl Sink for &mut [u8] {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, lane: &Block) {
        let rest = self.get_mut(16 * index..).unwrap_or_default();
        if let Some(whole) = rest.first_chunk_mut() {
            *whole = *lane;
        } else if let Some(half) = rest.first_chunk_mut::<8>() {
            half.copy_from_slice(&lane[..8]);
        }
    }
}

/// Shared keys and a tweak for each lane. `LEN` is that of TK2's sequence.
struct Tweaked<'a, W, const BITS: usize, const LEN: usize> {
    shared: Shared<'a, W, BITS>,
    tk1: &'a Sequence<W, BITS, 0, 8>,
    tk2: Option<&'a Sequence<W, BITS, 1, LEN>>,
}

impl<W: Word, const BITS: usize, const LEN: usize> Keys<W> for Tweaked<'_, W, BITS, LEN> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const PLANE: usize>(&self, round: usize) -> [W; 2] {
        let mut half = self.tk1.plane(round, PLANE);
        if let Some(tk2) = self.tk2 {
            half = xor(half, tk2.plane(round, PLANE));
        }
        xor(
            W::gather_key(half, round),
            self.shared.plane::<PLANE>(round),
        )
    }
}

impl<const BITS: usize, const DECRYPT: bool> Blocks<'_, BITS, DECRYPT> {
    /// Runs at most `W::LANES` lanes.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pass<W: Word>(mut self, state: &mut Planes<W>, keys: &impl Keys<W>) {
        let blocks = Words::<BITS> {
            bytes: self.blocks,
            first: 0,
            stride: 1,
        };
        planes::load::<W, BITS>(state, &blocks, inverted(BITS));
        match DECRYPT {
            false => round::encrypt::<W, BITS>(state, keys, 2 * self.keys.len()),
            true => round::decrypt::<W, BITS>(state, keys, 2 * self.keys.len()),
        }
        planes::store::<W, BITS>(state, &mut self.blocks, inverted(BITS));
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_tweaks<W: Word>(&self, planes: &mut Planes<W>, first: usize) {
        let words = Words::<BITS> {
            bytes: self.tweaks,
            first,
            stride: self.tweak_words,
        };
        planes::load::<W, BITS>(planes, &words, 0);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn tweaked_passes<W: Word, const LEN: usize>(mut self, state: &mut Planes<W>) {
        let proof = state[0][0];
        let mut tk1 = Sequence::blank(proof);
        let mut tk2 = None;
        if self.tweak_words == 2 {
            tk2 = Some(Sequence::<W, BITS, 1, LEN>::blank(proof));
        }
        while !self.blocks.is_empty() {
            let blocks = self.take(16 * W::LANES);
            blocks.load_tweaks(state, 0);
            tk1.fill(state);
            if let Some(tk2) = &mut tk2 {
                blocks.load_tweaks(state, 1);
                tk2.fill(state);
            }
            let (shared, tk1) = (
                Shared {
                    proof,
                    keys: self.keys,
                },
                &tk1,
            );
            // Two copies of the rounds, so that neither tests for TK2.
            match &tk2 {
                Some(tk2) => blocks.pass(
                    state,
                    &Tweaked {
                        shared,
                        tk1,
                        tk2: Some(tk2),
                    },
                ),
                None => blocks.pass(
                    state,
                    &Tweaked::<W, BITS, LEN> {
                        shared,
                        tk1,
                        tk2: None,
                    },
                ),
            }
        }
        // A tweak need not be public.
        wipe(&mut tk1, Sequence::blank(proof));
        if let Some(tk2) = &mut tk2 {
            wipe(tk2, Sequence::blank(proof));
        }
    }
}

impl<const BITS: usize, const DECRYPT: bool> WideJob for Bulk<'_, BITS, DECRYPT> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<W: Word>(self, proof: W) {
        let Self(mut blocks) = self;
        let mut state = [[proof.splat(0); 8]; 4];
        if blocks.tweak_words == 0 {
            while !blocks.blocks.is_empty() {
                let keys = Shared::<W, BITS> {
                    proof,
                    keys: blocks.keys,
                };
                blocks.take(16 * W::LANES).pass(&mut state, &keys);
            }
        } else if BITS == 8 {
            blocks.tweaked_passes::<W, { 8 + 56 / 2 }>(&mut state);
        } else {
            blocks.tweaked_passes::<W, { 2 * (4 + 40 / 2) }>(&mut state);
        }
        wipe(&mut state, [[proof.splat(0); 8]; 4]);
    }
}
