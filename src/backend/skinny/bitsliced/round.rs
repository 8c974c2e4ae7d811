//! The bitsliced rounds.
//!
//! ShiftRows is fixsliced: a row is turned only where MixColumns needs two of them aligned, which is
//! three times in two rounds rather than six. Each row therefore *lags* behind the specification's,
//! and its round key is turned to match.

use super::planes::{Planes, RowPlanes};
use super::sbox::{substitute, substitute_each, unsubstitute};
use crate::backend::arch::{Watermark, Word};
use core::hint::black_box;

/// The rounds after which the lags repeat.
const PERIOD: usize = 8;

/// The columns by which `row` is behind the specification's when `round` begins.
pub(super) const fn lag(round: usize, row: usize) -> usize {
    ([[0, 0, 2, 0], [3, 0, 1, 0]][round % 2][row] + 3 * (round / 2)) % 4
}

/// The cells of `row`, a byte each, as they lie in a group when `round` begins.
#[inline(always)]
pub(crate) const fn lagging(round: usize, row: usize, cells: u32) -> u32 {
    cells.rotate_right(8 * lag(round, row) as u32)
}

/// A source of round keys, which lag like their rows. They include the round constants of the first
/// two rows, and `sbox::inverted`.
pub(crate) trait KeyPlanes<W>: Copy {
    /// What the planes of a round's key share. It is read once, as the compiler would read it
    /// again after every store to the state.
    type Round: Copy;

    /// That of the even or the `ODD` round of a pair.
    fn round<const ODD: usize>(self, pair: usize) -> Self::Round;

    /// One plane of that round's key, for the first two rows.
    fn plane<const ODD: usize, const PLANE: usize>(self, round: Self::Round) -> [W; 2];
}

/// Adds the third row's round constant, which is a 2 in its first cell.
#[inline(always)]
fn add_constant<W: Word, const BITS: usize>(row: &mut Planes<W>, round: usize) {
    static FIRST_CELL: [u32; PERIOD] = const_array!(PERIOD, |round| lagging(round, 2, 0xff));
    let first_cell = row[0].splat(FIRST_CELL[round % PERIOD]);
    row[1] = row[1] ^ first_cell;
    if BITS == 4 {
        row[5] = row[5] ^ first_cell;
    }
}

/// Ends the work on one row. Where the state does not fit the registers, and LLVM is free to mix
/// the rows, it stores each word twice.
#[inline(always)]
fn settle<W: Word, T>(memory: &mut T) {
    if const { !W::HOLDS_32 } {
        black_box(memory);
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn turned<W: Word, const COLUMNS: usize>(mut row: Planes<W>) -> Planes<W> {
    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        row[PLANE] = row[PLANE].rotate_columns::<COLUMNS>();
    });
    row
}

/// Only SKINNY-64-128 has rounds that end half-way through a period, with each row two more columns
/// behind than it began.
#[cfg_attr(not(unoptimized), inline(always))]
fn turn_halfway<W: Word, const BITS: usize>(state: &mut RowPlanes<W>, rounds: usize) {
    if BITS == 4 && rounds % PERIOD != 0 {
        for row in state {
            *row = turned::<W, 2>(*row);
        }
    }
}

/// `rounds` is a multiple of four. Each round goes from `state` to `scratch` or back.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn encrypt<W: Word, const BITS: usize>(
    mark: Watermark<'_>,
    [state, scratch]: [&mut RowPlanes<W>; 2],
    keys: impl KeyPlanes<W>,
    rounds: usize,
) {
    outlined!(state[0][0], mark, {
        if const { W::HOLDS_32 } {
            let mut held = [*state; 2];
            encrypt_rounds::<W, BITS>(held.each_mut(), keys, rounds);
            *state = held[0];
        } else {
            encrypt_rounds::<W, BITS>([state, scratch], keys, rounds);
        }
        turn_halfway::<W, BITS>(state, rounds);
    });
}

#[cfg_attr(not(unoptimized), inline(always))]
fn encrypt_rounds<W: Word, const BITS: usize>(
    [state, scratch]: [&mut RowPlanes<W>; 2],
    keys: impl KeyPlanes<W>,
    rounds: usize,
) {
    let third = &mut turned::<W, 2>(state[2]);
    for pair in 0..rounds / 2 {
        round::<W, _, BITS, 0>(state, scratch, third, keys, pair);
        round::<W, _, BITS, 1>(scratch, state, third, keys, pair);
    }
    state[2] = turned::<W, 2>(*third);
}

