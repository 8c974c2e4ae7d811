//! SKINNY-128 on one block in four words.

use super::layout;
use super::rows::Rows;
use super::schedule::RoundKey;
use super::slices::substitute;
pub(super) use super::slices::{Slices, slice, unslice};

#[inline(always)]
fn round<const ROUND: usize>(state: Slices, key: RoundKey, row2_constant: u32) -> Slices {
    let [a, b, c, d] = substitute(state);
    let keyed = const { layout::keyed_rows(ROUND) };
    let constant = row2_constant.rotate_left(const { layout::position(ROUND, 2) });
    [
        layout::mix::<ROUND>(a ^ (key[0] & !keyed).rotate_right(4)),
        layout::mix::<ROUND>(b ^ (key[1] & !keyed).rotate_right(4)),
        layout::mix::<ROUND>(c ^ key[1] & keyed ^ constant),
        layout::mix::<ROUND>(d ^ key[0] & keyed),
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
