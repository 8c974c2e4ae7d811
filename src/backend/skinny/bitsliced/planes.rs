//! How SKINNY's cells lie in the planes.

use super::sbox::inverted;
use crate::backend::arch::{Block, Sink, Source, Watermark, Word, rows_of};
use crate::backend::planes::{self, Arrangement, swap_bits};

pub(crate) use crate::backend::planes::{Planes, RowPlanes};

/// Cells of 8 bits are in their rows already. With cells of 4, a lane is two blocks one after the
/// other, and the second goes to the high nibbles.
struct Cells<const BITS: usize>;

impl<const BITS: usize> Arrangement for Cells<BITS> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn arrange<W: Word>(words: [W; 4]) -> [W; 4] {
        let mut rows = words;
        if BITS == 4 {
            unroll!(HALF in [0, 1] {
                let (odd, even) = swap_bits::<W, 4>(words[HALF], words[HALF + 2], 0x0f0f_0f0f);
                let (first, second) = swap_bits::<W, 8>(even, odd, 0x00ff_00ff);
                (rows[2 * HALF], rows[2 * HALF + 1]) = swap_bits::<W, 16>(first, second, 0xffff);
            });
        }
        rows
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn restore<W: Word>(rows: [W; 4]) -> [W; 4] {
        let mut words = rows;
        if BITS == 4 {
            unroll!(HALF in [0, 1] {
                let (first, second) = swap_bits::<W, 16>(rows[2 * HALF], rows[2 * HALF + 1], 0xffff);
                let (even, odd) = swap_bits::<W, 8>(first, second, 0x00ff_00ff);
                (words[HALF], words[HALF + 2]) = swap_bits::<W, 4>(odd, even, 0x0f0f_0f0f);
            });
        }
        words
    }
}

#[inline(always)]
pub(crate) fn load<W: Word, const BITS: usize>(
    mark: Watermark<'_>,
    planes: &mut RowPlanes<W>,
    source: &impl Source,
    inverted: u8,
) {
    planes::load::<W, Cells<BITS>>(mark, planes, source, inverted);
}

#[inline(always)]
pub(crate) fn store<W: Word, const BITS: usize>(
    mark: Watermark<'_>,
    planes: &mut RowPlanes<W>,
    sink: &mut impl Sink,
    inverted: u8,
) {
    planes::store::<W, Cells<BITS>>(mark, planes, sink, inverted);
}

/// Puts one block of SKINNY-128 in every lane, with the S-box's inversions.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn spread<W: Word>(planes: &mut RowPlanes<W>, block: &Block) {
    for (planes, row) in planes.iter_mut().zip(rows_of(block)) {
        let row = planes[0].splat(row ^ u32::from_le_bytes([inverted(8); 4]));
        unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
            planes[PLANE] = row.spread_bit(PLANE);
        });
    }
}
