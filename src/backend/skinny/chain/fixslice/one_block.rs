//! SKINNY-128 on one block in four words.

use super::bit_pairs::{BitPairs, slice, substitute, unslice, unsubstitute};
use super::layout::{self, unmix};
use crate::backend::arch::Watermark;
use crate::backend::skinny::chain::rows::Rows;
use crate::backend::skinny::kernel::RoundKey;

#[cfg_attr(not(unoptimized), inline(always))]
fn add_key<const ROUND: usize>(
    [a, b, c, d]: BitPairs,
    key: RoundKey,
    row2_constant: u32,
) -> BitPairs {
    let keyed = const { layout::keyed_rows(ROUND) };
    let constant = row2_constant.rotate_left(const { layout::position(ROUND, 2) });
    [
        a ^ (key[0] & !keyed).rotate_right(4),
        b ^ (key[1] & !keyed).rotate_right(4),
        c ^ key[1] & keyed ^ constant,
        d ^ key[0] & keyed,
    ]
}

#[cfg_attr(not(unoptimized), inline(always))]
fn round<const ROUND: usize>(state: BitPairs, key: RoundKey, row2_constant: u32) -> BitPairs {
    let [a, b, c, d] = add_key::<ROUND>(substitute(state), key, row2_constant);
    [
        layout::mix::<ROUND>(a),
        layout::mix::<ROUND>(b),
        layout::mix::<ROUND>(c),
        layout::mix::<ROUND>(d),
    ]
}

/// `keys` has one entry for each round, and a multiple of eight.
#[inline(never)]
pub(super) fn encrypt(mark: Watermark<'_>, mut keys: &[RoundKey], block: &mut Rows) {
    mark.note();
    let mut state = slice(*block);
    // The code repeats after four rounds, which leave the cells half a word from where they began.
    let mut row2_constant = 0b10u32;
    while let Some((quad, rest)) = keys.split_first_chunk::<4>() {
        unroll!(ROUND in [0, 1, 2, 3] {
            state = round::<ROUND>(state, quad[ROUND], row2_constant);
        });
        row2_constant = row2_constant.rotate_left(16);
        keys = rest;
    }
    *block = unslice(state);
}

#[inline(never)]
pub(super) fn decrypt(mark: Watermark<'_>, mut keys: &[RoundKey], block: &mut Rows) {
    mark.note();
    let mut state = slice(*block);
    let mut row2_constant = 0b10u32;
    while let Some((rest, quad)) = keys.split_last_chunk::<4>() {
        row2_constant = row2_constant.rotate_left(16);
        unroll!(ROUND in [3, 2, 1, 0] {
            unroll!(WORD in [0, 1, 2, 3] {
                state[WORD] = unmix::<ROUND>(state[WORD]);
            });
            state = unsubstitute(add_key::<ROUND>(state, quad[ROUND], row2_constant));
        });
        keys = rest;
    }
    *block = unslice(state);
}
