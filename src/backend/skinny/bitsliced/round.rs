//! The bitsliced rounds.

use super::planes::{Planes, RowPlanes};
use crate::backend::arch::{Watermark, Word};
use core::{hint::black_box, slice::from_mut};

/// The planes that are held inverted between rounds, which leaves the S-box without a NOT.
/// MixColumns spreads an inversion of the keyed rows over all four, so the keys restore it.
pub(crate) const fn inverted(bits: usize) -> u8 {
    if bits == 8 { 0b1010_1100 } else { 0b0011_0011 }
}

/// Inverts the planes of `bits`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn invert<W: Word>(mut planes: Planes<W>, bits: u8) -> Planes<W> {
    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        if bits & 1 << PLANE != 0 {
            planes[PLANE] = planes[PLANE] ^ planes[PLANE].splat(!0);
        }
    });
    planes
}

/// A source of round keys, with the round constants of the first two rows and [`inverted`].
pub(crate) trait KeyPlanes<W>: Copy {
    /// What the planes of a round's key share. It is read once, as the compiler would read it
    /// again after every store to the state.
    type Round: Copy;

    fn round(self, round: usize) -> Self::Round;

    /// One plane of a round's key, for the first two rows.
    fn plane<const PLANE: usize>(self, round: Self::Round) -> [W; 2];
}

/// The 8-bit S-box on the planes `$x`. Each plane `$y` of the result goes to `$body` as soon as it
/// is known, so a row in memory needs only a few registers.
macro_rules! substitute_each {
    ($x:expr, |$plane:ident, $y:ident| $body:block) => {{
        let x = &$x;
        substitute_each!(@gates $plane $y $body
            y6 [6] = x[4].xor_and_not(x[7], x[6]);
            y5 [5] = x[0].xor_and(x[3], x[2]);
            y7 [7] = x[5].xor_or(y6, y5);
            y4 [4] = x[3].xor_or(y7, y6);
            y3 [3] = x[1].xor_and_not(x[3], y5);
            y2 [2] = x[6].xor_and_not(x[2], x[1]);
            y1 [1] = x[7].xor_or(y7, y2);
            y0 [0] = x[2].xor_or(y1, y3);
        );
    }};
    (@gates $plane:ident $y:ident $body:block $($name:ident [$index:literal] = $gate:expr;)+) => {$(
        let $name = $gate;
        {
            const $plane: usize = $index;
            let $y = $name;
            $body
        }
    )+};
}
pub(crate) use substitute_each;

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn substitute<W: Word, const BITS: usize>(x: &Planes<W>) -> Planes<W> {
    let mut y = *x;
    if BITS == 8 {
        substitute_each!(*x, |PLANE, plane| {
            y[PLANE] = plane;
        });
    } else {
        unroll!(N in [0, 4] {
            y[N + 3] = x[N].xor_or(x[N + 3], x[N + 2]);
            y[N + 2] = x[N + 3].xor_and_not(x[N + 1], x[N + 2]);
            y[N + 1] = x[N + 2].xor_and_not(x[N + 1], y[N + 3]);
            y[N] = x[N + 1].xor_or(y[N + 3], y[N + 2]);
        });
    }
    y
}

#[cfg_attr(not(unoptimized), inline(always))]
fn unsubstitute<W: Word, const BITS: usize>(y: &Planes<W>) -> Planes<W> {
    let mut x = *y;
    if BITS == 8 {
        x[2] = y[0].xor_or(y[1], y[3]);
        x[7] = y[1].xor_or(y[7], y[2]);
        x[3] = y[4].xor_or(y[7], y[6]);
        x[5] = y[7].xor_or(y[6], y[5]);
        x[1] = y[3].xor_and_not(x[3], y[5]);
        x[6] = y[2].xor_and_not(x[2], x[1]);
        x[0] = y[5].xor_and(x[3], x[2]);
        x[4] = y[6].xor_and_not(x[7], x[6]);
    } else {
        unroll!(N in [0, 4] {
            x[N + 1] = y[N].xor_or(y[N + 3], y[N + 2]);
            x[N + 2] = y[N + 1].xor_and_not(x[N + 1], y[N + 3]);
            x[N + 3] = y[N + 2].xor_and_not(x[N + 1], x[N + 2]);
            x[N] = y[N + 3].xor_or(x[N + 3], x[N + 2]);
        });
    }
    x
}

/// Adds 2 to the first cell of `row`.
#[inline(always)]
fn add_constant<W: Word, const BITS: usize>(row: &mut Planes<W>) {
    let first_column = row[0].splat(0xff);
    row[1] = row[1] ^ first_column;
    if BITS == 4 {
        row[5] = row[5] ^ first_column;
    }
}

