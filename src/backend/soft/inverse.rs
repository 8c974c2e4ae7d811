//! [`super::one_block`] run backwards.

use super::layout::{EVEN, add_row};
use super::one_block::{Slices, add_key, slice, unslice};
use super::rows::Rows;
use super::schedule::RoundKey;

const ODD: u32 = !EVEN;

#[inline(always)]
fn unsubstitute([swapped, mut a, mut b, mut c]: Slices) -> Slices {
    let not_y5 = EVEN & !(swapped >> 1);
    let mut d = (swapped << 1 | EVEN) & !not_y5;
    let not_y7 = ODD & !a;
    c ^= (ODD & !(b | c)) >> 1; // x2
    b ^= not_y7 & !(b << 1); // x7
    d ^= not_y7 & !(a << 1); // x3
    a ^= (not_y5 & !a) << 1; // x5
    c ^= not_y5 << 1 & !d; // x1
    let not_x2 = EVEN & !c;
    d ^= not_x2 & !(d >> 1); // x0
    b ^= not_x2 & !(c >> 1); // x6
    a ^= EVEN & !(b | b >> 1); // x4
    [a, b, c, d]
}

#[inline(always)]
fn unmix<const ROUND: usize>(word: u32) -> u32 {
    add_row::<ROUND, 2, 1>(add_row::<ROUND, 0, 2>(add_row::<ROUND, 2, 3>(word)))
}

#[inline(never)]
pub(super) fn decrypt(mut keys: &[RoundKey], block: Rows) -> Rows {
    let mut state = slice(block);
    let mut row2_constant = 0b10u32;
    while let Some((rest, quad)) = keys.split_last_chunk::<4>() {
        row2_constant = row2_constant.rotate_left(16);
        unroll!(ROUND in [3, 2, 1, 0] {
            let unmixed = [
                unmix::<ROUND>(state[0]),
                unmix::<ROUND>(state[1]),
                unmix::<ROUND>(state[2]),
                unmix::<ROUND>(state[3]),
            ];
            state = unsubstitute(add_key::<ROUND>(unmixed, quad[ROUND], row2_constant));
        });
        keys = rest;
    }
    unslice(state)
}
