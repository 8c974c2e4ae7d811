//! What the kernel of `on_words` calls. Each set of routines has its own form of round keys.

use super::rows::Rows;
use crate::backend::arch::Watermark;
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS, RoundKey};

pub(crate) trait Routines: Copy {
    /// The round keys of a tweakey of zeros.
    const CONSTANTS: &[RoundKey];

    /// Fills `keys` with those of `base` plus the shares of `tweakey`.
    fn expand(mark: Watermark<'_>, keys: &mut [RoundKey], tweakey: &[Rows; 3], base: &[RoundKey]);

    /// Changes `keys` as XORing `difference` into TK1 would.
    fn add_tk1<const ROUNDS: usize>(
        mark: Watermark<'_>,
        keys: &mut [RoundKey; ROUNDS],
        difference: HalfTk1,
    );

    /// To the cell form, or back.
    #[inline(always)]
    fn convert<const TO_CELLS: bool>(_keys: &mut [RoundKey]) {}

    fn encrypt(mark: Watermark<'_>, keys: &[RoundKey], block: &mut Rows);

    fn decrypt(mark: Watermark<'_>, keys: &[RoundKey], block: &mut Rows);

    /// Each block under its own keys.
    #[inline(always)]
    fn encrypt_two<const ROUNDS: usize>(
        mark: Watermark<'_>,
        [first, second]: [&[RoundKey; ROUNDS]; 2],
        blocks: &mut [Rows; 2],
    ) {
        Self::encrypt(mark, first, &mut blocks[0]);
        Self::encrypt(mark, second, &mut blocks[1]);
    }

    /// Encrypts under `keys`, and under them with [`HalfTk1::NEXT_DOMAIN`] added. It may leave that added.
    #[inline(always)]
    fn encrypt_two_domains(
        mark: Watermark<'_>,
        keys: &mut [RoundKey; PLUS_ROUNDS],
        blocks: &mut [Rows; 2],
    ) {
        Self::encrypt(mark, keys, &mut blocks[0]);
        Self::add_tk1(mark, keys, HalfTk1::NEXT_DOMAIN);
        Self::encrypt(mark, keys, &mut blocks[1]);
    }
}
