//! Skinny-128-384+ with its own tweakey in every lane.

use super::keys::{Sequence, permute};
use super::planes::{self, Planes};
use super::round::{self, KeyPlanes, inverted};
use crate::backend::arch::{
    Block, Guard, MAX_LANES, Sink, Source, Watermark, Word, WordJob, rows_of,
};
use crate::backend::skinny::kernel::{HalfTk1, LaneCall, PLUS_ROUNDS};
use crate::backend::skinny::spec;
use aead::{array::Array, consts::U16};

const LEN: usize = 8 + PLUS_ROUNDS / 2;

/// The lanes of the widest word. Narrower ones use the first.
type Calls = [LaneCall; MAX_LANES];

/// Tweakey word `WORD` of every call, or with [`BLOCK`] its block.
struct Column<'a, const WORD: usize>(&'a Calls);

const BLOCK: usize = 3;

impl<const WORD: usize> Source for Column<'_, WORD> {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        let call = &self.0[index];
        *call.tweakey.get(WORD).unwrap_or(&call.block)
    }
}

impl Sink for Calls {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, block: &Block) {
        self[index].block = *block;
    }
}

/// Whole pieces of a message for each lane, or none for an idle one.
pub(crate) type Pieces<'a> = [&'a mut [Array<u8, U16>]; MAX_LANES];

/// The pieces of one number.
struct Piece<'a, 'p>(&'a mut Pieces<'p>, usize);

impl Source for Piece<'_, '_> {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        *self.0[index].get(self.1).map_or(&[0; 16], |piece| &piece.0)
    }
}

impl Sink for Piece<'_, '_> {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, block: &Block) {
        if let Some(piece) = self.0[index].get_mut(self.1) {
            piece.0 = *block;
        }
    }
}

/// The kernel, as a batch drives it. It is a trait object, so that the batch's code is compiled
/// once for all words; each of its steps enters the word's instruction set by itself.
pub(crate) trait SlicedLanes {
    /// Makes every call, and keeps the results. Only the tweakey words that have `changed` since
    /// the last time are read.
    fn encrypt(&mut self, calls: &Calls, changed: [bool; 3]);

    /// Passes whole piece number `index` of each lane through its result, as Romulus does: the
    /// output map of the result is the piece's keystream, and the plaintext is added to the result.
    fn feed(&mut self, pieces: &mut Pieces<'_>, index: usize, decrypts: bool);

    /// Encrypts the results again, with only TK1 read anew.
    fn encrypt_again(&mut self, calls: &Calls);

    /// The same, where all lanes have one TK1.
    fn encrypt_again_under(&mut self, tk1: HalfTk1);

    /// Puts the results in place of the calls' blocks.
    fn store(&mut self, calls: &mut Calls);
}

/// Lends `work` the kernel with that many `lanes`.
#[cfg_attr(on_demand, inline)]
pub(crate) fn with_sliced_lanes(
    guard: Guard<'_>,
    lanes: usize,
    work: &mut dyn FnMut(&mut dyn SlicedLanes),
) {
    guard.run_on_words(lanes, work);
}

impl WordJob for &mut dyn FnMut(&mut dyn SlicedLanes) {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<W: Word>(self, proof: W, mark: Watermark<'_>) {
        // These are separate variables, since one struct of them may be built and then moved, which
        // takes twice the stack.
        let (tk1, state) = (&mut Sequence([[[proof; 2]; 8]; 2]), &mut [[proof; 8]; 4]);
        let tk2 = &mut Sequence([[[proof; 2]; LEN]; 2]);
        let tk3 = &mut Sequence([[[proof; 2]; LEN]; 2]);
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

/// The tweakeys of every lane as planes, and room for their state.
struct Sliced<'a, W> {
    mark: Watermark<'a>,
    state: &'a mut Planes<W>,
    scratch: &'a mut Planes<W>,
    tk1: &'a mut Sequence<W, 8, 0, 8>,
    tk2: &'a mut Sequence<W, 8, 1, LEN>,
    tk3: &'a mut Sequence<W, 8, 2, LEN>,
}

#[derive(Clone, Copy)]
struct LaneKeys<'a, W> {
    tk1: &'a Sequence<W, 8, 0, 8>,
    tk2: &'a Sequence<W, 8, 1, LEN>,
    tk3: &'a Sequence<W, 8, 2, LEN>,
}

impl<W: Word> KeyPlanes<W> for LaneKeys<'_, W> {
    type Round = usize;

