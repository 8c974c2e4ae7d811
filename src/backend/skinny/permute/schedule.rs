//! Round keys for the one-block kernels.
//!
//! Tweakey words are never permuted or stepped. A table gives any power of an LFSR straight from
//! the original word, and one shuffle then does the work of every earlier permutation, of the
//! drifting layout and of the linear layer. No round key waits for another.

use super::layout::{self, KEYED_ROWS, MIXES, Mix, PERIOD};
use super::sbox::{INVERTED, decode, encode};
use super::vector::{ByteMap, Nibbles, Table, Vector, byte_map};
use crate::backend::{HalfTk1, spec};

/// The constants of eight consecutive rounds.
#[derive(Clone, Copy)]
pub(super) struct Octet {
    /// The same in every octet.
    pub(super) mixes: [Mix; PERIOD],
    /// Turns a tweakey word into its share of the round key.
    pub(super) gathers: [Table; PERIOD],
    pub(super) constants: [Table; PERIOD],
    /// The LFSR powers for each odd round and the even round after it.
    lfsr2: [ByteMap; PERIOD / 2],
    lfsr3: [ByteMap; PERIOD / 2],
    /// The share of [`HalfTk1::FORK`] in each even round.
    pub(super) forks: [Table; PERIOD / 2],
}

pub(super) static OCTETS: [Octet; spec::MAX_ROUNDS / PERIOD] = {
    let identity = byte_map!(|byte| byte);
    let mut octets = [Octet {
        mixes: MIXES,
        gathers: [Table::ZERO; PERIOD],
        constants: [Table::ZERO; PERIOD],
        lfsr2: [identity; PERIOD / 2],
        lfsr3: [identity; PERIOD / 2],
        forks: [Table::ZERO; PERIOD / 2],
    }; spec::MAX_ROUNDS / PERIOD];
    let (mut lfsr2, mut lfsr3) = (identity, identity);
    let mut round = 0;
    while round < spec::MAX_ROUNDS {
        let (octet, step) = (&mut octets[round / PERIOD], round % PERIOD);
        let gather = key_gather(round);
        octet.gathers[step] = gather;
        octet.constants[step] = constants(round);
        if round % 2 == 0 {
            let fork = HalfTk1::FORK.to_block();
            octet.forks[step / 2] = table!(|byte| encode(fork[gather.0[byte as usize] as usize]));
        } else {
            lfsr2 = byte_map!(|byte| encode(spec::lfsr2(decode(lfsr2.image(byte)))));
            lfsr3 = byte_map!(|byte| encode(spec::lfsr3(decode(lfsr3.image(byte)))));
            octet.lfsr2[step / 2] = lfsr2;
            octet.lfsr3[step / 2] = lfsr3;
        }
        round += 1;
    }
    octets
};

const fn key_gather(round: usize) -> Table {
    let sources = layout::source_cells(round, KEYED_ROWS);
    table!(|byte| match sources[byte as usize] {
        Some(cell) => spec::tweakey_cell(round, cell) as u8,
        None => Table::NONE,
    })
}

const fn constants(round: usize) -> Table {
    let cells = table!(|cell| INVERTED ^ encode(spec::round_constant(round, cell as usize)));
    layout::mix_constant(round, &cells)
}

/// The XOR of the tweakey words that are not in a stored schedule, as it changes with the rounds.
pub(super) struct Fresh<V> {
    tk1: V,
    tk2: Option<Nibbles<V>>,
    tk3: Option<Nibbles<V>>,
    sum: V,
}

impl<V: Vector> Fresh<V> {
    #[inline(always)]
    pub(super) fn new(tk1: V, tk2: Option<V>, tk3: Option<V>) -> Self {
        let mut fresh = Self {
            tk1,
            tk2: None,
            tk3: None,
            sum: tk1,
        };
        if let Some(tk2) = tk2 {
            fresh.tk2 = Some(Nibbles::of(tk2));
            fresh.sum = fresh.sum ^ tk2;
        }
        if let Some(tk3) = tk3 {
            fresh.tk3 = Some(Nibbles::of(tk3));
            fresh.sum = fresh.sum ^ tk3;
        }
        fresh
    }

    /// The next round key, when these words are the whole tweakey.
    #[inline(always)]
    pub(super) fn key<const STEP: usize>(&mut self, octet: &Octet) -> V {
        self.share::<STEP>(octet).xor_table(&octet.constants[STEP])
    }

    /// These words' share of the next round key. `STEP` is the round's place in `octet`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn share<const STEP: usize>(&mut self, octet: &Octet) -> V {
        if STEP % 2 == 1 {
            self.sum = self.tk1;
            if let Some(tk2) = self.tk2 {
                self.sum = self.sum ^ tk2.map(&octet.lfsr2[STEP / 2]);
            }
            if let Some(tk3) = self.tk3 {
                self.sum = self.sum ^ tk3.map(&octet.lfsr3[STEP / 2]);
            }
        }
        self.sum.gather(&octet.gathers[STEP])
    }
}
