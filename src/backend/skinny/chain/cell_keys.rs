//! The schedule with a cell to a byte.
//!
//! It serves the kernels that take round keys in the cell form: SKINNY-64, `plain`, the compact build
//! and ARMv7-A. The words are never permuted. Each round picks its cells from their sum, through a table.

use super::nibbles;
use super::rows::{Rows, lfsr};
use crate::backend::arch::{Block, Watermark};
use crate::backend::skinny::kernel::{HalfTk1, RoundKey};
use crate::backend::skinny::spec::{self, MAX_ROUNDS, PERMUTATION_ORDER};

/// For each round until the permutation repeats, the cells that it takes from its half of a word.
pub(super) static SOURCES: [[u8; 8]; PERMUTATION_ORDER] =
    const_array!(PERMUTATION_ORDER, |round| spec::key_cells(round));

/// Those of the two keyed rows.
pub(super) static CONSTANTS: [RoundKey; MAX_ROUNDS] = const_array!(MAX_ROUNDS, |round| {
    let [first, second, ..] = spec::round_constants(round);
    [first as u32, second as u32]
});

/// The share in `round` of the two rows of a half.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn permuted([first, second]: [u32; 2], round: usize) -> RoundKey {
    let (cells, mut key) = ([first.to_le_bytes(), second.to_le_bytes()], [0; 2]);
    let (cells, sources) = (cells.as_flattened(), &SOURCES[round % PERMUTATION_ORDER]);
    unroll!(CELL in [3, 2, 1, 0, 7, 6, 5, 4] {
        key[CELL / 4] = key[CELL / 4] << 8 | u32::from(cells[usize::from(sources[CELL] % 8)]);
    });
    key
}

/// Fills `keys` with those of `base` plus the shares of the tweakey.
#[inline(never)]
pub(super) fn expand_onto<const BITS: usize>(
    mark: Watermark<'_>,
    keys: &mut [RoundKey],
    [tk1, tk2, tk3]: &[Rows; 3],
    base: &[RoundKey],
) {
    mark.note();
    // Even rounds use the first two rows, and odd rounds the others, stepped once more. Hiding the
    // numbers keeps LLVM from unrolling the loops at opt-level 3.
    let (rounds, halves) = core::hint::black_box((keys.len(), 2));
    for half in 0..halves {
        let rows = |word: &Rows| [word.0[half % 2 * 2], word.0[half % 2 * 2 + 1]];
        let (tk1, mut tk2, mut tk3, mut round) = (rows(tk1), rows(tk2), rows(tk3), half);
        while let (true, Some(key), Some(base)) =
            (round < rounds, keys.get_mut(round), base.get(round))
        {
            if round > 0 {
                tk2 = [lfsr::<BITS, 1>(tk2[0]), lfsr::<BITS, 1>(tk2[1])];
                tk3 = [lfsr::<BITS, 2>(tk3[0]), lfsr::<BITS, 2>(tk3[1])];
            }
            let share = permuted([tk1[0] ^ tk2[0] ^ tk3[0], tk1[1] ^ tk2[1] ^ tk3[1]], round);
            *key = [base[0] ^ share[0], base[1] ^ share[1]];
            round += 2;
        }
    }
}

/// See `Routines::add_tk1`. A share serves every sixteenth round.
#[allow(dead_code, reason = "only RV32 calls it")]
#[inline(always)]
pub(super) fn add_tk1(keys: &mut [RoundKey], difference: HalfTk1) {
    let Rows([first, second, ..]) = difference.into();
    for pair in 0..core::hint::black_box(PERMUTATION_ORDER / 2) {
        let (share, mut round) = (permuted([first, second], 2 * pair), 2 * pair);
        while let Some(key) = keys.get_mut(round) {
            *key = [key[0] ^ share[0], key[1] ^ share[1]];
            round += PERMUTATION_ORDER;
        }
    }
}

#[inline(always)]
fn cells_of<const BITS: usize>(word: &Block) -> Rows {
    match BITS {
        4 => Rows::load(&nibbles::unpack(word)),
        _ => Rows::load(word),
    }
}

#[inline(always)]
pub(crate) fn expand<const BITS: usize, const ROUNDS: usize>(
    mark: Watermark<'_>,
    [tk1, tk2, tk3]: &[Block; 3],
) -> [RoundKey; ROUNDS] {
    let tweakey = &[
        cells_of::<BITS>(tk1),
        cells_of::<BITS>(tk2),
        cells_of::<BITS>(tk3),
    ];
    let mut keys = [[0; 2]; ROUNDS];
    expand_onto::<BITS>(mark, &mut keys, tweakey, &CONSTANTS);
    keys
}

/// Runs `work` on `keys` with the tweak's share added, or on `keys` themselves if there is none.
#[inline(always)]
pub(crate) fn with_tweak<const BITS: usize>(
    mark: Watermark<'_>,
    keys: &[RoundKey],
    tweak: Option<&[Block; 2]>,
    work: impl Fn(&[RoundKey]) -> Block,
) -> Block {
    let work = |keys: &[RoundKey]| mark.outline(|| work(keys));
    let Some([tk1, tk2]) = tweak else {
        return work(keys);
    };
    mark.outline(|| {
        let tweaked = &mut [[0; 2]; MAX_ROUNDS][..keys.len().min(MAX_ROUNDS)];
        let tweak = &[cells_of::<BITS>(tk1), cells_of::<BITS>(tk2), Rows::ZERO];
        expand_onto::<BITS>(mark, tweaked, tweak, keys);
        work(tweaked)
    })
}
