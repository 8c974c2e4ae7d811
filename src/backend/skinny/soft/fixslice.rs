//! The fixsliced kernel: which round keys are kept between calls.

use super::routines;
use super::rows::{OnRows, Rows};
use super::schedule::RoundKey;
use crate::backend::{HalfTk1, Kernel, PLUS_ROUNDS};
use crate::wipe::wipe;

#[derive(Clone, Copy)]
pub(crate) struct Fixslice;

/// Round keys that are wiped when dropped.
struct Keys<const ROUNDS: usize>([RoundKey; ROUNDS]);

impl<const ROUNDS: usize> Keys<ROUNDS> {
    const BLANK: Self = Self([[0; 2]; ROUNDS]);
}

impl<const ROUNDS: usize> Drop for Keys<ROUNDS> {
    fn drop(&mut self) {
        wipe(&mut self.0, [[0; 2]; ROUNDS]);
    }
}

/// One set of round keys, which a call with another TK2 overwrites, to spare firmware's stack.
pub(crate) struct Schedule<const ROUNDS: usize> {
    words: [Rows; 2],
    keys: Keys<ROUNDS>,
    /// The TK1 in `keys`, if they come from `words`.
    tk1: Option<HalfTk1>,
}

impl<const ROUNDS: usize> Schedule<ROUNDS> {
    fn keys_for(&mut self, tk1: HalfTk1) -> &[RoundKey; ROUNDS] {
        let [tk2, tk3] = self.words;
        match self.tk1.replace(tk1) {
            Some(old) => routines::add_tk1(&mut self.keys.0, HalfTk1(old.0 ^ tk1.0)),
            None => routines::expand(&mut self.keys.0, &[tk1.into(), tk2, tk3]),
        }
        &self.keys.0
    }
}

impl<const ROUNDS: usize> Drop for Schedule<ROUNDS> {
    fn drop(&mut self) {
        wipe(&mut self.words, [Rows::ZERO; 2]);
    }
}

impl OnRows for Fixslice {}

impl Kernel for Fixslice {
    type Schedule<const ROUNDS: usize> = Schedule<ROUNDS>;

    #[inline(always)]
    fn schedule<const ROUNDS: usize>(self, tk2: Rows, tk3: Rows) -> Schedule<ROUNDS> {
        Schedule {
            words: [tk2, tk3],
            keys: Keys::BLANK,
            tk1: None,
        }
    }

    fn encrypt<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<ROUNDS>,
        tk1: HalfTk1,
        block: Rows,
    ) -> Rows {
        routines::encrypt(schedule.keys_for(tk1), block)
    }

    fn encrypt_with_tk2<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<ROUNDS>,
        tk1: HalfTk1,
        tk2: Rows,
        block: Rows,
    ) -> Rows {
        schedule.tk1 = None;
        routines::expand(&mut schedule.keys.0, &[tk1.into(), tk2, schedule.words[1]]);
        routines::encrypt(&schedule.keys.0, block)
    }

    fn encrypt_both<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<ROUNDS>,
        tk1: [HalfTk1; 2],
        tk2: Rows,
        blocks: [Rows; 2],
    ) -> [Rows; 2] {
        let mut second = Keys::<ROUNDS>::BLANK;
        routines::expand(&mut second.0, &[tk1[1].into(), tk2, schedule.words[1]]);
        routines::encrypt_both([schedule.keys_for(tk1[0]), &second.0], blocks)
    }

    fn encrypt_twins(self, tweakey: [Rows; 3], blocks: [Rows; 2]) -> [Rows; 2] {
        let mut keys = Keys::<PLUS_ROUNDS>::BLANK;
        routines::expand(&mut keys.0, &tweakey);
        routines::encrypt_twins(&keys.0, blocks)
    }

    fn encrypt_fork(self, tk1: HalfTk1, tk3: Rows, block: Rows) -> [Rows; 2] {
        let mut keys = Keys::<PLUS_ROUNDS>::BLANK;
        routines::expand(&mut keys.0, &[tk1.into(), Rows::ZERO, tk3]);
        routines::encrypt_fork(&keys.0, block)
    }
}
