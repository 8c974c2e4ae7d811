//! The round. It takes the state inverted, which makes each NOR of the S-box an AND.

use crate::backend::skinny::chain::rows::{EVEN, Rows, bytes, mix, swap_bits, unmix};
use crate::backend::skinny::kernel::RoundKey;

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn inverted(Rows([a, b, c, d]): Rows) -> Rows {
    Rows([!a, !b, !c, !d])
}

/// Turns rows into words that hold bits (0, 1), (2, 3), (4, 5) and (6, 7) of every cell, and back.
#[cfg_attr(not(unoptimized), inline(always))]
fn transpose([a, b, c, d]: [u32; 4]) -> [u32; 4] {
    let ([a, b], [c, d]) = (
        swap_bits(a, b, bytes(0x33), 2),
        swap_bits(c, d, bytes(0x33), 2),
    );
    let ([a, c], [b, d]) = (
        swap_bits(a, c, bytes(0x0f), 4),
        swap_bits(b, d, bytes(0x0f), 4),
    );
    [a, b, c, d]
}

/// The gates below work on the even bits of a word, and fill the others with noise.
#[cfg_attr(not(unoptimized), inline(always))]
fn pair(even: u32, odd: u32) -> u32 {
    even & EVEN | (odd & EVEN) << 1
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn substitute(Rows(rows): Rows) -> Rows {
    let [x0, x2, x4, x6] = transpose(rows);
    let y6 = x4 ^ x6 >> 1 & x6;
    let y5 = x0 ^ x2 >> 1 & x2;
    let y7 = x4 >> 1 ^ y6 & y5;
    let y2 = x6 ^ x0 >> 1 & x2;
    let y3 = x0 >> 1 ^ x2 >> 1 & y5;
    let y4 = x2 >> 1 ^ y7 & y6;
    let y1 = x6 >> 1 ^ y7 & y2;
    let y0 = x2 ^ y1 & y3;
    Rows(transpose([
        pair(y0, y1),
        pair(y2, y3),
        pair(y4, y5),
        pair(y6, y7),
    ]))
}

#[cfg_attr(not(unoptimized), inline(always))]
fn unsubstitute(Rows(rows): Rows) -> Rows {
    let [y0, y2, y4, y6] = transpose(rows);
    let x2 = y0 ^ (y0 & y2) >> 1;
    let x7 = y0 >> 1 ^ y6 >> 1 & y2;
    let x3 = y4 ^ y6 >> 1 & y6;
    let x5 = y6 >> 1 ^ y4 >> 1 & y6;
    let x1 = y2 >> 1 ^ y4 >> 1 & x3;
    let x6 = y2 ^ x2 & x1;
    let x0 = y4 >> 1 ^ x3 & x2;
    let x4 = y6 ^ x7 & x6;
    Rows(transpose([
        pair(x0, x1),
        pair(x2, x3),
        pair(x4, x5),
        pair(x6, x7),
    ]))
}

/// With the third row's constant. Turning the last two rows upright leaves every sum inverted.
#[cfg_attr(not(unoptimized), inline(always))]
fn whole_key([first, second]: RoundKey) -> Rows {
    Rows([first, second, !0x02, !0])
}

/// The rest of a round, after [`substitute`].
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn add_key_and_mix(state: Rows, key: RoundKey) -> Rows {
    mix(state ^ whole_key(key))
}

/// All the rounds, on a block that is upright.
#[inline(always)]
pub(crate) fn crypt<const DECRYPT: bool>(mut keys: &[RoundKey], block: &mut Rows) {
    let mut state = inverted(*block);
    while let Some((key, rest)) = if DECRYPT {
        keys.split_last()
    } else {
        keys.split_first()
    } {
        state = match DECRYPT {
            false => add_key_and_mix(substitute(state), *key),
            true => unsubstitute(unmix(state) ^ whole_key(*key)),
        };
        keys = rest;
    }
    *block = inverted(state);
}
