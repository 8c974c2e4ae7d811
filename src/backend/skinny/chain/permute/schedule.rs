//! The tweakey schedule, and the tables of every round.
//!
//! The specification permutes each tweakey word after every round, and steps the cells of TK2 and
//! TK3 through an LFSR every other round. Here the words never change. Two lookups give any power
//! of an LFSR straight from the original word, and one shuffle then does the work of every earlier
//! permutation, of the drifting layout and of the linear layer. No round key waits for another.

use super::layout::{self, MIXES, Mix, PERIOD};
use super::sbox::Sbox;
use crate::backend::arch::{ByteMap, Nibbles, Table, Vector, byte_map};
use crate::backend::skinny::kernel::HalfTk1;
use crate::backend::skinny::spec::{self, MAX_ROUNDS};
use core::marker::PhantomData;

pub(crate) struct Tables {
    pub(super) periods: [Period; MAX_ROUNDS / PERIOD],
    /// For each odd round and the even one after it, their keys as they are stored: first the
    /// shuffle that makes them from [`OnTheFly::sum_at`], and then their constants.
    pub(super) to_stored: [[Table; 2]; MAX_ROUNDS / 2],
    /// For each pair of rounds in the period.
    pub(super) under_stored: [[StoredRound; 2]; PERIOD / 2],
}

/// The rounds after which the layout repeats.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Period {
    pub(super) pairs: [RoundPair; PERIOD / 2],
    /// The same in every period, so that one pointer reaches all that its rounds read.
    pub(super) mixes: [Mix; PERIOD],
}

/// A round under a stored key.
#[derive(Clone, Copy)]
pub(super) struct StoredRound {
    pub(super) mix: Mix,
    pub(super) unmix: Mix,
    /// Takes the key through the linear layer.
    pub(super) gather: Table,
    /// The constants that a stored key lacks, likewise.
    pub(super) constants: Table,
}

/// The constants of an even round and of the odd round after it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct RoundPair {
    /// Turn the sum of the tweakey words into the round key, after the linear layer.
    pub(super) gathers: [Table; 2],
    pub(super) constants: [Table; 2],
    /// The powers of the LFSRs of TK2 and TK3, for the odd round and the even round after it.
    lfsrs: [ByteMap; 2],
    /// The share of [`HalfTk1::NEXT_DOMAIN`] in the even round.
    pub(super) next_domain: Table,
}

impl Tables {
    pub(super) const fn new<S: Sbox>() -> Self {
        let (code, inverted) = (&S::CODE.map, S::CODE.inverted);
        let gathers = const_array!(spec::PERMUTATION_ORDER, |round| {
            layout::key_shuffle(round, round)
        });
        let mut lfsrs = [byte_map!(|byte| byte); 2];
        let mut pairs = [None; MAX_ROUNDS / 2];
        let mut pair = 0;
        while pair < MAX_ROUNDS / 2 {
            lfsrs = const_array!(2, |word| byte_map!(|byte| {
                let cell = code.image(lfsrs[word].image(byte));
                code.image(spec::lfsr(S::BITS, 1 + word, cell))
            }));
            let gathers = const_array!(2, |odd| gathers[(2 * pair + odd) % gathers.len()]);
            let next_domain = HalfTk1::NEXT_DOMAIN.to_block();
            pairs[pair] = Some(RoundPair {
                gathers,
                constants: const_array!(2, |odd| {
                    let round = 2 * pair + odd;
                    let cells = table!(|cell| {
                        inverted ^ code.image(spec::round_constant(round, cell as usize))
                    });
                    layout::mix_constant(round, &cells)
                }),
                lfsrs,
                next_domain: table!(|byte| {
                    code.image(next_domain[gathers[0].0[byte as usize] as usize])
                }),
            });
            pair += 1;
        }
        Self {
            periods: const_array!(MAX_ROUNDS / PERIOD, |period| Period {
                pairs: const_array!(PERIOD / 2, |pair| pairs[PERIOD / 2 * period + pair]
                    .unwrap()),
                mixes: MIXES,
            }),
            to_stored: const_array!(MAX_ROUNDS / 2, |pair| [
                table!(|byte| {
                    spec::tweakey_cell(2 * pair + 1 + byte as usize / 8, byte as usize % 8) as u8
                }),
                table!(|byte| {
                    let (round, cell) = (2 * pair + 1 + byte as usize / 8, byte as usize % 8);
                    code.image(spec::round_constant(round, cell))
                }),
            ]),
            under_stored: const_array!(PERIOD / 2, |pair| const_array!(2, |odd| {
                let round = 2 * pair + odd;
                let cells = table!(|cell| match cell {
                    8 => inverted ^ code.image(spec::round_constant(round, 8)),
                    _ => inverted,
                });
                StoredRound {
                    mix: MIXES[round],
                    unmix: Mix::inverse(round),
                    gather: layout::key_shuffle(round, 0),
                    constants: layout::mix_constant(round, &cells),
                }
            })),
        }
    }
}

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
