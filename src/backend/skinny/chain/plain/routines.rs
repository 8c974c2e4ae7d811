//! The plain round with stored keys, in Rust: all of RV32's kernel, and how Cortex-M0 decrypts a block.

use super::round;
use crate::backend::arch::Watermark;
use crate::backend::skinny::chain::{cell_keys, routines::Routines, rows::Rows};
use crate::backend::skinny::kernel::{HalfTk1, RoundKey};

#[derive(Clone, Copy)]
pub(crate) struct Plain;

impl Routines for Plain {
    const CONSTANTS: &[RoundKey] = &cell_keys::CONSTANTS;

    #[inline(always)]
    fn expand(mark: Watermark<'_>, keys: &mut [RoundKey], tweakey: &[Rows; 3], base: &[RoundKey]) {
        cell_keys::expand_onto::<8>(mark, keys, tweakey, base);
    }

    #[inline(never)]
    fn add_tk1<const ROUNDS: usize>(
        mark: Watermark<'_>,
        keys: &mut [RoundKey; ROUNDS],
        difference: HalfTk1,
    ) {
        mark.note();
        cell_keys::add_tk1(keys, difference);
    }

    #[inline(never)]
    fn encrypt(mark: Watermark<'_>, keys: &[RoundKey], block: &mut Rows) {
        mark.note();
        // Given their number, LLVM would unroll the rounds at opt-level 3.
        round::crypt::<false>(core::hint::black_box(keys), block);
    }

    #[inline(never)]
    fn decrypt(mark: Watermark<'_>, keys: &[RoundKey], block: &mut Rows) {
        mark.note();
        round::crypt::<true>(core::hint::black_box(keys), block);
    }
}
