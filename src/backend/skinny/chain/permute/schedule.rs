//! The tweakey schedule.
//!
//! The specification permutes each tweakey word after every round, and steps the cells of TK2 and
//! TK3 through an LFSR every other round. Here the words never change. Two lookups give any power
//! of an LFSR straight from the original word, and one shuffle then does the work of every earlier
//! permutation, of the drifting layout and of the linear layer. No round key waits for another.

use super::{sbox::Sbox, tables::RoundPair};
use crate::backend::arch::{ByteMap, Nibbles, Vector};
use core::marker::PhantomData;

/// The tweakey words whose shares are computed as the rounds go, rather than stored.
pub(super) struct OnTheFly<V, S> {
    tk1: V,
    /// TK2 and TK3. Whether each is there is known when compiling.
    stepped: [Option<Nibbles<V>>; 2],
    /// The XOR of the words as the latest round needed them; at first, as round 0 does.
    pub(super) sum: V,
    sbox: PhantomData<S>,
}

impl<V: Vector, S: Sbox> OnTheFly<V, S> {
    #[inline(always)]
    pub(super) fn new(tk1: V, tk2: Option<V>, tk3: Option<V>) -> Self {
        let (mut sum, mut stepped) = (tk1, [None; 2]);
        unroll!(WORD in [0, 1] {
            if let Some(word) = if WORD == 0 { tk2 } else { tk3 } {
                (sum, stepped[WORD]) = (sum ^ word, Some(Nibbles::of(word)));
            }
        });
        Self {
            tk1,
            stepped,
            sum,
            sbox: PhantomData,
        }
    }

    /// The XOR of the words, for the odd round of `pair` and the even round after it.
    #[inline(always)]
    pub(super) fn sum_at(&self, pair: &RoundPair) -> V {
        let mut sum = self.tk1;
        unroll!(WORD in [0, 1] {
            if let Some(word) = &self.stepped[WORD] {
                sum = sum ^ Self::step(*word, &pair.lfsrs[WORD]);
            }
        });
        sum
    }

    /// TK2 (`WORD` 0) or TK3 after one step of its LFSR.
    #[inline(always)]
    pub(super) fn step_once<const WORD: usize>(word: V) -> V {
        Self::step(
            Nibbles::of(word),
            &S::tables().periods[0].pairs[0].lfsrs[WORD],
        )
    }

    #[inline(always)]
    fn step(word: Nibbles<V>, lfsr: &ByteMap) -> V {
        match S::BITS {
            4 => word.low.lookup(&lfsr.low),
            _ => word.map(lfsr),
        }
    }

    /// These words' share of the next round key, which is the even or the `odd` one of `pair`.
    #[inline(always)]
    pub(super) fn share(&mut self, pair: &RoundPair, odd: usize) -> V {
        if odd == 1 {
            self.sum = self.sum_at(pair);
        }
        self.sum.gather(&pair.gathers[odd])
    }

    /// The next round key, when these words are the whole tweakey.
    #[inline(always)]
    pub(super) fn key(&mut self, pair: &RoundPair, odd: usize) -> V {
        self.share(pair, odd).xor_table(&pair.constants[odd])
    }
}
