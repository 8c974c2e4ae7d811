//! The kernel on 32-bit words: which round keys are kept between calls. Its routines are those of
//! `fixslice` or of `plain`.

use super::routines::Routines;
use super::rows::{OnRows, Rows};
use super::{cell_keys, nibbles};
use crate::backend::arch::{Block, Integers, Watermark};
use crate::backend::skinny::kernel::{
    BlockKernel, ChainKernel, Enter, HalfTk1, PLUS_ROUNDS, RoundKey,
};
use crate::backend::skinny::spec::MAX_ROUNDS;
use core::marker::PhantomData;

#[derive(Clone, Copy)]
pub(crate) struct WordKernel<'a, R>(Watermark<'a>, PhantomData<R>);

/// One set of round keys, which a call with another TK2 overwrites, to spare firmware's stack.
pub(crate) struct Schedule<const ROUNDS: usize> {
    tk2: Rows,
    tk3: Rows,
    keys: [RoundKey; ROUNDS],
    /// The TK1 in `keys`, if they hold the scheduled TK2.
    tk1: Option<HalfTk1>,
}

impl<'a, R: Routines> Enter<'a> for WordKernel<'a, R> {
    type Proof = Integers;

    #[inline(always)]
    fn new(_: Integers, mark: Watermark<'a>) -> Self {
        Self(mark, PhantomData)
    }
}

impl<R: Routines> WordKernel<'_, R> {
    /// The schedule is linear, so a new TK1 costs only the share of its difference from the last.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn update<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<ROUNDS>,
        tk1: HalfTk1,
        tk2: Option<Rows>,
    ) {
        let keys = &mut schedule.keys;
        match (schedule.tk1, tk2) {
            (Some(last), None) => R::add_tk1(self.0, keys, HalfTk1(last.0 ^ tk1.0)),
            _ => {
                let tweakey = &[tk1.into(), tk2.unwrap_or(schedule.tk2), schedule.tk3];
                R::expand(self.0, keys, tweakey, R::CONSTANTS);
            }
        }
        schedule.tk1 = if tk2.is_none() { Some(tk1) } else { None };
    }

    /// Runs `work` on the round keys of `tweakey`, in a frame that the other calls do not pay for.
    #[inline(always)]
    fn with_keys(self, tweakey: &[Rows; 3], work: impl FnOnce(&mut [RoundKey; PLUS_ROUNDS])) {
        self.0.outline(move || {
            let mut keys = [[0; 2]; PLUS_ROUNDS];
            R::expand(self.0, &mut keys, tweakey, R::CONSTANTS);
            work(&mut keys);
        });
    }

    #[inline(always)]
    fn crypt_rows<const DECRYPT: bool>(self, keys: &[RoundKey], block: &Block) -> Block {
        let mut rows = Rows::load(block);
        match DECRYPT {
            false => R::encrypt(self.0, keys, &mut rows),
            true => R::decrypt(self.0, keys, &mut rows),
        }
        rows.store()
    }
}

impl<R: Routines> OnRows for WordKernel<'_, R> {}

impl<R: Routines> ChainKernel for WordKernel<'_, R> {
    type Schedule<const ROUNDS: usize> = Schedule<ROUNDS>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn schedule<const ROUNDS: usize>(self, tk2: Rows, tk3: Rows) -> Schedule<ROUNDS> {
        Schedule {
            tk2,
            tk3,
            keys: [[0; 2]; ROUNDS],
            tk1: None,
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<ROUNDS>,
        tk1: HalfTk1,
        tk2: Option<Rows>,
        block: &mut Rows,
    ) {
        self.update(schedule, tk1, tk2);
        R::encrypt(self.0, &schedule.keys, block);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt_two_chains<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<ROUNDS>,
        tk1: [HalfTk1; 2],
        tk2: Rows,
        blocks: &mut [Rows; 2],
    ) {
        let mut second = [[0; 2]; ROUNDS];
        let tweakey = &[tk1[1].into(), tk2, schedule.tk3];
        R::expand(self.0, &mut second, tweakey, R::CONSTANTS);
        self.update(schedule, tk1[0], None);
        R::encrypt_two(self.0, [&schedule.keys, &second], blocks)
    }

    #[inline(always)]
    fn encrypt_once(self, tweakey: &mut [Rows; 3], block: &mut Rows) {
        self.with_keys(tweakey, move |keys| R::encrypt(self.0, keys, block))
    }

    #[inline(always)]
    fn encrypt_two_blocks(self, tweakey: &mut [Rows; 3], blocks: &mut [Rows; 2]) {
        self.with_keys(tweakey, move |keys| {
            R::encrypt_two(self.0, [keys, keys], blocks)
        })
    }

    #[inline(always)]
    fn encrypt_two_domains(self, tk1: HalfTk1, tk3: Rows, blocks: &mut [Rows; 2]) {
        self.with_keys(&[tk1.into(), Rows::ZERO, tk3], move |keys| {
            R::encrypt_two_domains(self.0, keys, blocks)
        })
    }
}

impl<R: Routines> BlockKernel for WordKernel<'_, R> {
    #[inline(always)]
    fn expand<const BITS: usize, const ROUNDS: usize>(
        self,
        tweakey: &[Block; 3],
    ) -> [RoundKey; ROUNDS] {
        if BITS == 4 {
            return cell_keys::expand::<4, ROUNDS>(self.0, tweakey);
        }
        let (mut keys, [tk1, tk2, tk3]) = ([[0; 2]; ROUNDS], tweakey);
        let tweakey = &[Rows::load(tk1), Rows::load(tk2), Rows::load(tk3)];
        R::expand(self.0, &mut keys, tweakey, R::CONSTANTS);
        keys
    }

    #[inline(always)]
    fn convert<const BITS: usize, const TO_CELLS: bool>(self, keys: &mut [RoundKey]) {
        if BITS == 8 {
            R::convert::<TO_CELLS>(keys);
        }
    }

    #[inline(always)]
    fn crypt<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[RoundKey],
        tweak: Option<&[Block; 2]>,
        block: &Block,
    ) -> Block {
        match tweak {
            _ if BITS == 4 => cell_keys::with_tweak::<4>(self.0, keys, tweak, |keys| {
                nibbles::crypt::<DECRYPT>(keys, block)
            }),
            None => self.crypt_rows::<DECRYPT>(keys, block),
            Some([tk1, tk2]) => self.0.outline(|| {
                let mut buffer = [[0; 2]; MAX_ROUNDS];
                let tweaked = &mut buffer[..keys.len().min(MAX_ROUNDS)];
                let tweak = &[Rows::load(tk1), Rows::load(tk2), Rows::ZERO];
                R::expand(self.0, tweaked, tweak, keys);
                self.crypt_rows::<DECRYPT>(tweaked, block)
            }),
        }
    }
}