/// MixColumns turns the rows (a, b, c, d) into (a ^ c ^ d, a, b ^ c, a ^ c). The third stays in
/// registers, and the others pass from `from` to `to` a plane at a time. So each word is stored once,
/// and there are registers left for the key.
#[cfg_attr(not(unoptimized), inline(always))]
fn round<W: Word, K: KeyPlanes<W>, const BITS: usize, const ODD: usize>(
    from: &RowPlanes<W>,
    to: &mut RowPlanes<W>,
    c: &mut Planes<W>,
    keys: K,
    pair: usize,
) {
    let round = keys.round::<ODD>(pair);
    *c = substitute::<W, BITS>(c);
    add_constant::<W, BITS>(c, 2 * pair + ODD);
    substitute_each!(BITS, from[0], |PLANE, a| {
        let key = keys.plane::<ODD, PLANE>(round);
        to[1][PLANE] = a ^ key[0];
        to[3][PLANE] = to[1][PLANE] ^ c[PLANE];
        // The second row's key waits in the row that it will be added to.
        c[PLANE] = key[1].xor_now(beside_second::<W, ODD>(c[PLANE]));
    });
    settle::<W, _>(to);
    substitute_each!(BITS, from[3], |PLANE, d| {
        to[0][PLANE] = d ^ beside_fourth::<W, ODD>(to[3][PLANE]);
    });
    settle::<W, _>(to);
    substitute_each!(BITS, from[1], |PLANE, b| {
        c[PLANE] = c[PLANE] ^ b;
    });
}

/// A plane of the third row, turned to meet the second.
#[cfg_attr(not(unoptimized), inline(always))]
fn beside_second<W: Word, const ODD: usize>(plane: W) -> W {
    match ODD {
        0 => plane.rotate_columns::<3>(),
        _ => plane.rotate_columns::<2>(),
    }
}

/// A plane of the sum of the first and third rows, turned to meet the fourth.
#[cfg_attr(not(unoptimized), inline(always))]
fn beside_fourth<W: Word, const ODD: usize>(plane: W) -> W {
    match ODD {
        0 => plane.rotate_columns::<1>(),
        _ => plane,
    }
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
        turn_halfway::<W, BITS>(state, rounds);
        state[2] = turned::<W, 2>(state[2]);
        if const { W::HOLDS_32 } {
            let [mut a, mut b, mut c, mut d] = *state;
            for pair in (0..rounds / 2).rev() {
                undo_pair::<W, _, BITS>([&mut a, &mut b, &mut c, &mut d], keys, pair);
                (a, b, c, d) = (c, d, a, b);
            }
            *state = [a, b, c, d];
        } else {
            let [mut a, mut b, mut c, mut d] = state.each_mut();
            for pair in (0..rounds / 2).rev() {
                undo_pair::<W, _, BITS>([a, b, c, d], keys, pair);
                (a, b, c, d) = (c, d, a, b);
            }
        }
        state[2] = turned::<W, 2>(state[2]);
    });
}

#[cfg_attr(not(unoptimized), inline(always))]
fn undo_pair<W: Word, K: KeyPlanes<W>, const BITS: usize>(
    [a, b, c, d]: [&mut Planes<W>; 4],
    keys: K,
    pair: usize,
) {
    undo_round::<W, K, BITS, 1>([a, b, c, d], keys, pair);
    undo_round::<W, K, BITS, 0>([b, c, d, a], keys, pair);
}

/// Leaves each row in the place of the one below it, and the last in that of the first.
#[cfg_attr(not(unoptimized), inline(always))]
fn undo_round<W: Word, K: KeyPlanes<W>, const BITS: usize, const ODD: usize>(
    [a, b, c, d]: [&mut Planes<W>; 4],
    keys: K,
    pair: usize,
) {
    /// Makes `$row` the inverse S-box of the planes that `$value` gives.
    macro_rules! undo {
        ($row:ident, |$plane:ident| $value:expr $(, $then:expr)?) => {
            let mut planes = *$row;
            unroll!($plane in [0, 1, 2, 3, 4, 5, 6, 7] { planes[$plane] = $value; });
            $($then(&mut planes, 2 * pair + ODD);)?
            *$row = unsubstitute::<W, BITS>(&planes);
            settle::<W, _>($row);
        };
    }
    let round = keys.round::<ODD>(pair);
    undo!(a, |PLANE| a[PLANE] ^ beside_fourth::<W, ODD>(d[PLANE]));
    undo!(c, |PLANE| {
        let key = keys.plane::<ODD, PLANE>(round)[1];
        c[PLANE].xor3(key, beside_second::<W, ODD>(b[PLANE] ^ d[PLANE]))
    });
    undo!(d, |PLANE| b[PLANE] ^ d[PLANE], add_constant::<W, BITS>);
    undo!(b, |PLANE| b[PLANE] ^ keys.plane::<ODD, PLANE>(round)[0]);
}
