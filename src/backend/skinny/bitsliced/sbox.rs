//! The S-boxes as circuits, on the eight planes of some cells.

use crate::backend::{arch::Word, planes::Planes};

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

/// The S-box for cells of `$bits` bits, on the planes `$x`. Each plane `$y` of the result goes to
/// `$body` as soon as it is known, so a row in memory needs only a few registers.
macro_rules! substitute_each {
    ($bits:expr, $x:expr, |$plane:ident, $y:ident| $body:block) => {{
        let x = &$x;
        if const { $bits == 8 } {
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
        } else {
            unroll!(N in [0, 4] {
                substitute_each!(@gates $plane $y $body
                    y3 [N + 3] = x[N].xor_or(x[N + 3], x[N + 2]);
                    y2 [N + 2] = x[N + 3].xor_and_not(x[N + 1], x[N + 2]);
                    y1 [N + 1] = x[N + 2].xor_and_not(x[N + 1], y3);
                    y0 [N] = x[N + 1].xor_or(y3, y2);
                );
            });
        }
    }};
    (@gates $plane:ident $y:ident $body:block $($name:ident [$index:expr] = $gate:expr;)+) => {$(
        let $name = $gate;
        {
            const $plane: usize = $index;
            let $y = $name;
            $body
        }
    )+};
}
pub(super) use substitute_each;

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn substitute<W: Word, const BITS: usize>(x: &Planes<W>) -> Planes<W> {
    let mut y = *x;
    substitute_each!(BITS, *x, |PLANE, plane| {
        y[PLANE] = plane;
    });
    y
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn unsubstitute<W: Word, const BITS: usize>(y: &Planes<W>) -> Planes<W> {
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
