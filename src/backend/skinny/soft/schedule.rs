//! Round keys for the fixsliced kernels.
//!
//! The tweakey words are never permuted. For each round, their XOR goes through one precomputed
//! set of masks and rotations that stands for all earlier permutations and the drifting layout.

use super::layout;
use super::rows::{Rows, bytes, lfsr2, lfsr3, swap_bits};
use crate::backend::{HalfTk1, spec};

/// The eight cells of a round key. Bits (0, 3) and (2, 1) are where the state has them; bits
/// (4, 5) and (6, 7) fill the gaps, four places to the left.
pub(in crate::backend) type RoundKey = [u32; 2];

/// The rounds after which both the permutation and the layout repeat.
const PERIOD: usize = 16;

/// Two rows of a tweakey word in the form of a key for round 0.
#[inline(always)]
pub(super) const fn slice(row0: u32, row1: u32) -> RoundKey {
    let [bits0145, bits2367] = swap_bits(row0, row1, bytes(0x33), 2);
    swap_bits(bits0145, bits2367, bytes(0x0a), 0)
}

/// The masks and left rotations that take a sliced half of the tweakey to `round`. Cells that
/// travel the same distance share an entry; the entries left over have an empty mask.
const fn moves(round: usize) -> [(u32, u32); 8] {
    let mut moves = [(0, 0); 8];
    let mut cell = 0;
    while cell < 8 {
        let source = spec::tweakey_cell(round, cell) % 8;
        let from = layout::position(0, source / 4) + 8 * (source as u32 % 4);
        let to = layout::position(round, cell / 4) + 8 * (cell as u32 % 4);
        let distance = (to + 32 - from) % 32;
        let mut entry = 0;
        while moves[entry].0 != 0 && moves[entry].1 != distance {
            entry += 1;
        }
        moves[entry] = (moves[entry].0 | 0x33 << from, distance);
        cell += 1;
    }
    moves
}

#[inline(always)]
fn add_moved<const ROUND: usize>(mut sum: RoundKey, half: RoundKey) -> RoundKey {
    unroll!(ENTRY in [0, 1, 2, 3, 4, 5, 6, 7] {
        let (mask, distance) = const { moves(ROUND)[ENTRY] };
        sum[0] ^= (half[0] & mask).rotate_left(distance);
        sum[1] ^= (half[1] & mask).rotate_left(distance);
    });
    sum
}

/// The constants of the two keyed rows. The kernels add that of the third.
pub(in crate::backend) static CONSTANTS: [RoundKey; spec::MAX_ROUNDS] = {
    let mut constants = [[0; 2]; spec::MAX_ROUNDS];
    let mut round = 0;
    while round < spec::MAX_ROUNDS {
        let mut row = 0;
        while row < 2 {
            let cell = slice(spec::round_constants(round)[row] as u32, 0);
            constants[round][0] |= cell[0].rotate_left(layout::position(round, row));
            constants[round][1] |= cell[1].rotate_left(layout::position(round, row));
            row += 1;
        }
        round += 1;
    }
    constants
};

/// Fills `keys`, which has one entry for each round.
#[inline(never)]
pub(super) fn expand(keys: &mut [RoundKey], [tk1, tk2, tk3]: &[Rows; 3]) {
    // Even rounds use the first two rows, odd rounds the others, stepped once more.
    unroll!(HALF in [0, 1] {
        let rows = |word: &Rows| [word.0[2 * HALF], word.0[2 * HALF + 1]];
        let (tk1, mut tk2, mut tk3) = (rows(tk1), rows(tk2), rows(tk3));
        for pair in keys.chunks_exact_mut(2) {
            let stepped = ([lfsr2(tk2[0]), lfsr2(tk2[1])], [lfsr3(tk3[0]), lfsr3(tk3[1])]);
            if HALF == 1 {
                (tk2, tk3) = stepped;
            }
            pair[HALF] = slice(tk1[0] ^ tk2[0] ^ tk3[0], tk1[1] ^ tk2[1] ^ tk3[1]);
            (tk2, tk3) = stepped;
        }
    });
    unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        let mut round = ROUND;
        while let (Some(key), Some(constant)) = (keys.get_mut(round), CONSTANTS.get(round)) {
            *key = add_moved::<ROUND>(*constant, *key);
            round += PERIOD;
        }
    });
}

/// Changes `keys` as XORing `difference` into TK1 would.
#[inline(never)]
pub(super) fn add_tk1<const ROUNDS: usize>(keys: &mut [RoundKey; ROUNDS], difference: HalfTk1) {
    let Rows([row0, row1, ..]) = difference.into();
    let half = slice(row0, row1);
    unroll!(ROUND in [0, 2, 4, 6, 8, 10, 12, 14] {
        let share = add_moved::<ROUND>([0; 2], half);
        unroll!(CYCLE in [0, 1, 2, 3] {
            if let Some(key) = keys.get_mut(PERIOD * CYCLE + ROUND) {
                *key = [key[0] ^ share[0], key[1] ^ share[1]];
            }
        });
    });
}
