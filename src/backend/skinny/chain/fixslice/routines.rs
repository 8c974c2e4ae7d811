//! The five routines of the fixsliced kernel. The defaults are those in Rust.

use super::{one_block, schedule, two_blocks};
use crate::backend::arch::Watermark;
use crate::backend::skinny::chain::rows::Rows;
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS, RoundKey};

pub(crate) trait Routines: Copy {
    /// Fills `keys` with those of `base` plus the shares of `tweakey`.
    #[inline(always)]
    fn expand(mark: Watermark<'_>, keys: &mut [RoundKey], tweakey: &[Rows; 3], base: &[RoundKey]) {
        schedule::expand(mark, keys, tweakey, base);
    }

    #[inline(always)]
    fn add_tk1<const ROUNDS: usize>(
        mark: Watermark<'_>,
        keys: &mut [RoundKey; ROUNDS],
        difference: HalfTk1,
    ) {
        schedule::add_tk1(mark, keys, difference);
    }

    #[inline(always)]
    fn encrypt(mark: Watermark<'_>, keys: &[RoundKey], block: &mut Rows) {
        one_block::encrypt(mark, keys, block);
    }

    /// Each block under its own keys.
    #[inline(always)]
    fn encrypt_two<const ROUNDS: usize>(
        mark: Watermark<'_>,
        [first, second]: [&[RoundKey; ROUNDS]; 2],
        blocks: &mut [Rows; 2],
    ) {
        two_blocks::encrypt_two(mark, [first, second], blocks);
    }

    /// Encrypts under `keys`, and under them with [`HalfTk1::NEXT_DOMAIN`] added.
    #[inline(always)]
    fn encrypt_two_domains(
        mark: Watermark<'_>,
        keys: &[RoundKey; PLUS_ROUNDS],
        blocks: &mut [Rows; 2],
    ) {
        let mut next = *keys;
        Self::add_tk1(mark, &mut next, HalfTk1::NEXT_DOMAIN);
        Self::encrypt_two(mark, [keys, &next], blocks);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Routines for Portable {}
