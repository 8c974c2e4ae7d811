//! A batch's widest lanes: Skinny-128-384+ with its own tweakey in each.

use super::keys::Sequence;
use super::lane_rounds::{LEN, Tweakeys};
use super::planes::{self, Planes};
use super::round::inverted;
use crate::backend::arch::{MAX_LANES, Watermark, Word, WordJob, rows_of};
use crate::backend::skinny::kernel::HalfTk1;
use crate::backend::skinny::lanes::{BLOCK, Calls, Column, Pieces, SlicedLanes, feed_planes};

impl WordJob for &mut dyn FnMut(&mut dyn SlicedLanes) {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<W: Word>(self, proof: W, mark: Watermark<'_>) {
        const { assert!(W::LANES <= MAX_LANES) };
        // These are separate variables, since one struct of them may be built and then moved, which
        // takes twice the stack.
        let (tk1, state) = (&mut Sequence([[[proof; 2]; 8]; 2]), &mut [[proof; 8]; 4]);
        let (tk2, tk3) = (&mut blank(proof), &mut blank(proof));
        self(&mut Sliced {
            mark,
            state,
            scratch: &mut [[proof; 8]; 4],
            tk1,
            tk2,
            tk3,
        });
    }
}

/// Inlined, this would leave its temporary arrays in the frame that stays for the whole batch.
#[inline(never)]
fn blank<W: Word, const WORD: usize>(proof: W) -> Sequence<W, 8, WORD, LEN> {
    Sequence([[[proof; 2]; LEN]; 2])
}

/// The tweakeys of every lane as planes, and room for their state.
struct Sliced<'a, W> {
    mark: Watermark<'a>,
    state: &'a mut Planes<W>,
    scratch: &'a mut Planes<W>,
    tk1: &'a mut Sequence<W, 8, 0, 8>,
    tk2: &'a mut Sequence<W, 8, 1, LEN>,
    tk3: &'a mut Sequence<W, 8, 2, LEN>,
}

impl<W: Word> Sliced<'_, W> {
    /// TK1 has no LFSR, so it can bring every round key its inversions.
    #[inline(always)]
    fn load_tk1(&mut self, calls: &Calls) {
        planes::load::<W, 8>(self.mark, self.scratch, &Column::<0>(calls), inverted(8));
        self.tk1.fill(self.mark, self.scratch);
    }

    #[inline(always)]
    fn rounds(&mut self, whole_tk1: bool) {
        let (tk1, tk2, tk3) = (&*self.tk1, &*self.tk2, &*self.tk3);
        Tweakeys { tk1, tk2, tk3 }.encrypt(self.mark, self.state, self.scratch, whole_tk1);
    }
}

impl<W: Word> SlicedLanes for Sliced<'_, W> {
    fn encrypt(&mut self, calls: &Calls, changed: [bool; 3]) {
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
        self.rounds(true);
    }

    fn store(&mut self, calls: &mut Calls) {
        planes::store::<W, 8>(self.mark, self.state, calls, inverted(8));
    }

    fn feed(&mut self, pieces: &mut Pieces, decrypts: bool) {
        let (state, data) = (&mut *self.state, &mut *self.scratch);
        planes::load::<W, 8>(self.mark, data, pieces, 0);
        outlined!(state[0][0], self.mark, {
            for (state, data) in state.iter_mut().zip(data) {
                feed_planes(state, data, decrypts);
            }
        });
        planes::store::<W, 8>(self.mark, self.scratch, pieces, 0);
    }

    fn encrypt_again(&mut self, calls: &Calls) {
        self.load_tk1(calls);
        self.rounds(false);
    }

    fn encrypt_again_under(&mut self, tk1: HalfTk1) {
        let planes = &mut *self.scratch;
        outlined!(planes[0][0], self.mark, {
            for (planes, row) in planes.iter_mut().zip(rows_of(&tk1.to_block())) {
                let row = planes[0].splat(row ^ u32::from_le_bytes([inverted(8); 4]));
                unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                    planes[PLANE] = row.spread_bit(PLANE);
                });
            }
        });
        self.tk1.fill(self.mark, self.scratch);
        self.rounds(false);
    }
}
