//! The schedule as the specification steps it, with a cell to a byte.
//!
//! It serves the kernels that store round keys in the cell form: SKINNY-64, the compact build and
//! ARMv7-A.

use super::nibbles;
use super::rows::{Rows, lfsr};
use crate::backend::arch::{Block, Watermark};
use crate::backend::skinny::kernel::{RoundKey, copy_into};
use crate::backend::skinny::spec::{self, MAX_ROUNDS};

/// The second half of tweakey word `WORD`, as it becomes the first.
#[inline(always)]
fn advance<const BITS: usize, const WORD: usize>(half: RoundKey) -> RoundKey {
    let mut moved = [0; 2];
    unroll!(CELL in [0, 1, 2, 3, 4, 5, 6, 7] {
        let source = const { spec::tweakey_cell(1, CELL) % 8 };
        moved[CELL / 4] |= (half[source / 4] >> (source % 4 * 8) & 0xff) << (CELL % 4 * 8);
    });
    [lfsr::<BITS, WORD>(moved[0]), lfsr::<BITS, WORD>(moved[1])]
}

/// Adds the share of tweakey word `WORD` to the key of each round.
#[inline(never)]
fn add_word<const BITS: usize, const WORD: usize>(
    mark: Watermark<'_>,
    keys: &mut [RoundKey],
    word: &Block,
) {
    mark.note();
    let Rows([a, b, c, d]) = match BITS {
        4 => Rows::load(&nibbles::unpack(word)),
        _ => Rows::load(word),
    };
    let (mut even, mut odd) = ([a, b], [c, d]);
    for pair in keys.chunks_exact_mut(2) {
        odd = advance::<BITS, WORD>(odd);
        pair[0] = [pair[0][0] ^ even[0], pair[0][1] ^ even[1]];
        pair[1] = [pair[1][0] ^ odd[0], pair[1][1] ^ odd[1]];
        even = advance::<BITS, WORD>(even);
    }
}

#[inline(always)]
pub(crate) fn expand<const BITS: usize, const ROUNDS: usize>(
    mark: Watermark<'_>,
    [tk1, tk2, tk3]: &[Block; 3],
) -> [RoundKey; ROUNDS] {
    static CONSTANTS: [RoundKey; MAX_ROUNDS] = const_array!(MAX_ROUNDS, |round| {
        let [first, second, ..] = spec::round_constants(round);
        [first as u32, second as u32]
    });
    let mut keys = [[0; 2]; ROUNDS];
    keys.copy_from_slice(&CONSTANTS[..ROUNDS]);
    add_word::<BITS, 0>(mark, &mut keys, tk1);
    add_word::<BITS, 1>(mark, &mut keys, tk2);
    add_word::<BITS, 2>(mark, &mut keys, tk3);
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
        let mut buffer = [[0; 2]; MAX_ROUNDS];
        let tweaked = copy_into(&mut buffer, keys);
        add_word::<BITS, 0>(mark, tweaked, tk1);
        add_word::<BITS, 1>(mark, tweaked, tk2);
        work(tweaked)
    })
}
