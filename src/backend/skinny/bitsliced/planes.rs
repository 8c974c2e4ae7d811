//! Transposing lanes into bit planes, and back.

#![allow(
    clippy::needless_range_loop,
    reason = "one index goes across all four rows"
)]

use crate::backend::arch::{Sink, Source, Watermark, Word};

/// One word for each bit of a byte.
pub(in crate::backend::skinny) type Row<W> = [W; 8];
pub(super) type Planes<W> = [Row<W>; 4];

/// Exchanges the bits of `b` under `mask` with those of `a` under `mask << SHIFT`.
#[cfg_attr(not(unoptimized), inline(always))]
fn swap_bits<W: Word, const SHIFT: i32>(a: W, b: W, mask: u32) -> (W, W) {
    let difference = (a.shift_right::<SHIFT>() ^ b).and(a.splat(mask));
    (a ^ difference.shift_left::<SHIFT>(), b ^ difference)
}

/// Bit `i` of a byte in word `j` changes places with bit `j` of that byte in word `i`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(in crate::backend::skinny) fn transpose<W: Word>(row: &mut Row<W>) {
    unroll!(I in [0, 2, 4, 6] {
        (row[I], row[I + 1]) = swap_bits::<W, 1>(row[I], row[I + 1], 0x5555_5555);
    });
    unroll!(I in [0, 1, 4, 5] {
        (row[I], row[I + 2]) = swap_bits::<W, 2>(row[I], row[I + 2], 0x3333_3333);
    });
    unroll!(I in [0, 1, 2, 3] {
        (row[I], row[I + 4]) = swap_bits::<W, 4>(row[I], row[I + 4], 0x0f0f_0f0f);
    });
}

/// From two 64-bit blocks one after the other, to rows with the second in the high nibbles.
#[cfg_attr(not(unoptimized), inline(always))]
fn overlay_nibbles<W: Word>(words: [W; 4]) -> [W; 4] {
    let mut rows = words;
    unroll!(HALF in [0, 1] {
        let (odd, even) = swap_bits::<W, 4>(words[HALF], words[HALF + 2], 0x0f0f_0f0f);
        let (first, second) = swap_bits::<W, 8>(even, odd, 0x00ff_00ff);
        (rows[2 * HALF], rows[2 * HALF + 1]) = swap_bits::<W, 16>(first, second, 0xffff);
    });
    rows
}

#[cfg_attr(not(unoptimized), inline(always))]
fn separate_nibbles<W: Word>(rows: [W; 4]) -> [W; 4] {
    let mut words = rows;
    unroll!(HALF in [0, 1] {
        let (first, second) = swap_bits::<W, 16>(rows[2 * HALF], rows[2 * HALF + 1], 0xffff);
        let (even, odd) = swap_bits::<W, 8>(first, second, 0x00ff_00ff);
        (words[HALF], words[HALF + 2]) = swap_bits::<W, 4>(odd, even, 0x0f0f_0f0f);
    });
    words
}

/// Fills `planes` from `source`, with the bits of `inverted` flipped in every byte.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn load<W: Word, const BITS: usize>(
    mark: Watermark<'_>,
    planes: &mut Planes<W>,
    source: &impl Source,
    inverted: u8,
) {
    outlined!(planes[0][0], mark, {
        let inverted = planes[0][0].splat(u32::from_le_bytes([inverted; 4]));
        for index in 0..8 {
            let mut rows = inverted.load_rows(source, W::GROUPS * index);
            if BITS == 4 {
                rows = overlay_nibbles(rows);
            }
            unroll!(ROW in [0, 1, 2, 3] {
                planes[ROW][index] = rows[ROW] ^ inverted;
            });
        }
        for row in planes {
            transpose(row);
        }
    });
}

/// Undoes [`load`]. `planes` is left scrambled.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn store<W: Word, const BITS: usize>(
    mark: Watermark<'_>,
    planes: &mut Planes<W>,
    sink: &mut impl Sink,
    inverted: u8,
) {
    outlined!(planes[0][0], mark, {
        let inverted = planes[0][0].splat(u32::from_le_bytes([inverted; 4]));
        for row in planes.iter_mut() {
            transpose(row);
        }
        for index in 0..8 {
            let mut rows = [inverted; 4];
            unroll!(ROW in [0, 1, 2, 3] {
                rows[ROW] = planes[ROW][index] ^ inverted;
            });
            if BITS == 4 {
                rows = separate_nibbles(rows);
            }
            W::store_rows(rows, sink, W::GROUPS * index);
        }
    });
}
