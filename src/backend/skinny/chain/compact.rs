//! The kernel of `--cfg skinny_romulus_compact`: one round in a loop, and no stored round keys.
//!
//! The round is that of `plain`. The LFSRs step the tweakey in place, and if it is needed again they finish
//! their cycle, which restores it. So no working copy takes up stack.

use super::plain::round::{self, inverted};
use super::rows::{OnRows, Rows, lfsr};
use super::{cell_keys, nibbles};
use crate::backend::arch::{Block, Integers, Watermark};
use crate::backend::skinny::kernel::{
    BlockKernel, ChainKernel, Enter, HalfTk1, PLUS_ROUNDS, RoundKey,
};
use crate::backend::skinny::spec;

/// The rounds after which the LFSRs, which step each half every other round, repeat.
const LFSR_PERIOD: usize = 60;

/// TK1, TK2 and TK3.
type Tweakey = [Rows; 3];

/// Leaves the tweakey stepped. Its parts are not inlined, so that they share their stack.
#[inline(never)]
fn encrypt(mark: Watermark<'_>, tweakey: &mut Tweakey, rounds: usize, block: &mut Rows) {
    mark.note();
    let mut constant = 0;
    *block = inverted(*block);
    for round in 0..rounds {
        constant = spec::next_constant(constant);
        substitute(block);
        let (first, second) = round_key(tweakey, round, constant.into());
        add_key_and_mix(block, first, second);
        step(tweakey, round + 1);
    }
    *block = inverted(*block);
}

/// Puts back what [`encrypt`] was given.
#[inline(never)]
fn restore(tweakey: &mut Tweakey, rounds: usize) {
    (rounds..LFSR_PERIOD).for_each(|round| step(tweakey, round + 1));
}

/// Cortex-M0 loads byte by byte, and in a larger function would spill each byte to a word of the stack.
#[inline(never)]
fn load_into(word: &mut Rows, block: &Block) {
    *word = Rows::load(block);
}

/// The first two rows. A pair travels in registers, where an array would take stack.
#[inline(never)]
fn round_key(tweakey: &Tweakey, round: usize, constant: u32) -> (u32, u32) {
    let ([Rows(tk1), Rows(tk2), Rows(tk3)], row) = (tweakey, round % 2 * 2);
    let half = [
        tk1[row] ^ tk2[row] ^ tk3[row],
        tk1[row + 1] ^ tk2[row + 1] ^ tk3[row + 1],
    ];
    let [first, second] = cell_keys::permuted(half, round);
    (first ^ constant & 0x0f, second ^ constant >> 4)
}

/// Steps the half that `round` uses.
#[inline(never)]
fn step(tweakey: &mut Tweakey, round: usize) {
    for row in 0..2 {
        let row = round % 2 * 2 + row;
        tweakey[1].0[row] = lfsr::<8, 1>(tweakey[1].0[row]);
        tweakey[2].0[row] = lfsr::<8, 2>(tweakey[2].0[row]);
    }
}

#[inline(never)]
fn substitute(block: &mut Rows) {
    *block = round::substitute(*block);
}

#[inline(never)]
fn add_key_and_mix(block: &mut Rows, first: u32, second: u32) {
    *block = round::add_key_and_mix(*block, [first, second]);
}

#[derive(Clone, Copy)]
pub(crate) struct Compact<'a>(Watermark<'a>);

impl<'a> Enter<'a> for Compact<'a> {
    type Proof = Integers;

    #[inline(always)]
    fn new(_: Integers, mark: Watermark<'a>) -> Self {
        Self(mark)
    }
}

impl OnRows for Compact<'_> {}

impl ChainKernel for Compact<'_> {
    type Schedule<const ROUNDS: usize> = Tweakey;

    #[inline(always)]
    fn schedule<const ROUNDS: usize>(self, tk2: Rows, tk3: Rows) -> Tweakey {
        [Rows::ZERO, tk2, tk3]
    }

    #[inline(always)]
    fn encrypt<const ROUNDS: usize>(
        self,
        tweakey: &mut Tweakey,
        tk1: HalfTk1,
        tk2: Option<Rows>,
        block: &mut Rows,
    ) {
        tweakey[0] = tk1.into();
        let scheduled = tk2.map(|tk2| core::mem::replace(&mut tweakey[1], tk2));
        encrypt(self.0, tweakey, ROUNDS, block);
        restore(tweakey, ROUNDS);
        if let Some(scheduled) = scheduled {
            tweakey[1] = scheduled;
        }
    }

    #[inline(always)]
    fn encrypt_unscheduled<const ROUNDS: usize>(
        self,
        scheduled: [&Block; 2],
        tk1: HalfTk1,
        tk2: Option<Rows>,
        block: &mut Rows,
    ) {
        let tweakey = &mut [tk1.into(), tk2.unwrap_or(Rows::ZERO), Rows::ZERO];
        if tk2.is_none() {
            load_into(&mut tweakey[1], scheduled[0]);
        }
        load_into(&mut tweakey[2], scheduled[1]);
        encrypt(self.0, tweakey, ROUNDS, block);
    }

    #[inline(always)]
    fn encrypt_once(self, tweakey: &mut Tweakey, block: &mut Rows) {
        encrypt(self.0, tweakey, PLUS_ROUNDS, block);
        restore(tweakey, PLUS_ROUNDS);
    }

    #[inline(always)]
    fn encrypt_two_domains(self, tk1: HalfTk1, tk3: Rows, [first, second]: &mut [Rows; 2]) {
        let tweakey = &mut self.schedule::<PLUS_ROUNDS>(Rows::ZERO, tk3);
        self.encrypt::<PLUS_ROUNDS>(tweakey, tk1, None, first);
        self.encrypt::<PLUS_ROUNDS>(tweakey, tk1.in_next_domain(), None, second);
    }
}

impl BlockKernel for Compact<'_> {
    #[inline(always)]
    fn expand<const BITS: usize, const ROUNDS: usize>(
        self,
        tweakey: &[Block; 3],
    ) -> [RoundKey; ROUNDS] {
        cell_keys::expand::<BITS, ROUNDS>(self.0, tweakey)
    }

    #[inline(always)]
    fn crypt<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[RoundKey],
        tweak: Option<&[Block; 2]>,
        block: &Block,
    ) -> Block {
        cell_keys::with_tweak::<BITS>(self.0, keys, tweak, |keys| match BITS {
            4 => nibbles::crypt::<DECRYPT>(keys, block),
            _ => {
                let rows = &mut Rows::load(block);
                round::crypt::<DECRYPT>(keys, rows);
                rows.store()
            }
        })
    }
}
