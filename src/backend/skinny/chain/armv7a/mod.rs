//! NEON on 32-bit Arm, through the assembly in asm/armv7a/chains.S.
#![allow(unsafe_code)]

mod tables;

use super::rows::{OnRows, Rows};
use super::{SoftKernel, cell_keys};
use crate::backend::arch::{Block, Integers, Watermark, armv7a};
use crate::backend::skinny::kernel::{
    BlockKernel, ChainKernel, Enter, HalfTk1, PLUS_ROUNDS, RoundKey,
};
use crate::backend::skinny::spec::MAX_ROUNDS;
use tables::{INVERSE_TABLES, InverseTables, TABLES, Tables};

type Routine = unsafe extern "C" fn(*mut Rows, *const Rows, &Tables, usize);

unsafe extern "C" {
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "one_block")]
    fn one_block(blocks: *mut Rows, tweakey: *const Rows, tables: &Tables, rounds: usize);
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "two_blocks")]
    fn two_blocks(blocks: *mut Rows, tweakey: *const Rows, tables: &Tables, rounds: usize);
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "two_tweakeys")]
    fn two_tweakeys(blocks: *mut Rows, tweakey: *const Rows, tables: &Tables, rounds: usize);
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "stored")]
    fn stored(
        block: &mut Block,
        tweak: &[Block; 2],
        tables: &Tables,
        rounds: usize,
        keys: *const RoundKey,
    );
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "stored_inverse")]
    fn stored_inverse(
        block: &mut Block,
        tweak: Option<&[Block; 2]>,
        tables: &InverseTables,
        rounds: usize,
        keys: *const RoundKey,
    );
}

/// The token proves NEON.
#[derive(Clone, Copy)]
pub(crate) struct NeonAssembly<'a>(armv7a::Neon, Watermark<'a>);

impl<'a> Enter<'a> for NeonAssembly<'a> {
    type Proof = armv7a::Neon;

    #[inline(always)]
    fn new(proof: armv7a::Neon, mark: Watermark<'a>) -> Self {
        Self(proof, mark)
    }
}

impl NeonAssembly<'_> {
    /// # Safety
    ///
    /// `routine` must take `BLOCKS` blocks and `WORDS` words of tweakey.
    #[inline(always)]
    unsafe fn call<const ROUNDS: usize, const BLOCKS: usize, const WORDS: usize>(
        self,
        routine: Routine,
        blocks: &mut [Rows; BLOCKS],
        tweakey: &[Rows; WORDS],
    ) {
        const { assert!(ROUNDS > 0 && ROUNDS % 2 == 0 && ROUNDS <= MAX_ROUNDS) };
        // SAFETY: `self` proves NEON. The routine keeps the calling convention, writes only to
        // `blocks`, and reads only those, `tweakey` and the tables of `ROUNDS` rounds. On this
        // little-endian target, `Rows` has the bytes of a block in order.
        unsafe { routine(blocks.as_mut_ptr(), tweakey.as_ptr(), &TABLES, ROUNDS) };
    }

    #[inline(always)]
    fn encrypt_one<const ROUNDS: usize>(self, tweakey: &[Rows; 3], block: &mut Rows) {
        // SAFETY: `one_block` takes one block and three words.
        unsafe { self.call::<ROUNDS, 1, 3>(one_block, core::array::from_mut(block), tweakey) }
    }

    #[inline(always)]
    fn encrypt_two_tweakeys<const ROUNDS: usize>(
        self,
        tk1: [HalfTk1; 2],
        tk2: [Rows; 2],
        tk3: Rows,
        blocks: &mut [Rows; 2],
    ) {
        let (Rows([a, b, ..]), Rows([c, d, ..])) = (tk1[0].into(), tk1[1].into());
        let words = &[tk2[0], tk3, tk2[1], Rows([a, b, c, d])];
        // SAFETY: `two_tweakeys` takes two blocks and four words.
        unsafe { self.call::<ROUNDS, 2, 4>(two_tweakeys, blocks, words) }
    }
}

impl OnRows for NeonAssembly<'_> {}

impl ChainKernel for NeonAssembly<'_> {
    /// The assembly expands TK2 and TK3 in registers.
    type Schedule<const ROUNDS: usize> = [Rows; 2];

    #[inline(always)]
    fn schedule<const ROUNDS: usize>(self, tk2: Rows, tk3: Rows) -> [Rows; 2] {
        [tk2, tk3]
    }

    #[inline(always)]
    fn encrypt<const ROUNDS: usize>(
        self,
        &mut [scheduled, tk3]: &mut [Rows; 2],
        tk1: HalfTk1,
        tk2: Option<Rows>,
        block: &mut Rows,
    ) {
        self.encrypt_one::<ROUNDS>(&[tk1.into(), tk2.unwrap_or(scheduled), tk3], block);
    }

    #[inline(always)]
    fn encrypt_two_chains<const ROUNDS: usize>(
        self,
        &mut [scheduled, tk3]: &mut [Rows; 2],
        tk1: [HalfTk1; 2],
        tk2: Rows,
        blocks: &mut [Rows; 2],
    ) {
        self.encrypt_two_tweakeys::<ROUNDS>(tk1, [scheduled, tk2], tk3, blocks)
    }

    #[inline(always)]
    fn encrypt_once(self, tweakey: &mut [Rows; 3], block: &mut Rows) {
        self.encrypt_one::<PLUS_ROUNDS>(tweakey, block)
    }

    #[inline(always)]
    fn encrypt_two_blocks(self, tweakey: &mut [Rows; 3], blocks: &mut [Rows; 2]) {
        // SAFETY: `two_blocks` takes two blocks and three words.
        unsafe { self.call::<PLUS_ROUNDS, 2, 3>(two_blocks, blocks, tweakey) }
    }

    #[inline(always)]
    fn encrypt_two_domains(self, tk1: HalfTk1, tk3: Rows, blocks: &mut [Rows; 2]) {
        let tk1 = [tk1, tk1.in_next_domain()];
        self.encrypt_two_tweakeys::<PLUS_ROUNDS>(tk1, [Rows::ZERO; 2], tk3, blocks)
    }
}

impl BlockKernel for NeonAssembly<'_> {
    #[inline(always)]
    fn expand<const BITS: usize, const ROUNDS: usize>(
        self,
        tweakey: &[Block; 3],
    ) -> [RoundKey; ROUNDS] {
        cell_keys::expand::<BITS, ROUNDS>(self.1, tweakey)
    }

    /// The assembly has only SKINNY-128, and leaves SKINNY-64 to the soft kernel.
    #[inline(always)]
    fn crypt<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[RoundKey],
        tweak: Option<&[Block; 2]>,
        block: &Block,
    ) -> Block {
        if BITS == 4 {
            return SoftKernel::new(Integers, self.1).crypt::<BITS, DECRYPT>(keys, tweak, block);
        }
        let (mut block, rounds, keys) = (*block, keys.len(), keys.as_ptr());
        assert!(rounds % 2 == 0 && (2..=MAX_ROUNDS).contains(&rounds));
        let no_tweak = &[[0; 16]; 2];
        // SAFETY: as in `call`; they also read one of `keys` for each round.
        unsafe {
            match DECRYPT {
                false => stored(&mut block, tweak.unwrap_or(no_tweak), &TABLES, rounds, keys),
                true => stored_inverse(&mut block, tweak, &INVERSE_TABLES, rounds, keys),
            }
        }
        block
    }
}