    #[inline(always)]
    fn round(self, round: usize) -> usize {
        round
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const PLANE: usize>(self, round: usize) -> [W; 2] {
        /// Each bit of the two rows' constants, as it stands in its plane: in the first column.
        static CONSTANTS: [[[u32; 4]; 2]; PLUS_ROUNDS] = const_array!(PLUS_ROUNDS, |round| {
            const_array!(2, |row| const_array!(4, |plane| {
                0xff * spec::bit(spec::round_constants(round)[row], plane as u32) as u32
            }))
        });
        let (tk1, tk2) = (self.tk1.plane(round, PLANE), self.tk2.plane(round, PLANE));
        let tk3 = self.tk3.plane(round, PLANE);
        let sum = [tk1[0].xor3(tk2[0], tk3[0]), tk1[1].xor3(tk2[1], tk3[1])];
        let mut key = permute(sum, round);
        unroll!(ROW in [0, 1] {
            // The constants of the two rows have four bits and two.
            if PLANE < 4 >> ROW {
                key[ROW] = key[ROW] ^ key[ROW].splat(CONSTANTS[round][ROW][PLANE % 4]);
            }
        });
        key
    }
}

impl<W: Word> Sliced<'_, W> {
    /// TK1 has no LFSR, so it can bring every round key its inversions.
    #[inline(always)]
    fn load_tk1(&mut self, calls: &Calls) {
        planes::load::<W, 8>(self.mark, self.scratch, &Column::<0>(calls), inverted(8));
        self.tk1.fill(self.mark, self.scratch);
    }

    #[inline(always)]
    fn rounds(&mut self) {
        let (tk1, tk2, tk3) = (&*self.tk1, &*self.tk2, &*self.tk3);
        round::encrypt::<W, 8>(
            self.mark,
            self.state,
            LaneKeys { tk1, tk2, tk3 },
            PLUS_ROUNDS,
        );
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
        self.rounds();
    }

    fn feed(&mut self, pieces: &mut Pieces<'_>, index: usize, decrypts: bool) {
        // The state has inverted planes, so the keystream has too. That is put right on the side of
        // the ciphertext, since the plaintext must reach the state as it is.
        let wrong = spec::output_map(inverted(8));
        let (wrong_in, wrong_out) = if decrypts { (wrong, 0) } else { (0, wrong) };
        let (piece, state, data) = (
            &mut Piece(pieces, index),
            &mut *self.state,
            &mut *self.scratch,
        );
        planes::load::<W, 8>(self.mark, data, piece, wrong_in);
        outlined!(state[0][0], self.mark, {
            for (state, data) in state.iter_mut().zip(data) {
                // On planes, the output map is a renaming and one XOR.
                let [s0, s1, s2, s3, s4, s5, s6, s7] = *state;
                let keystream = [s1, s2, s3, s4, s5, s6, s7, s0 ^ s7];
                unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                    let (input, output) = (data[PLANE], data[PLANE] ^ keystream[PLANE]);
                    state[PLANE] = state[PLANE] ^ if decrypts { output } else { input };
                    data[PLANE] = output;
                });
            }
        });
        planes::store::<W, 8>(self.mark, self.scratch, piece, wrong_out);
    }

    fn encrypt_again(&mut self, calls: &Calls) {
        self.load_tk1(calls);
        self.rounds();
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
        self.rounds();
    }

    fn store(&mut self, calls: &mut Calls) {
        planes::store::<W, 8>(self.mark, self.state, calls, inverted(8));
    }
}
