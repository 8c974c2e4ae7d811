//! Lanes in the layout of `bitsliced`, where a plane is one bit of one row.

use super::kernel::{Borrower, Calls, Lend, Pieces, SlicedLanes};
use super::row_keys::RowKeys;
use super::shared::{BLOCK, Column};
use crate::backend::arch::{Watermark, Word};
use crate::backend::skinny::bitsliced::planes::{self, RowPlanes};
use crate::backend::skinny::bitsliced::sequence::{LEN, RowSequences};
use crate::backend::skinny::bitsliced::{feedback::feed_planes, round, sbox::inverted};
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS};

impl<W: Word> Lend for RowLanes<'_, W> {
    type Proof = W;
    const LANES: usize = W::LANES;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn lend(proof: W, mark: Watermark<'_>, borrower: Borrower<'_>) {
        borrower(&mut RowLanes {
            mark,
            state: &mut [[proof; 8]; 4],
            scratch: &mut [[proof; 8]; 4],
            tk1: &mut RowSequences::blank(proof),
            tk2: &mut blank(proof),
            tk3: &mut blank(proof),
        });
    }
}

/// Inlined, this would leave its temporary arrays in the frame that stays for the whole batch.
#[inline(never)]
fn blank<W: Word, const WORD: usize>(proof: W) -> RowSequences<W, 8, WORD, LEN> {
    RowSequences::blank(proof)
}

/// The tweakeys of every lane as planes, and room for their state.
pub(crate) struct RowLanes<'a, W> {
    mark: Watermark<'a>,
    state: &'a mut RowPlanes<W>,
    scratch: &'a mut RowPlanes<W>,
    tk1: &'a mut RowSequences<W, 8, 0, 8>,
    tk2: &'a mut RowSequences<W, 8, 1, LEN>,
    tk3: &'a mut RowSequences<W, 8, 2, LEN>,
}

impl<W: Word> RowLanes<'_, W> {
    #[inline(always)]
    fn spread_tk1(&mut self, tk1: HalfTk1) {
        let planes = &mut *self.scratch;
        outlined!(planes[0][0], self.mark, {
            planes::spread(planes, &tk1.to_block());
        });
        self.tk1.fill(self.mark, self.scratch);
    }

    /// TK1 has no LFSR, so it can bring every round key its inversions.
    #[inline(always)]
    fn load_tk1(&mut self, calls: &Calls) {
        planes::load::<W, 8>(self.mark, self.scratch, &Column::<0>(calls), inverted(8));
        self.tk1.fill(self.mark, self.scratch);
    }

    #[inline(always)]
    fn rounds<const WHOLE_TK1: bool>(&mut self) {
        let keys = RowKeys::<W, WHOLE_TK1>((self.tk1, (self.tk2, self.tk3)));
        round::encrypt::<W, 8>(self.mark, [self.state, self.scratch], keys, PLUS_ROUNDS);
    }
}

impl<W: Word> SlicedLanes for RowLanes<'_, W> {
    fn encrypt(&mut self, calls: &mut Calls, changed: [bool; 3]) {
        let mark = self.mark;
        if changed[0] {
            self.load_tk1(calls);
        }
        if changed[1] {
            planes::load::<W, 8>(mark, self.scratch, &Column::<1>(calls), 0);
            self.tk2.fill(mark, self.scratch);
        }
        if changed[2] {
            planes::load::<W, 8>(mark, self.scratch, &Column::<2>(calls), 0);
            self.tk3.fill(mark, self.scratch);
        }
        planes::load::<W, 8>(mark, self.state, &Column::<BLOCK>(calls), inverted(8));
        self.rounds::<true>();
    }

    fn store(&mut self, calls: &mut Calls) {
        planes::store::<W, 8>(self.mark, self.state, calls, inverted(8));
    }

    fn feed(&mut self, _: &mut Calls, pieces: &mut Pieces, decrypts: bool) {
        let (state, data) = (&mut *self.state, &mut *self.scratch);
        planes::load::<W, 8>(self.mark, data, pieces, 0);
        outlined!(state[0][0], self.mark, {
            for (state, data) in state.iter_mut().zip(data) {
                feed_planes(state, data, decrypts);
            }
        });
        planes::store::<W, 8>(self.mark, self.scratch, pieces, 0);
    }

    fn encrypt_again(&mut self, calls: &mut Calls, shared: Option<HalfTk1>) {
        match shared {
            Some(tk1) => self.spread_tk1(tk1),
            None => self.load_tk1(calls),
        }
        self.rounds::<false>();
    }
}
