//! The rounds of Skinny-128-384+ with a tweakey in every lane.
//!
//! They differ from those of `bitsliced` in two ways, since here the key takes as much work as the state.
//!
//! - ShiftRows is fixsliced. Rows are turned only where MixColumns needs two of them aligned, which
//!   is three times in two rounds rather than six. The shuffle of the key follows them for free.
//! - One row stays in registers, and the others pass through a plane at a time. So each word is
//!   stored once in a round, and there are registers left for the key.

use super::shared::LEN;
use crate::backend::arch::{Shuffle8, Two, Watermark, Word};
use crate::backend::skinny::bitsliced::keys::{RowSequences, Window};
use crate::backend::skinny::bitsliced::planes::{Planes, RowPlanes};
use crate::backend::skinny::bitsliced::round::{inverted, rotate, substitute, substitute_each};
use crate::backend::skinny::{kernel::PLUS_ROUNDS, spec};
use core::hint::black_box;

/// The tweakey of every lane. TK1 has no LFSR, so it brings every round key its inversions.
#[derive(Clone, Copy)]
pub(super) struct RowTweakeys<'a, W> {
    pub(super) tk1: &'a RowSequences<W, 8, 0, 8>,
    pub(super) tk2: &'a RowSequences<W, 8, 1, LEN>,
    pub(super) tk3: &'a RowSequences<W, 8, 2, LEN>,
}

/// The columns by which `row` is behind the specification's when `round` begins.
const fn lag(round: usize, row: usize) -> usize {
    ([[0, 0, 2, 0], [3, 0, 1, 0]][round % 2][row] + 3 * (round / 2)) % 4
}

#[derive(Clone, Copy)]
struct Round {
    /// Stands for all the tweakey's permutations so far, and for the lag of the keyed rows.
    shuffle: Shuffle8,
    /// Each bit of the constants of three rows, as it stands in its plane.
    constants: [[u32; 4]; 3],
}

static ROUNDS: [Round; PLUS_ROUNDS] = const_array!(PLUS_ROUNDS, |round| Round {
    shuffle: Shuffle8::new(const_array!(8, |cell| {
        spec::key_cells(round)[cell / 4 * 4 + (cell + lag(round, cell / 4)) % 4]
    })),
    constants: const_array!(3, |row| const_array!(4, |plane| {
        let bit = spec::bit(spec::round_constants(round)[row], plane as u32);
        (0xff * bit as u32).rotate_right(8 * lag(round, row) as u32)
    })),
});

/// Where a round finds the parts of its key.
#[derive(Clone, Copy)]
struct Key<'a, W> {
    tk1: Window<'a, Two<W>, 8, 0, 8>,
    tk2: Window<'a, Two<W>, 8, 1, LEN>,
    tk3: Window<'a, Two<W>, 8, 2, LEN>,
    shuffle: Shuffle8,
    constants: &'a [[u32; 4]; 3],
}

impl<W: Word> Key<'_, W> {
    /// What the two keyed rows get in that plane, constants included.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const PLANE: usize, const TK1: bool>(self, proof: W) -> [W; 2] {
        let mut sum = self.tk2.plane(PLANE) ^ self.tk3.plane(PLANE);
        if TK1 {
            sum = sum ^ self.tk1.plane(PLANE);
        } else if inverted(8) & 1 << PLANE != 0 {
            sum = sum ^ Two(proof.splat(!0), proof.splat(!0));
        }
        let mut key = W::shuffle_interleaved([sum.0, sum.1], &self.shuffle);
        unroll!(ROW in [0, 1] {
            // The constants of the two rows have four bits and two.
            if PLANE < 4 >> ROW {
                key[ROW] = key[ROW] ^ proof.splat(self.constants[ROW][PLANE % 4]);
            }
        });
        key
    }
}

impl<W: Word> RowTweakeys<'_, W> {
    #[inline(always)]
    fn key(&self, round: usize) -> Key<'_, W> {
        Key {
            tk1: self.tk1.window(round),
            tk2: self.tk2.window(round),
            tk3: self.tk3.window(round),
            shuffle: ROUNDS[round].shuffle,
            constants: &ROUNDS[round].constants,
        }
    }

    /// If only the first half of TK1 counts, the odd rounds can leave it out.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn encrypt(
        self,
        mark: Watermark<'_>,
        state: &mut RowPlanes<W>,
        scratch: &mut RowPlanes<W>,
        whole_tk1: bool,
    ) {
        outlined!(state[0][0], mark, {
            let mut third = state[2];
            rotate::<W, 2>(&mut third);
            for pair in 0..PLUS_ROUNDS / 2 {
                round::<W, false, true>(state, scratch, &mut third, self.key(2 * pair));
                let key = self.key(2 * pair + 1);
                match whole_tk1 {
                    true => round::<W, true, true>(scratch, state, &mut third, key),
                    false => round::<W, true, false>(scratch, state, &mut third, key),
                }
            }
            rotate::<W, 2>(&mut third);
            state[2] = third;
        });
    }
}

/// MixColumns turns the rows (a, b, c, d) into (a ^ c ^ d, a, b ^ c, a ^ c). The third is in `c`,
/// and the others go from `from` to `to`.
#[cfg_attr(not(unoptimized), inline(always))]
fn round<W: Word, const ODD: bool, const TK1: bool>(
    from: &RowPlanes<W>,
    to: &mut RowPlanes<W>,
    c: &mut Planes<W>,
    key: Key<'_, W>,
) {
    *c = substitute::<W, 8>(c);
    c[1] = c[1] ^ c[1].splat(key.constants[2][1]);
    substitute_each!(from[0], |PLANE, a| {
        let key = key.plane::<PLANE, TK1>(a);
        to[1][PLANE] = a ^ key[0];
        to[3][PLANE] = to[1][PLANE] ^ c[PLANE];
        // The second row's key waits in the row that it will be added to.
        c[PLANE] = key[1]
            ^ match ODD {
                false => c[PLANE].rotate_columns::<3>(),
                true => c[PLANE].rotate_columns::<2>(),
            };
    });
    black_box(&mut *to);
    substitute_each!(from[3], |PLANE, d| {
        to[0][PLANE] = d ^ if ODD {
            to[3][PLANE]
        } else {
            to[3][PLANE].rotate_columns::<1>()
        };
    });
    black_box(&mut *to);
    substitute_each!(from[1], |PLANE, b| {
        c[PLANE] = c[PLANE] ^ b;
    });
}
