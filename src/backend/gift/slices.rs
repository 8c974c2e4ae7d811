//! From a lane's cells to its four slices, and back.
//!
//! A slice of GIFT-128 has position `p` in bit `p`. One of GIFT-64 holds two blocks, whose nibbles
//! alternate, so that rotating the word rotates both.

use crate::backend::arch::{Word, block_of, rows_of};
use crate::backend::planes::swap_bits;

/// The 32-bit words of `value`, least significant first.
#[inline(always)]
pub(super) fn words_of(value: u128) -> [u32; 4] {
    rows_of(&value.to_le_bytes())
}

#[inline(always)]
pub(super) fn from_words(words: [u32; 4]) -> u128 {
    u128::from_le_bytes(block_of(words))
}

/// GIFTb-128 reads a big-endian block as its slices, with slice 0 on top.
#[cfg(not(isa = "armv7m"))]
#[inline(always)]
pub(super) fn slices_of_giftb(block: u128) -> [u32; 4] {
    let [s3, s2, s1, s0] = words_of(block);
    [s0, s1, s2, s3]
}

#[cfg(not(isa = "armv7m"))]
#[inline(always)]
pub(super) fn giftb_block([s0, s1, s2, s3]: [u32; 4]) -> u128 {
    from_words([s3, s2, s1, s0])
}

/// The position that a bit of a slice stands for, within its block.
pub(super) const fn position_of(bits: usize, bit: usize) -> usize {
    if bits == 64 {
        bit / 8 * 4 + bit % 4
    } else {
        bit
    }
}

/// Exchanges the bits under `mask` with those that are `distance` to their left.
///
/// The first form is shorter where shifts are free. On a Cortex-M0, LLVM would make a product of it,
/// and no secret may meet a multiplier.
#[inline(always)]
pub(super) fn swap_within(word: u32, mask: u32, distance: u32) -> u32 {
    if cfg!(isa = "armv7m") {
        let difference = (word >> distance ^ word) & mask;
        word ^ difference ^ difference << distance
    } else {
        word & !(mask | mask << distance) | (word & mask) << distance | word >> distance & mask
    }
}

/// Exchanges bit `SHIFT` of every bit's place in its word with the high bit of the word's number,
/// or else with the low one.
#[cfg_attr(not(unoptimized), inline(always))]
fn exchange<W: Word, const SHIFT: i32>([a, b, c, d]: [W; 4], high: bool) -> [W; 4] {
    let mask = const { u32::MAX / ((1 << SHIFT) + 1) };
    let (b, c) = if high { (c, b) } else { (b, c) };
    let ((a, b), (c, d)) = (
        swap_bits::<W, SHIFT>(a, b, mask),
        swap_bits::<W, SHIFT>(c, d, mask),
    );
    if high { [a, c, b, d] } else { [a, b, c, d] }
}

/// `words` are those of a big-endian lane, which has a cell in each nibble.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn slice<W: Word, const BITS: usize>(words: [W; 4]) -> [W; 4] {
    let words = exchange::<W, 8>(exchange::<W, 16>(words, BITS == 128), false);
    let words = exchange::<W, 2>(exchange::<W, 4>(words, true), false);
    let [s0, s2, s1, s3] = exchange::<W, 1>(words, true);
    [s0, s1, s2, s3]
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn unslice<W: Word, const BITS: usize>([s0, s1, s2, s3]: [W; 4]) -> [W; 4] {
    let words = exchange::<W, 1>([s0, s2, s1, s3], true);
    let words = exchange::<W, 4>(exchange::<W, 2>(words, false), true);
    exchange::<W, 16>(exchange::<W, 8>(words, false), BITS == 128)
}
