//! Fixsliced GIFT on plain integers, a word for each slice.
//!
//! With slice 3 at rest, what is left of PermBits is mostly a rotation within fields of a word.

use super::kernel::Kernel;
use super::sbox::{substitute, substitute_back};
use super::schedule::{RoundKey, addends, constants};
use super::slices::{from_words, slice, swap_within, unslice, words_of};
use super::spec::period;
use crate::backend::arch::{Block, Watermark};

/// Rotates each field of `WIDTH` bits left by `distance`, which is between 0 and `WIDTH`.
#[inline(always)]
fn rotate_fields<const WIDTH: u32>(word: u32, distance: u32) -> u32 {
    let staying = const { u32::MAX / ((1 << WIDTH) - 1) } * ((1 << (WIDTH - distance)) - 1);
    (word & staying) << distance | (word & !staying) >> (WIDTH - distance)
}

/// Moves slice 0, 1 or 2 as round `PHASE` of a cycle does. Moving slice 2 undoes what is done to
/// slice 0, and slice 1's move undoes itself.
#[cfg_attr(not(unoptimized), inline(always))]
fn moved<const BITS: usize, const PHASE: usize, const SLICE: u32>(word: u32) -> u32 {
    let (left, right) = (SLICE + 1, 3 - SLICE);
    match (BITS, PHASE) {
        (_, 0) => rotate_fields::<4>(word, right),
        (64, 1) => word.rotate_left(8 * right),
        (64, 2) => rotate_fields::<4>(word, left),
        (128, 1) => rotate_fields::<16>(word, 4 * right),
        (128, 2) => match SLICE {
            0 => swap_within(word, 0x0000_5555, 1).rotate_left(16),
            1 => rotate_fields::<2>(word, 1),
            _ => swap_within(word.rotate_left(16), 0x0000_5555, 1),
        },
        (128, 3) => rotate_fields::<8>(word, 2 * left),
        _ => word.rotate_left(8 * left),
    }
}

#[inline(always)]
fn xor(a: [u32; 4], b: [u32; 4]) -> [u32; 4] {
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]]
}

#[cfg_attr(not(unoptimized), inline(always))]
fn round<const BITS: usize, const PHASE: usize>(slices: [u32; 4], addends: [u32; 4]) -> [u32; 4] {
    let [s0, s1, s2, s3] = substitute(slices);
    let s0 = moved::<BITS, PHASE, 0>(s0);
    let s1 = moved::<BITS, PHASE, 1>(s1);
    let s2 = moved::<BITS, PHASE, 2>(s2);
    xor([s0, s1, s2, s3], addends)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn undo_round<const BITS: usize, const PHASE: usize>(
    slices: [u32; 4],
    addends: [u32; 4],
) -> [u32; 4] {
    let [s0, s1, s2, s3] = xor(slices, addends);
    let s0 = moved::<BITS, PHASE, 2>(s0);
    let s1 = moved::<BITS, PHASE, 1>(s1);
    let s2 = moved::<BITS, PHASE, 0>(s2);
    substitute_back([s0, s1, s2, s3])
}

#[cfg_attr(not(unoptimized), inline(always))]
fn crypt_slices<const BITS: usize, const DECRYPT: bool>(
    keys: &[RoundKey],
    mut slices: [u32; 4],
) -> [u32; 4] {
    let (period, constants) = (period(BITS), constants::<BITS>());
    slices[3] = !slices[3];
    for cycle in 0..constants.len() / period {
        let first = match DECRYPT {
            false => period * cycle,
            true => constants.len() - period * (cycle + 1),
        };
        macro_rules! rounds {
            ($round:ident, $order:tt) => {
                unroll!(PHASE in $order {
                    let index = first + PHASE;
                    if let (true, Some(key)) = (PHASE < period, keys.get(index)) {
                        slices = $round::<BITS, PHASE>(slices, addends::<BITS>(key, constants[index]));
                    }
                })
            };
        }
        if DECRYPT {
            rounds!(undo_round, [4, 3, 2, 1, 0]);
        } else {
            rounds!(round, [0, 1, 2, 3, 4]);
        }
    }
    slices[3] = !slices[3];
    slices
}

#[inline(never)]
pub(super) fn crypt_lane<const BITS: usize, const ROUNDS: usize, const DECRYPT: bool>(
    mark: Watermark<'_>,
    keys: &[RoundKey; ROUNDS],
    lane: &mut Block,
) {
    mark.note();
    let slices = slice::<u32, BITS>(words_of(u128::from_be_bytes(*lane)));
    let slices = crypt_slices::<BITS, DECRYPT>(keys, slices);
    *lane = from_words(unslice::<u32, BITS>(slices)).to_be_bytes();
}

/// GIFTb-128, whose block is its slices already.
#[derive(Clone, Copy)]
pub(super) struct Soft<'a>(pub(super) &'a [RoundKey; 40]);

impl Kernel for Soft<'_> {
    type State = u128;

    #[inline(always)]
    fn load(self, block: u128) -> u128 {
        block
    }

    #[inline(always)]
    fn store(self, state: u128) -> u128 {
        state
    }

    #[inline(always)]
    fn feedback(self, state: u128) -> u128 {
        state << 64 | u128::from(((state >> 64) as u64).rotate_left(1))
    }

    #[cfg(isa = "armv7m")]
    #[inline(always)]
    fn encrypt(self, state: &mut u128) {
        super::armv7m::encrypt(self.0, state);
    }

    /// Inlined, the rounds would share a small processor's registers with the mode.
    #[cfg(not(isa = "armv7m"))]
    #[inline(never)]
    fn encrypt(self, state: &mut u128) {
        use super::slices::{giftb_block, slices_of_giftb};
        *state = giftb_block(crypt_slices::<128, false>(self.0, slices_of_giftb(*state)));
    }
}
