//! Round keys for the fixsliced kernels.
//!
//! The tweakey words are never permuted. For each round, their XOR goes through one precomputed
//! set of masks and rotations that stands for all earlier permutations and the drifting layout.
//!
//! In a key, bits (0, 3) and (2, 1) of each cell are where the state has them. Bits (4, 5) and
//! (6, 7) fill the gaps, four places to the left.

use super::layout;
use crate::backend::arch::Watermark;
use crate::backend::skinny::chain::rows::{Rows, bytes, lfsr, swap_bits};
use crate::backend::skinny::kernel::{HalfTk1, RoundKey};
use crate::backend::skinny::spec;

/// The rounds after which both the permutation and the layout repeat.
const PERIOD: usize = 16;

/// Two rows of a tweakey word in the form of a key for round 0.
#[cfg_attr(not(unoptimized), inline(always))]
const fn slice(row0: u32, row1: u32) -> RoundKey {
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

/// Once inlined, `moves` is a constant and the empty entries vanish.
#[cfg_attr(not(unoptimized), inline(always))]
fn add_moved(mut sum: RoundKey, half: RoundKey, moves: &[(u32, u32); 8]) -> RoundKey {
    unroll!(ENTRY in [0, 1, 2, 3, 4, 5, 6, 7] {
        let (mask, distance) = moves[ENTRY];
        sum[0] ^= (half[0] & mask).rotate_left(distance);
        sum[1] ^= (half[1] & mask).rotate_left(distance);
    });
    sum
}

/// How far the layout of `round` has each keyed row from where round 0 has it.
const fn drift(round: usize) -> [u32; 2] {
    const_array!(2, |row| (32 + layout::position(round, row)
        - layout::position(0, row))
        % 32)
}

/// The masks of the two keyed rows in a key for round 0.
const ROW_MASKS: [u32; 2] = [bytes(0x33), bytes(0xcc)];

#[inline(always)]
const fn from_cells([row0, row1]: RoundKey, drift: [u32; 2]) -> RoundKey {
    let key = slice(row0, row1);
    const_array!(2, |word| {
        (key[word] & ROW_MASKS[0]).rotate_left(drift[0])
            | (key[word] & ROW_MASKS[1]).rotate_left(drift[1])
    })
}

#[inline(always)]
const fn to_cells(key: RoundKey, drift: [u32; 2]) -> RoundKey {
    let [first, second] = const_array!(2, |word| {
        key[word].rotate_right(drift[0]) & ROW_MASKS[0]
            | key[word].rotate_right(drift[1]) & ROW_MASKS[1]
    });
    let [bits0145, bits2367] = swap_bits(first, second, bytes(0x0a), 0);
    swap_bits(bits0145, bits2367, bytes(0x33), 2)
}

#[inline(always)]
pub(super) fn convert<const TO_CELLS: bool>(keys: &mut [RoundKey]) {
    for keys in keys.chunks_exact_mut(8) {
        unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7] {
            keys[ROUND] = match TO_CELLS {
                true => to_cells(keys[ROUND], const { drift(ROUND) }),
                false => from_cells(keys[ROUND], const { drift(ROUND) }),
            };
        });
    }
}

/// The constants of the two keyed rows. The rounds add that of the third.
pub(crate) static CONSTANTS: [RoundKey; spec::MAX_ROUNDS] =
    const_array!(spec::MAX_ROUNDS, |round| {
        let [first, second, ..] = spec::round_constants(round);
        from_cells([first as u32, second as u32], drift(round))
    });

/// Fills `keys`, one for each round, with the tweakey's share added to `base`: [`CONSTANTS`], or
/// the stored keys of a cipher that this is the tweak of.
#[inline(never)]
pub(super) fn expand(
    mark: Watermark<'_>,
    keys: &mut [RoundKey],
    [tk1, tk2, tk3]: &[Rows; 3],
    base: &[RoundKey],
) {
    mark.note();
    // Knowing their number, LLVM would unroll everything at opt-level 3, into 11 KB.
    #[cfg(target_arch = "riscv32")]
    let (keys, base) = core::hint::black_box((keys, base));
    // Even rounds use the first two rows, odd rounds the others, stepped once more.
    unroll!(HALF in [0, 1] {
        let rows = |word: &Rows| [word.0[2 * HALF], word.0[2 * HALF + 1]];
        let (tk1, mut tk2, mut tk3) = (rows(tk1), rows(tk2), rows(tk3));
        for pair in keys.chunks_exact_mut(2) {
            let stepped = (
                [lfsr::<8, 1>(tk2[0]), lfsr::<8, 1>(tk2[1])],
                [lfsr::<8, 2>(tk3[0]), lfsr::<8, 2>(tk3[1])],
            );
            if HALF == 1 {
                (tk2, tk3) = stepped;
            }
            pair[HALF] = slice(tk1[0] ^ tk2[0] ^ tk3[0], tk1[1] ^ tk2[1] ^ tk3[1]);
            (tk2, tk3) = stepped;
        }
    });
    unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        place(keys, base, ROUND, const { &moves(ROUND) });
    });
}

/// Takes the sliced keys of `round` and of every sixteenth after it to their layout.
#[cfg_attr(not(unoptimized), inline(always))]
fn place(keys: &mut [RoundKey], base: &[RoundKey], mut round: usize, moves: &[(u32, u32); 8]) {
    let rounds = keys.len().min(base.len());
    while round < rounds {
        keys[round] = add_moved(base[round], keys[round], moves);
        round += PERIOD;
    }
}

#[inline(never)]
pub(super) fn add_tk1<const ROUNDS: usize>(
    mark: Watermark<'_>,
    keys: &mut [RoundKey; ROUNDS],
    difference: HalfTk1,
) {
    mark.note();
    let Rows([row0, row1, ..]) = difference.into();
    let half = slice(row0, row1);
    unroll!(ROUND in [0, 2, 4, 6, 8, 10, 12, 14] {
        add_share(keys, ROUND, add_moved([0; 2], half, const { &moves(ROUND) }));
    });
}

#[cfg_attr(not(unoptimized), inline(always))]
fn add_share(keys: &mut [RoundKey], round: usize, share: RoundKey) {
    unroll!(CYCLE in [0, 1, 2, 3] {
        if let Some(key) = keys.get_mut(PERIOD * CYCLE + round) {
            *key = [key[0] ^ share[0], key[1] ^ share[1]];
        }
    });
}
