//! Moving a few pieces of every segment into words, and back.
//!
//! The words then hold rows of bytes. `planes::transpose` makes planes of those.

use super::buffers::Strided;
use super::kernel::MAX_RUN_LANES;
use crate::backend::arch::{Block, Sink, Source, Watermark, Word};
use crate::backend::planes::RowPlanes;
use cipher::{Array, consts::U16};

type Line<const PIECES: usize> = [Array<u8, U16>; PIECES];

/// The lines of the lanes that share a word, and which piece of them is wanted. Finding the lines
/// first checks their bounds once for all the pieces.
struct Piece<L>(L, usize);

const MOST_GROUPS: usize = MAX_RUN_LANES / 8;

impl<const PIECES: usize> Source for Piece<&[&Line<PIECES>; MOST_GROUPS]> {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        self.0[index][self.1].0
    }
}

impl<const PIECES: usize> Sink for Piece<&mut [&mut Line<PIECES>; MOST_GROUPS]> {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, block: &Block) {
        self.0[index][self.1].0 = *block;
    }
}

/// Repeats `$body` for each group of the word `W`.
macro_rules! each_group {
    ($group:ident $body:block) => {
        unroll!($group in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            if const { $group < W::GROUPS } $body
        })
    };
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn load<W: Word, const PIECES: usize>(
    mark: Watermark<'_>,
    pieces: &mut [RowPlanes<W>; PIECES],
    Strided { bytes, stride }: Strided<&[u8]>,
    offset: usize,
) {
    outlined!(pieces[0][0][0], mark, |proof| {
        let (idle, mut at) = (&[Array([0; 16]); PIECES], offset);
        for index in 0..8 {
            let mut lines = [idle; MOST_GROUPS];
            each_group!(GROUP {
                let rest = Array::slice_as_chunks(bytes.get(at..).unwrap_or_default()).0;
                (lines[GROUP], at) = (rest.first_chunk().unwrap_or(idle), at.saturating_add(stride));
            });
            for (piece, words) in pieces.iter_mut().enumerate() {
                let rows = proof.load_rows(&Piece(&lines, piece), 0);
                unroll!(ROW in [0, 1, 2, 3] {
                    words[ROW][index] = rows[ROW];
                });
            }
        }
    });
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn store<W: Word, const PIECES: usize>(
    mark: Watermark<'_>,
    pieces: &[RowPlanes<W>; PIECES],
    Strided { bytes, stride }: &mut Strided<&mut [u8]>,
    offset: usize,
) {
    outlined!(pieces[0][0][0], mark, {
        let mut rest = bytes.get_mut(offset..).unwrap_or_default();
        let (idle, stride) = (&mut [[Array([0; 16]); PIECES]; MOST_GROUPS], *stride);
        for index in 0..8 {
            let mut lines = idle.each_mut();
            each_group!(GROUP {
                let segment;
                (segment, rest) = rest.split_at_mut(stride.min(rest.len()));
                if let Some(line) = Array::slice_as_chunks_mut(segment).0.first_chunk_mut() {
                    lines[GROUP] = line;
                }
            });
            for (piece, [a, b, c, d]) in pieces.iter().enumerate() {
                let rows = [a[index], b[index], c[index], d[index]];
                W::store_rows(rows, &mut Piece(&mut lines, piece), 0);
            }
        }
    });
}
