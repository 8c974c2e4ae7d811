//! The bitsliced rounds.

use super::Word;
use super::planes::{Planes, Row};

/// The planes that are held inverted between rounds, which leaves the S-box without a NOT.
/// MixColumns spreads an inversion of the keyed rows over all four, so the keys restore it.
pub(super) const fn inverted(bits: usize) -> u8 {
    if bits == 8 { 0b1010_1100 } else { 0b0011_0011 }
}

/// A source of round keys, with the round constants of the first two rows and [`inverted`].
pub(super) trait Keys<W> {
    /// Adds the key of `round` to the first two rows.
    fn add(&self, round: usize, rows: [&mut Row<W>; 2]);
}

#[cfg_attr(not(unoptimized), inline(always))]
fn substitute<W: Word, const BITS: usize>(x: &Row<W>) -> Row<W> {
    let mut y = *x;
    if BITS == 8 {
        y[6] = x[4] ^ x[7].and_not(x[6]);
        y[5] = x[0] ^ x[3].and(x[2]);
        y[2] = x[6] ^ x[2].and_not(x[1]);
        y[3] = x[1] ^ x[3].and_not(y[5]);
        y[7] = x[5] ^ y[6].or(y[5]);
        y[4] = x[3] ^ y[7].or(y[6]);
        y[1] = x[7] ^ y[7].or(y[2]);
        y[0] = x[2] ^ y[1].or(y[3]);
    } else {
        unroll!(N in [0, 4] {
            y[N + 3] = x[N] ^ x[N + 3].or(x[N + 2]);
            y[N + 2] = x[N + 3] ^ x[N + 1].and_not(x[N + 2]);
            y[N + 1] = x[N + 2] ^ x[N + 1].and_not(y[N + 3]);
            y[N] = x[N + 1] ^ y[N + 3].or(y[N + 2]);
        });
    }
    y
}

#[cfg_attr(not(unoptimized), inline(always))]
fn unsubstitute<W: Word, const BITS: usize>(y: &Row<W>) -> Row<W> {
    let mut x = *y;
    if BITS == 8 {
        x[2] = y[0] ^ y[1].or(y[3]);
        x[7] = y[1] ^ y[7].or(y[2]);
        x[3] = y[4] ^ y[7].or(y[6]);
        x[5] = y[7] ^ y[6].or(y[5]);
        x[1] = y[3] ^ x[3].and_not(y[5]);
        x[6] = y[2] ^ x[2].and_not(x[1]);
        x[0] = y[5] ^ x[3].and(x[2]);
        x[4] = y[6] ^ x[7].and_not(x[6]);
    } else {
        unroll!(N in [0, 4] {
            x[N + 1] = y[N] ^ y[N + 3].or(y[N + 2]);
            x[N + 2] = y[N + 1] ^ x[N + 1].and_not(y[N + 3]);
            x[N + 3] = y[N + 2] ^ x[N + 1].and_not(x[N + 2]);
            x[N] = y[N + 3] ^ x[N + 3].or(x[N + 2]);
        });
    }
    x
}

/// Adds 2 to the first cell of `row`.
#[inline(always)]
fn add_constant<W: Word, const BITS: usize>(row: &mut Row<W>) {
    let first_column = row[0].splat(0xff);
    row[1] = row[1] ^ first_column;
    if BITS == 4 {
        row[5] = row[5] ^ first_column;
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn encrypt<W: Word, const BITS: usize>(
    state: &mut Planes<W>,
    keys: &impl Keys<W>,
    rounds: usize,
) {
    for round in 0..rounds {
        let mut a = substitute::<W, BITS>(&state[0]);
        let mut b = substitute::<W, BITS>(&state[1]);
        keys.add(round, [&mut a, &mut b]);
        let mut c = substitute::<W, BITS>(&state[2]);
        add_constant::<W, BITS>(&mut c);
        let d = substitute::<W, BITS>(&state[3]);
        unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
            let c = c[PLANE].rotate_columns::<2>();
            state[1][PLANE] = a[PLANE];
            state[2][PLANE] = b[PLANE].rotate_columns::<1>() ^ c;
            state[3][PLANE] = a[PLANE] ^ c;
            state[0][PLANE] = state[3][PLANE] ^ d[PLANE].rotate_columns::<3>();
        });
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn decrypt<W: Word, const BITS: usize>(
    state: &mut Planes<W>,
    keys: &impl Keys<W>,
    rounds: usize,
) {
    for round in (0..rounds).rev() {
        let [mut d, mut a, mut b, mut c] = *state;
        unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
            d[PLANE] = (d[PLANE] ^ c[PLANE]).rotate_columns::<1>();
            c[PLANE] = c[PLANE] ^ a[PLANE];
            b[PLANE] = (b[PLANE] ^ c[PLANE]).rotate_columns::<3>();
            c[PLANE] = c[PLANE].rotate_columns::<2>();
        });
        keys.add(round, [&mut a, &mut b]);
        add_constant::<W, BITS>(&mut c);
        state[0] = unsubstitute::<W, BITS>(&a);
        state[1] = unsubstitute::<W, BITS>(&b);
        state[2] = unsubstitute::<W, BITS>(&c);
        state[3] = unsubstitute::<W, BITS>(&d);
    }
}
