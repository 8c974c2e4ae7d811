//! The round keys of Skinny-128-384+ with a whole tweakey in every lane.

use crate::backend::arch::{Shuffle8, Two, Word};
use crate::backend::skinny::bitsliced::round::{KeyPlanes, lagging};
use crate::backend::skinny::bitsliced::sequence::{LEN, LaneShare, RowSequences};
use crate::backend::skinny::bitsliced::{keys::permutation, sbox::inverted};
use crate::backend::skinny::{kernel::PLUS_ROUNDS, spec};

/// Each bit of the constants of the two keyed rows, as it stands in its plane.
type Constants = [[u32; 4]; 2];

static CONSTANTS: [Constants; PLUS_ROUNDS] = const_array!(PLUS_ROUNDS, |round| {
    const_array!(2, |row| const_array!(4, |plane| {
        let bit = spec::bit(spec::round_constants(round)[row], plane as u32);
        lagging(round, row, 0xff * bit as u32)
    }))
});

/// TK1 has no LFSR, so it brings every round key its inversions.
pub(super) type Tk1<'a, W> = &'a RowSequences<W, 8, 0, 8>;
pub(super) type Tk2AndTk3<'a, W> = (
    &'a RowSequences<W, 8, 1, LEN>,
    &'a RowSequences<W, 8, 2, LEN>,
);

/// Unless the `WHOLE_TK1` counts, its second half is zero, and the odd rounds leave it out.
#[derive(Clone, Copy)]
pub(super) struct RowKeys<'a, W, const WHOLE_TK1: bool>(pub(super) (Tk1<'a, W>, Tk2AndTk3<'a, W>));

impl<'a, W: Word, const WHOLE_TK1: bool> KeyPlanes<W> for RowKeys<'a, W, WHOLE_TK1> {
    type Round = (
        <(Tk1<'a, W>, Tk2AndTk3<'a, W>) as LaneShare<W>>::Round,
        Shuffle8,
        &'a Constants,
    );

    #[inline(always)]
    fn round<const ODD: usize>(self, pair: usize) -> Self::Round {
        let round = 2 * pair + ODD;
        (
            self.0.round::<ODD>(pair),
            permutation(round),
            &CONSTANTS[round],
        )
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const ODD: usize, const PLANE: usize>(self, round: Self::Round) -> [W; 2] {
        let ((tk1, others), shuffle, constants) = round;
        let mut sum = Tk2AndTk3::plane(others, PLANE);
        if WHOLE_TK1 || ODD == 0 {
            sum = sum ^ tk1.plane(PLANE);
        } else if inverted(8) & 1 << PLANE != 0 {
            sum = sum ^ Two(sum.0.splat(!0), sum.0.splat(!0));
        }
        let mut key = W::shuffle_interleaved([sum.0, sum.1], &shuffle);
        unroll!(ROW in [0, 1] {
            // The constants of the two rows have four bits and two.
            if PLANE < 4 >> ROW {
                key[ROW] = key[ROW] ^ sum.0.splat(constants[ROW][PLANE % 4]);
            }
        });
        key
    }
}
