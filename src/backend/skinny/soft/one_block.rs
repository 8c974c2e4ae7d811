//! SKINNY-128 on one block in four words.

use super::layout;
use super::rows::Rows;
use super::schedule::RoundKey;
use super::slices::substitute;
pub(super) use super::slices::{Slices, slice, unslice};

#[inline(always)]
pub(super) fn add_key<const ROUND: usize>(
    [a, b, c, d]: Slices,
    key: RoundKey,
    row2_constant: u32,
) -> Slices {
    let keyed = const { layout::keyed_rows(ROUND) };
    let constant = row2_constant.rotate_left(const { layout::position(ROUND, 2) });
    [
        a ^ (key[0] & !keyed).rotate_right(4),
        b ^ (key[1] & !keyed).rotate_right(4),
        c ^ key[1] & keyed ^ constant,
        d ^ key[0] & keyed,
    ]
}

#[inline(always)]
fn round<const ROUND: usize>(state: Slices, key: RoundKey, row2_constant: u32) -> Slices {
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
pub(super) fn encrypt(keys: &[RoundKey], block: Rows) -> Rows {
    let mut state = slice(block);
    let mut row2_constant = 0b10u32;
    let mut keys = keys;
    while let Some((quad, rest)) = keys.split_first_chunk::<4>() {
        unroll!(ROUND in [0, 1, 2, 3] {
            state = round::<ROUND>(state, quad[ROUND], row2_constant);
        });
        row2_constant = row2_constant.rotate_left(16);
        keys = rest;
    }
    unslice(state)
}
