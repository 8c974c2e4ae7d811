//! Many blocks under one key, with or without a tweak for each.

use super::keys::{Half, Sequence, Shared, xor};
use super::planes::{self, Planes};
use super::round::{self, Keys, inverted};
use super::{Sink, Source, WideJob, Word, wipe_spills};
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

/// Shared keys and a tweak for each lane. `T` is TK2's sequence, or nothing.
#[derive(Clone, Copy)]
struct Tweaked<'a, W, T, const BITS: usize> {
    shared: Shared<'a, W, BITS>,
    tk1: &'a Sequence<W, BITS, 0, 8>,
    tk2: T,
}

trait Tk2<W>: Copy {
    fn add_to(self, tk1: Half<W>, round: usize, plane: usize) -> Half<W>;
}

impl<W> Tk2<W> for () {
    #[inline(always)]
    fn add_to(self, tk1: Half<W>, _: usize, _: usize) -> Half<W> {
        tk1
    }
}

impl<W: Word, const BITS: usize, const LEN: usize> Tk2<W> for &Sequence<W, BITS, 1, LEN> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_to(self, tk1: Half<W>, round: usize, plane: usize) -> Half<W> {
        xor(tk1, self.plane(round, plane))
    }
}

impl<W: Word, T: Tk2<W>, const BITS: usize> Keys<W> for Tweaked<'_, W, T, BITS> {
    type Round = (usize, [W; 2]);

    #[inline(always)]
    fn round(self, round: usize) -> Self::Round {
        (round, self.shared.round(round))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const PLANE: usize>(self, (round, shared): Self::Round) -> [W; 2] {
        let tweak = self.tk2.add_to(self.tk1.plane(round, PLANE), round, PLANE);
        xor(
            W::gather_key(tweak, round),
            self.shared.plane::<PLANE>(shared),
        )
    }
}

impl<const BITS: usize, const DECRYPT: bool> Blocks<'_, BITS, DECRYPT> {
    /// Runs at most `W::LANES` lanes.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pass<W: Word>(mut self, state: &mut Planes<W>, keys: impl Keys<W>) {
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

    /// `finish` completes a pass whose TK1 has been sliced.
    #[inline(always)]
    fn tweaked_passes<W: Word>(
        mut self,
        state: &mut Planes<W>,
        mut finish: impl FnMut(Self, &mut Planes<W>, Tweaked<'_, W, (), BITS>),
    ) {
        let (proof, keys) = (state[0][0], self.keys);
        let mut tk1 = Sequence::blank(proof);
        while !self.blocks.is_empty() {
            let blocks = self.take(16 * W::LANES);
            blocks.load_tweaks(state, 0);
            tk1.fill(state);
            finish(
                blocks,
                state,
                Tweaked {
                    shared: Shared { proof, keys },
                    tk1: &tk1,
                    tk2: (),
                },
            );
        }
        // A tweak need not be public.
        tk1.wipe();
    }

    /// `LEN` is that of TK2's sequence.
    #[inline(never)]
    fn two_word_passes<W: Word, const LEN: usize>(self, state: &mut Planes<W>) {
        let mut tk2 = Sequence::<W, BITS, 1, LEN>::blank(state[0][0]);
        self.tweaked_passes(state, |blocks, state, Tweaked { shared, tk1, .. }| {
            blocks.load_tweaks(state, 1);
            tk2.fill(state);
            blocks.pass(
                state,
                Tweaked {
                    shared,
                    tk1,
                    tk2: &tk2,
                },
            );
        });
        tk2.wipe();
        wipe_spills::<W>();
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
                blocks.take(16 * W::LANES).pass(&mut state, keys);
            }
        } else if blocks.tweak_words == 1 {
            blocks.tweaked_passes(&mut state, |blocks, state, keys| blocks.pass(state, keys));
        } else if BITS == 8 {
            blocks.two_word_passes::<W, { 8 + 56 / 2 }>(&mut state);
        } else {
            blocks.two_word_passes::<W, { 2 * (4 + 40 / 2) }>(&mut state);
        }
        wipe(&mut state, [[proof.splat(0); 8]; 4]);
        wipe_spills::<W>();
    }
}
