//! Transposing lanes into bit planes, and back, for any bitsliced cipher.
//!
//! A lane is 16 bytes, seen as four rows of four columns. A *plane* is a word that holds the same bit
//! of some bytes of every lane: here, those of one row.
//!
//! Every backend does this by shifts and gates. GFNI would take seven instructions a register in
//! place of eight, but on Intel cores six of them would share one port.

#![allow(
    clippy::needless_range_loop,
    reason = "one index goes across all four rows"
)]

use crate::backend::arch::{Block, Sink, Source, Watermark, Word};

/// One plane for each bit of a byte.
pub(crate) type Planes<W> = [W; 8];

/// Those of each of the four rows.
pub(crate) type RowPlanes<W> = [Planes<W>; 4];

/// Exchanges the bits of `b` under `mask` with those of `a` under `mask << SHIFT`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn swap_bits<W: Word, const SHIFT: i32>(a: W, b: W, mask: u32) -> (W, W) {
    let inserted = (
        a.insert(b.shift_left::<SHIFT>(), mask << SHIFT),
        b.insert(a.shift_right::<SHIFT>(), mask),
    );
    if let (Some(a), Some(b)) = inserted {
        return (a, b);
    }
    let difference = (a.shift_right::<SHIFT>() ^ b).and(a.splat(mask));
    (a ^ difference.shift_left::<SHIFT>(), b ^ difference)
}

/// Bit `i` of a byte in word `j` changes places with bit `j` of that byte in word `i`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn transpose<W: Word>(row: &mut Planes<W>) {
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

/// Byte `i` of a group in word `j` changes places with byte `j` of that group in word `i`.
#[cfg(any(simd, feature = "camellia"))]
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn transpose_bytes<W: Word>([a, b, c, d]: [W; 4]) -> [W; 4] {
    let ((a, b), (c, d)) = (
        swap_bits::<W, 8>(a, b, 0x00ff_00ff),
        swap_bits::<W, 8>(c, d, 0x00ff_00ff),
    );
    let ((a, c), (b, d)) = (
        swap_bits::<W, 16>(a, c, 0xffff),
        swap_bits::<W, 16>(b, d, 0xffff),
    );
    [a, b, c, d]
}

/// How a cipher wants the bytes of a lane spread over the rows and columns of its planes.
pub(super) trait Arrangement {
    /// From the lane's four little-endian words to its rows.
    fn arrange<W: Word>(words: [W; 4]) -> [W; 4];

    fn restore<W: Word>(rows: [W; 4]) -> [W; 4];
}

/// Fills `planes` from `source`, with the bits of `inverted` flipped in every byte.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn load<W: Word, A: Arrangement>(
    mark: Watermark<'_>,
    planes: &mut RowPlanes<W>,
    source: &impl Source,
    inverted: u8,
) {
    outlined!(planes[0][0], mark, {
        let inverted = planes[0][0].splat(u32::from_le_bytes([inverted; 4]));
        for index in 0..8 {
            let rows = A::arrange(inverted.load_rows(source, W::GROUPS * index));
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
pub(super) fn store<W: Word, A: Arrangement>(
    mark: Watermark<'_>,
    planes: &mut RowPlanes<W>,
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
            W::store_rows(A::restore(rows), sink, W::GROUPS * index);
        }
    });
}

/// Reads what the [`Sink`] below writes.
impl Source for &[u8] {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        let rest = self.get(16 * index..).unwrap_or_default();
        match (rest.first_chunk(), rest.first_chunk()) {
            (Some(whole), _) => *whole,
            (_, Some(half)) => u128::from(u64::from_le_bytes(*half)).to_le_bytes(),
            _ => [0; 16],
        }
    }

    #[inline(always)]
    fn lanes_from(&self, first: usize) -> &[u8] {
        self.get(16 * first..).unwrap_or_default()
    }
}

/// Blocks one after another, of which the last may fill only half of its lane.
impl Sink for &mut [u8] {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, lane: &Block) {
        let rest = self.get_mut(16 * index..).unwrap_or_default();
        if let Some(whole) = rest.first_chunk_mut() {
            *whole = *lane;
        } else if let Some(half) = rest.first_chunk_mut::<8>() {
            half.copy_from_slice(&lane[..8]);
        }
    }

    #[inline(always)]
    fn lanes_from_mut(&mut self, first: usize) -> &mut [u8] {
        self.get_mut(16 * first..).unwrap_or_default()
    }
}
