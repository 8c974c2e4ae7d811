//! The fixsliced routines in Rust.

use super::{one_block, schedule, two_blocks};
use crate::backend::arch::Watermark;
use crate::backend::skinny::chain::{routines::Routines, rows::Rows};
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS, RoundKey};

#[derive(Clone, Copy)]
pub(crate) struct Fixsliced;

impl Routines for Fixsliced {
    const CONSTANTS: &[RoundKey] = &schedule::CONSTANTS;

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
    fn convert<const TO_CELLS: bool>(keys: &mut [RoundKey]) {
        schedule::convert::<TO_CELLS>(keys);
    }

    #[inline(always)]
    fn encrypt(mark: Watermark<'_>, keys: &[RoundKey], block: &mut Rows) {
        one_block::encrypt(mark, keys, block);
    }

    #[inline(always)]
    fn decrypt(mark: Watermark<'_>, keys: &[RoundKey], block: &mut Rows) {
        one_block::decrypt(mark, keys, block);
    }

    #[inline(always)]
    fn encrypt_two<const ROUNDS: usize>(
        mark: Watermark<'_>,
        [first, second]: [&[RoundKey; ROUNDS]; 2],
        blocks: &mut [Rows; 2],
    ) {
        two_blocks::encrypt_two(mark, [first, second], blocks);
    }

    #[inline(always)]
    fn encrypt_two_domains(
        mark: Watermark<'_>,
        keys: &mut [RoundKey; PLUS_ROUNDS],
        blocks: &mut [Rows; 2],
    ) {
        let mut next = *keys;
        Self::add_tk1(mark, &mut next, HalfTk1::NEXT_DOMAIN);
        Self::encrypt_two(mark, [keys, &next], blocks);
    }
}
