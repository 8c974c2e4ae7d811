//! NEON on 32-bit Arm, through the assembly in asm/armv7a_neon.S.
#![allow(unsafe_code)]

mod tables;

use super::block_kernel::{BlockKernel, KeyPair};
use super::soft::{self, OnRows, Rows};
use super::spec::MAX_ROUNDS;
use super::{Block, HalfTk1, Job, Kernel, PLUS_ROUNDS};
use crate::wipe::wipe;
use core::ffi::c_ulong;
use tables::{TABLES, Tables};

type Routine = unsafe extern "C" fn(*mut Rows, *const Rows, &Tables, usize);

unsafe extern "C" {
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "one")]
    fn one(blocks: *mut Rows, tweakey: *const Rows, tables: &Tables, rounds: usize);
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "twins")]
    fn twins(blocks: *mut Rows, tweakey: *const Rows, tables: &Tables, rounds: usize);
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "pair")]
    fn pair(blocks: *mut Rows, tweakey: *const Rows, tables: &Tables, rounds: usize);
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "stored")]
    fn stored(
        block: &mut Block,
        tweak: &[Block; 2],
        tables: &Tables,
        rounds: usize,
        keys: *const KeyPair,
    );

    // SAFETY: the C library of Linux and Android has it, and it accepts any argument.
    safe fn getauxval(kind: c_ulong) -> c_ulong;
}

/// Proof that this CPU has NEON, and the kernel that uses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Neon(());

impl Neon {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        const AT_HWCAP: c_ulong = 16;
        const HWCAP_NEON: c_ulong = 1 << 12;
        (getauxval(AT_HWCAP) & HWCAP_NEON != 0).then_some(Self(()))
    }

    #[inline(never)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }

    /// # Safety
    ///
    /// `routine` must take `BLOCKS` blocks and `WORDS` words of tweakey.
    #[inline(always)]
    unsafe fn call<const ROUNDS: usize, const BLOCKS: usize, const WORDS: usize>(
        self,
        routine: Routine,
        mut blocks: [Rows; BLOCKS],
        mut tweakey: [Rows; WORDS],
    ) -> [Rows; BLOCKS] {
        const { assert!(ROUNDS > 0 && ROUNDS % 2 == 0 && ROUNDS <= MAX_ROUNDS) };
        // SAFETY: `self` proves NEON. The routine keeps the calling convention, writes only to
        // `blocks`, and reads only those, `tweakey` and the tables of `ROUNDS` rounds. On this
        // little-endian target, `Rows` has the bytes of a block in order.
        unsafe { routine(blocks.as_mut_ptr(), tweakey.as_ptr(), &TABLES, ROUNDS) };
        wipe(&mut tweakey, [Rows::ZERO; WORDS]);
        blocks
    }

    #[inline(always)]
    fn encrypt_one<const ROUNDS: usize>(self, tweakey: [Rows; 3], block: Rows) -> Rows {
        // SAFETY: `one` takes one block and three words.
        unsafe { self.call::<ROUNDS, 1, 3>(one, [block], tweakey)[0] }
    }

    #[inline(always)]
    fn encrypt_pair<const ROUNDS: usize>(
        self,
        tk1: [HalfTk1; 2],
        tk2: [Rows; 2],
        tk3: Rows,
        blocks: [Rows; 2],
    ) -> [Rows; 2] {
        let (Rows([a, b, ..]), Rows([c, d, ..])) = (tk1[0].into(), tk1[1].into());
        // SAFETY: `pair` takes two blocks and four words.
        unsafe {
            self.call::<ROUNDS, 2, 4>(pair, blocks, [tk2[0], tk3, tk2[1], Rows([a, b, c, d])])
        }
    }
}

/// TK2 and TK3. The assembly expands them in registers.
pub(super) struct Schedule([Rows; 2]);

impl Drop for Schedule {
    fn drop(&mut self) {
        wipe(&mut self.0, [Rows::ZERO; 2]);
    }
}

impl OnRows for Neon {}

impl Kernel for Neon {
    type Schedule<const ROUNDS: usize> = Schedule;

    #[inline(always)]
    fn schedule<const ROUNDS: usize>(self, tk2: Rows, tk3: Rows) -> Schedule {
        Schedule([tk2, tk3])
    }

    #[inline(always)]
    fn encrypt<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule,
        tk1: HalfTk1,
        block: Rows,
    ) -> Rows {
        self.encrypt_with_tk2::<ROUNDS>(schedule, tk1, schedule.0[0], block)
    }

    #[inline(always)]
    fn encrypt_with_tk2<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule,
        tk1: HalfTk1,
        tk2: Rows,
        block: Rows,
    ) -> Rows {
        self.encrypt_one::<ROUNDS>([tk1.into(), tk2, schedule.0[1]], block)
    }

    #[inline(always)]
    fn encrypt_both<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule,
        tk1: [HalfTk1; 2],
        tk2: Rows,
        blocks: [Rows; 2],
    ) -> [Rows; 2] {
        self.encrypt_pair::<ROUNDS>(tk1, [schedule.0[0], tk2], schedule.0[1], blocks)
    }

    #[inline(always)]
    fn encrypt_twins(self, tweakey: [Rows; 3], blocks: [Rows; 2]) -> [Rows; 2] {
        // SAFETY: `twins` takes two blocks and three words.
        unsafe { self.call::<PLUS_ROUNDS, 2, 3>(twins, blocks, tweakey) }
    }

    #[inline(always)]
    fn encrypt_fork(self, tk1: HalfTk1, tk3: Rows, block: Rows) -> [Rows; 2] {
        let tk1 = [tk1, HalfTk1(tk1.0 ^ HalfTk1::FORK.0)];
        self.encrypt_pair::<PLUS_ROUNDS>(tk1, [Rows::ZERO; 2], tk3, [block; 2])
    }
}

impl BlockKernel for Neon {
    #[inline(always)]
    fn skinny<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[KeyPair],
        tweak: Option<&[Block; 2]>,
        block: &Block,
    ) -> Block {
        let rounds = 2 * keys.len();
        if BITS != 8 || DECRYPT || !(2..=MAX_ROUNDS).contains(&rounds) {
            return soft::family::skinny::<BITS, DECRYPT>(keys, tweak, block);
        }
        let (mut block, tweak) = (*block, tweak.unwrap_or(&[[0; 16]; 2]));
        // SAFETY: as in `call`; it also reads eight bytes of `keys` for each round.
        unsafe { stored(&mut block, tweak, &TABLES, rounds, keys.as_ptr()) };
        block
    }
}
