//! SKINNY-128 on two blocks in eight words, one for each bit of a cell.
//!
//! Between rounds, planes 2, 3, 5 and 7 are inverted, which leaves the S-box without a NOT.

use super::bit_pairs::{slice, unslice};
use super::layout;
use crate::backend::skinny::chain::rows::{EVEN, Rows, swap_bits};
use crate::backend::skinny::kernel::RoundKey;
use crate::backend::{arch::Watermark, planes::Planes};

/// Turns two words of one block each into two words of one bit each, and back.
#[inline(always)]
fn transpose(first: u32, second: u32) -> [u32; 2] {
    swap_bits(first, second, EVEN, 1)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn round<const ROUND: usize>(
    x: Planes<u32>,
    keys: [RoundKey; 2],
    row2_constant: u32,
) -> Planes<u32> {
    let y6 = x[4] ^ x[7] & !x[6];
    let y5 = x[0] ^ x[3] & x[2];
    let y2 = x[6] ^ x[2] & !x[1];
    let y3 = x[1] ^ x[3] & !y5;
    let y7 = x[5] ^ (y6 | y5);
    let y4 = x[3] ^ (y7 | y6);
    let y1 = x[7] ^ (y7 | y2);
    let y0 = x[2] ^ (y1 | y3);

    let keyed = const { layout::keyed_rows(ROUND) };
    let constant = row2_constant.rotate_left(const { layout::position(ROUND, 2) });
    let [key04, key35] = transpose(keys[0][0], keys[1][0]);
    let [key26, key17] = transpose(keys[0][1], keys[1][1]);
    // MixColumns spreads an inversion of the two keyed rows over all four.
    [
        layout::mix::<ROUND>(y0 ^ key04 & keyed),
        layout::mix::<ROUND>(y1 ^ key17 & keyed ^ constant),
        layout::mix::<ROUND>(y2 ^ !key26 & keyed),
        layout::mix::<ROUND>(y3 ^ !key35 & keyed),
        layout::mix::<ROUND>(y4 ^ (key04 & !keyed).rotate_right(4)),
        layout::mix::<ROUND>(y5 ^ (!key35 & !keyed).rotate_right(4)),
        layout::mix::<ROUND>(y6 ^ (key26 & !keyed).rotate_right(4)),
        layout::mix::<ROUND>(y7 ^ (!key17 & !keyed).rotate_right(4)),
    ]
}

/// Each block has its own `keys`, as [`super::one_block::encrypt`] takes them.
#[inline(never)]
pub(super) fn encrypt_two(mark: Watermark<'_>, mut keys: [&[RoundKey]; 2], blocks: &mut [Rows; 2]) {
    mark.note();
    let (first, second) = (slice(blocks[0]), slice(blocks[1]));
    let [x4, x5] = transpose(first[0], second[0]);
    let [x6, x7] = transpose(first[1], second[1]);
    let [x2, x1] = transpose(first[2], second[2]);
    let [x0, x3] = transpose(first[3], second[3]);
    let mut x = [x0, x1, !x2, !x3, x4, !x5, x6, !x7];

    let mut row2_constant = 0b11u32;
    while let (Some(first), Some(second)) = (
        keys[0].split_first_chunk::<4>(),
        keys[1].split_first_chunk::<4>(),
    ) {
        unroll!(ROUND in [0, 1, 2, 3] {
            x = round::<ROUND>(x, [first.0[ROUND], second.0[ROUND]], row2_constant);
        });
        row2_constant = row2_constant.rotate_left(16);
        keys = [first.1, second.1];
    }

    let [a, b] = [transpose(x[4], !x[5]), transpose(x[6], !x[7])];
    let [c, d] = [transpose(!x[2], x[1]), transpose(x[0], !x[3])];
    *blocks = [
        unslice([a[0], b[0], c[0], d[0]]),
        unslice([a[1], b[1], c[1], d[1]]),
    ]
}