/// Ends the work on one row. Where the state does not fit the registers, and LLVM is free to mix
/// the rows, it stores each word twice.
#[inline(always)]
fn settle<W: Word>(memory: &mut [Planes<W>]) {
    if const { !W::HOLDS_32 } {
        black_box(memory.as_mut_ptr());
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn encrypt<W: Word, const BITS: usize>(
    mark: Watermark<'_>,
    state: &mut RowPlanes<W>,
    keys: impl KeyPlanes<W>,
    rounds: usize,
) {
    outlined!(state[0][0], mark, {
        if const { W::HOLDS_32 } {
            let mut held = *state;
            encrypt_rounds::<W, BITS>(&mut held, keys, rounds);
            *state = held;
        } else {
            encrypt_rounds::<W, BITS>(state, keys, rounds);
        }
    });
}

#[cfg_attr(not(unoptimized), inline(always))]
fn encrypt_rounds<W: Word, const BITS: usize>(
    state: &mut RowPlanes<W>,
    keys: impl KeyPlanes<W>,
    rounds: usize,
) {
    let mut first = state[0];
    for round in 0..rounds {
        let round = keys.round(round);
        let a = substitute::<W, BITS>(&first);
        let b = substitute::<W, BITS>(&state[1]);
        // In the order in which the S-box is done with them.
        unroll!(PLANE in [4, 6, 5, 2, 7, 0, 1, 3] {
            let key = keys.plane::<PLANE>(round);
            state[1][PLANE] = a[PLANE] ^ key[0];
            state[0][PLANE] = (b[PLANE] ^ key[1]).rotate_columns::<1>();
        });
        settle(state);

        let mut sum = substitute::<W, BITS>(&state[2]);
        add_constant::<W, BITS>(&mut sum);
        rotate::<W, 2>(&mut sum);
        state[2] = xor(&state[0], &sum);
        sum = xor(&sum, &state[1]);
        settle(state);

        let mut d = substitute::<W, BITS>(&state[3]);
        rotate::<W, 3>(&mut d);
        first = xor(&d, &sum);
        state[3] = sum;
        settle(state);
    }
    state[0] = first;
}

/// `rounds` is a multiple of four, after which the rows are back in their places.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn decrypt<W: Word, const BITS: usize>(
    mark: Watermark<'_>,
    state: &mut RowPlanes<W>,
    keys: impl KeyPlanes<W>,
    rounds: usize,
) {
    outlined!(state[0][0], mark, {
        if const { W::HOLDS_32 } {
            let [mut a, mut b, mut c, mut d] = *state;
            for round in (0..rounds).rev() {
                undo_round::<W, _, BITS>([&mut a, &mut b, &mut c, &mut d], keys, round);
                (a, b, c, d) = (b, c, d, a);
            }
            *state = [a, b, c, d];
        } else {
            let [mut a, mut b, mut c, mut d] = state.each_mut();
            for round in (0..rounds).rev() {
                undo_round::<W, _, BITS>([a, b, c, d], keys, round);
                (a, b, c, d) = (b, c, d, a);
            }
        }
    });
}

/// Leaves each row in the place of the one below it, and the last in that of the first.
#[cfg_attr(not(unoptimized), inline(always))]
fn undo_round<W: Word, K: KeyPlanes<W>, const BITS: usize>(
    [a, b, c, d]: [&mut Planes<W>; 4],
    keys: K,
    round: usize,
) {
    let round = keys.round(round);
    let mut row = xor(a, d);
    rotate::<W, 1>(&mut row);
    *a = unsubstitute::<W, BITS>(&row);
    settle(from_mut(a));

    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        row[PLANE] = b[PLANE].xor3(c[PLANE], d[PLANE]);
    });
    rotate::<W, 3>(&mut row);
    add_key::<W, _, 1>(&mut row, keys, round);
    *c = unsubstitute::<W, BITS>(&row);
    settle(from_mut(c));

    row = xor(b, d);
    rotate::<W, 2>(&mut row);
    add_constant::<W, BITS>(&mut row);
    *d = unsubstitute::<W, BITS>(&row);
    settle(from_mut(d));

    row = *b;
    add_key::<W, _, 0>(&mut row, keys, round);
    *b = unsubstitute::<W, BITS>(&row);
    settle(from_mut(b));
}

#[cfg_attr(not(unoptimized), inline(always))]
fn xor<W: Word>(a: &Planes<W>, b: &Planes<W>) -> Planes<W> {
    let mut sum = *a;
    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        sum[PLANE] = a[PLANE] ^ b[PLANE];
    });
    sum
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn rotate<W: Word, const COLUMNS: usize>(row: &mut Planes<W>) {
    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        row[PLANE] = row[PLANE].rotate_columns::<COLUMNS>();
    });
}

#[cfg_attr(not(unoptimized), inline(always))]
fn add_key<W: Word, K: KeyPlanes<W>, const ROW: usize>(
    row: &mut Planes<W>,
    keys: K,
    round: K::Round,
) {
    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        row[PLANE] = row[PLANE] ^ keys.plane::<PLANE>(round)[ROW];
    });
}
