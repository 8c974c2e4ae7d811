//! The kernel of `--cfg skinny_romulus_compact`: one round in a loop, and no stored round keys.
//!
//! The tweakey is never permuted; each round picks its cells through a table. The LFSRs step it in
//! place and then finish their cycle, which restores it. So no working copy takes up stack.

use super::rows::{OnRows, Rows, lfsr2, lfsr3, mix, unmix};
use super::slices::{slice, substitute, unslice, unsubstitute};
use crate::backend::{Block, HalfTk1, Kernel, PLUS_ROUNDS, block_kernel::KeyPair, spec};
use crate::wipe::wipe;
use core::mem;

/// The rounds after which the LFSRs, which step each half every other round, repeat.
const LFSR_PERIOD: usize = 60;

/// For each round until the permutation repeats, the tweakey cells it uses, a nibble each.
static SOURCES: [u32; 16] = {
    let mut sources = [0; 16];
    let mut index = 0;
    while index < 16 * 8 {
        let (round, cell) = (index / 8, index % 8);
        sources[round] |= (spec::tweakey_cell(round, cell) as u32) << (4 * cell);
        index += 1;
    }
    sources
};

/// TK1, TK2 and TK3, wiped when dropped.
pub(crate) struct Tweakey([Rows; 3]);

impl Tweakey {
    /// Leaves the tweakey as it was. Its steps are not inlined, so that they share their stack.
    #[inline(never)]
    fn encrypt(&mut self, rounds: usize, block: &mut Rows) {
        let mut constant = 0;
        for round in 0..LFSR_PERIOD {
            if round < rounds {
                constant = next_constant(constant);
                substitute_cells(block);
                self.add_round_key_and_mix(block, round, constant);
            }
            self.step(round + 1);
        }
    }

    #[inline(never)]
    fn add_round_key_and_mix(&self, block: &mut Rows, round: usize, constant: u32) {
        let rows = &mut block.0;
        let [Rows(tk1), Rows(tk2), Rows(tk3)] = &self.0;
        let mut sources = SOURCES[round % 16];
        for cell in 0..8 {
            let (row, column) = ((sources / 4 % 4) as usize, sources % 4);
            let key = (tk1[row] ^ tk2[row] ^ tk3[row]) >> (8 * column) & 0xff;
            rows[cell / 4] ^= key << (8 * (cell % 4));
            sources >>= 4;
        }
        rows[0] ^= constant & 0x0f;
        rows[1] ^= constant >> 4;
        rows[2] ^= 0x02;
        *block = mix(*block);
    }

    /// Steps the half that `round` uses.
    #[inline(never)]
    fn step(&mut self, round: usize) {
        for row in 0..2 {
            let row = round % 2 * 2 + row;
            self.0[1].0[row] = lfsr2(self.0[1].0[row]);
            self.0[2].0[row] = lfsr3(self.0[2].0[row]);
        }
    }
}

impl Drop for Tweakey {
    fn drop(&mut self) {
        wipe(&mut self.0, [Rows::ZERO; 3]);
    }
}

#[inline(never)]
fn substitute_cells(block: &mut Rows) {
    *block = unslice(substitute(slice(*block)));
}

#[inline(always)]
fn next_constant(x: u32) -> u32 {
    x << 1 & 0x3f | !(x >> 5 ^ x >> 4) & 1
}

/// SKINNY-128 encryption, of at most 60 rounds. A tweakey word that the variant lacks is zero.
#[inline(always)]
fn encrypt(rounds: usize, tweakey: [Rows; 3], mut block: Rows) -> Rows {
    Tweakey(tweakey).encrypt(rounds, &mut block);
    block
}

/// SKINNY-128 for the block ciphers, which store their round keys in every build.
pub(super) fn skinny<const DECRYPT: bool>(keys: &[KeyPair], block: &Block) -> Block {
    let mut state = Rows::load(block);
    let rounds = 2 * keys.len();
    for step in 0..rounds {
        let round = if DECRYPT { rounds - 1 - step } else { step };
        let Rows(pair) = keys.get(round / 2).map_or(Rows::ZERO, Rows::load);
        let key = Rows([pair[round % 2 * 2], pair[round % 2 * 2 + 1], 0x02, 0]);
        if DECRYPT {
            state = unslice(unsubstitute(slice(unmix(state) ^ key)));
        } else {
            substitute_cells(&mut state);
            state = mix(state ^ key);
        }
    }
    state.store()
}

#[derive(Clone, Copy)]
pub(crate) struct Compact;

impl OnRows for Compact {}

impl Kernel for Compact {
    type Schedule<const ROUNDS: usize> = Tweakey;

    #[inline(always)]
    fn schedule<const ROUNDS: usize>(self, tk2: Rows, tk3: Rows) -> Tweakey {
        Tweakey([Rows::ZERO, tk2, tk3])
    }

    #[inline(always)]
    fn encrypt<const ROUNDS: usize>(
        self,
        tweakey: &mut Tweakey,
        tk1: HalfTk1,
        mut block: Rows,
    ) -> Rows {
        tweakey.0[0] = tk1.into();
        tweakey.encrypt(ROUNDS, &mut block);
        block
    }

    #[inline(always)]
    fn encrypt_with_tk2<const ROUNDS: usize>(
        self,
        tweakey: &mut Tweakey,
        tk1: HalfTk1,
        tk2: Rows,
        block: Rows,
    ) -> Rows {
        let scheduled = mem::replace(&mut tweakey.0[1], tk2);
        let block = self.encrypt::<ROUNDS>(tweakey, tk1, block);
        tweakey.0[1] = scheduled;
        block
    }

    #[inline(always)]
    fn encrypt_both<const ROUNDS: usize>(
        self,
        tweakey: &mut Tweakey,
        tk1: [HalfTk1; 2],
        tk2: Rows,
        blocks: [Rows; 2],
    ) -> [Rows; 2] {
        [
            self.encrypt::<ROUNDS>(tweakey, tk1[0], blocks[0]),
            self.encrypt_with_tk2::<ROUNDS>(tweakey, tk1[1], tk2, blocks[1]),
        ]
    }

    #[inline(always)]
    fn encrypt_twins(self, tweakey: [Rows; 3], [first, second]: [Rows; 2]) -> [Rows; 2] {
        [
            encrypt(PLUS_ROUNDS, tweakey, first),
            encrypt(PLUS_ROUNDS, tweakey, second),
        ]
    }

    #[inline(always)]
    fn encrypt_fork(self, tk1: HalfTk1, tk3: Rows, block: Rows) -> [Rows; 2] {
        let tweakey = &mut self.schedule::<PLUS_ROUNDS>(Rows::ZERO, tk3);
        let forked = HalfTk1(tk1.0 ^ HalfTk1::FORK.0);
        [
            self.encrypt::<PLUS_ROUNDS>(tweakey, tk1, block),
            self.encrypt::<PLUS_ROUNDS>(tweakey, forked, block),
        ]
    }
}
