//! MANTIS on many blocks, with a vector for each cell, in which each block has the low nibble of one byte.
//!
//! The S-box is then one shuffle, and the permutations only rename vectors.

use super::block::Keys;
use super::permute::{CONSTANTS, SUBSTITUTE, load};
use super::spec::{ALPHA, STATE_PERMUTATION, TWEAK_PERMUTATION};
use crate::backend::arch::{Nibbles, Register, Watermark, Word, WordVector};
use crate::backend::planes::transpose_bytes;

type Cells<W> = [W; 16];

/// A key's cells, each repeated to fill 32 bits, which a vector can spread as it loads them.
type SpreadKey = [[[u32; 2]; 2]; 4];

macro_rules! for_each_cell {
    ($cell:ident, $body:block) => {
        unroll!($cell in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] $body)
    };
}

/// For each round, the cell of the tweak that it adds to each of the state's.
static TWEAK_CELLS: [[u8; 16]; 8] = const_array!(8, |round| const_array!(16, |cell| {
    let (mut source, mut steps) = (cell, 0);
    while steps <= round {
        source = TWEAK_PERMUTATION[source] as usize;
        steps += 1;
    }
    source as u8
}));

/// The bytes of blocks in a pass.
pub(super) const fn pass_len<W: WordVector>() -> usize {
    8 * 16 * W::BLOCKS
}

/// Works on whole blocks in place. The last pass may have few.
#[inline(always)]
pub(super) fn crypt<V: Register, W: WordVector>(
    (narrow, wide): (V, W),
    mark: Watermark<'_>,
    keys: &Keys,
    tweaks: &[u8],
    blocks: &mut [u8],
) {
    outlined!(wide, mark, |wide| {
        let (key, reflected) = (load(narrow, keys.core), load(narrow, keys.core ^ ALPHA));
        let ends = [
            spread(key ^ load(narrow, keys.before)),
            spread(reflected ^ load(narrow, keys.after)),
        ];
        let mut room = [[SpreadKey::default(); 2]; 8];
        let round_keys = &mut room[..keys.rounds.min(8)];
        for (both, constant) in round_keys.iter_mut().zip(&CONSTANTS) {
            *both = [
                spread(key.xor_table(constant)),
                spread(reflected.xor_table(constant)),
            ];
        }
        for (mut pass, tweaks) in blocks
            .chunks_mut(pass_len::<W>())
            .zip(tweaks.chunks(pass_len::<W>()))
        {
            let state = rounds(
                load_cells(wide, pass),
                &load_cells(wide, tweaks),
                &ends,
                round_keys,
            );
            store_cells(state, &mut pass);
        }
    });
}

#[inline(always)]
fn spread<V: Register>(cells: V) -> SpreadKey {
    let mut key = SpreadKey::default();
    unroll!(ROW in [0, 1, 2, 3] {
        key[ROW] = cells.gather(const { &table!(|byte| 4 * ROW as u8 + byte / 4) }).to_halves();
    });
    key
}

#[inline(always)]
fn addend<W: WordVector>(tweak: W, key: &SpreadKey, cell: usize) -> W {
    tweak ^ tweak.splat(key.as_flattened().as_flattened()[cell])
}

#[inline(always)]
fn rounds<W: WordVector>(
    mut state: Cells<W>,
    tweak: &Cells<W>,
    [first, last]: &[SpreadKey; 2],
    round_keys: &[[SpreadKey; 2]],
) -> Cells<W> {
    let rounds = round_keys.iter().zip(&TWEAK_CELLS);
    for_each_cell!(CELL, {
        state[CELL] = (state[CELL] ^ addend(tweak[CELL], first, CELL)).lookup(SUBSTITUTE);
    });
    for ([key, _], sources) in rounds.clone() {
        let before = state;
        for_each_cell!(CELL, {
            let from = const { STATE_PERMUTATION[CELL] as usize };
            state[CELL] = before[from] ^ addend(tweak[usize::from(sources[from] % 16)], key, from);
        });
        mix(&mut state);
        for_each_cell!(CELL, { state[CELL] = state[CELL].lookup(SUBSTITUTE) });
    }
    mix(&mut state);
    for ([_, key], sources) in rounds.rev() {
        for_each_cell!(CELL, { state[CELL] = state[CELL].lookup(SUBSTITUTE) });
        mix(&mut state);
        let mixed = state;
        for_each_cell!(CELL, {
            let to = const { STATE_PERMUTATION[CELL] as usize };
            state[to] = mixed[CELL] ^ addend(tweak[usize::from(sources[to] % 16)], key, to);
        });
    }
    for_each_cell!(CELL, {
        state[CELL] = state[CELL].lookup(SUBSTITUTE) ^ addend(tweak[CELL], last, CELL);
    });
    state
}

/// Each cell becomes the XOR of the other three in its column.
#[inline(always)]
fn mix<W: WordVector>(state: &mut Cells<W>) {
    unroll!(A in [0, 1, 2, 3] {
        let [a, b, c, d] = [state[A], state[A + 4], state[A + 8], state[A + 12]];
        let (upper, lower) = (a ^ b, c ^ d);
        [state[A], state[A + 4], state[A + 8], state[A + 12]] = [b ^ lower, a ^ lower, upper ^ d, upper ^ c];
    });
}

/// A lane has two blocks, so its rows are the first and the second half of one, and then of the other.
#[inline(always)]
fn load_cells<W: WordVector>(proof: W, pass: &[u8]) -> Cells<W> {
    let (a, b) = (proof.load_rows(&pass, 0), proof.load_rows(&pass, W::GROUPS));
    let mut cells = [proof; 16];
    unroll!(HALF in [0, 1] {
        let bytes = transpose_bytes([a[HALF], a[HALF + 2], b[HALF], b[HALF + 2]]);
        unroll!(BYTE in [0, 1, 2, 3] {
            let Nibbles { high, low, .. } = Nibbles::of(bytes[BYTE]);
            [cells[8 * HALF + 2 * BYTE], cells[8 * HALF + 2 * BYTE + 1]] = [high, low];
        });
    });
    cells
}

#[inline(always)]
fn store_cells<W: WordVector>(cells: Cells<W>, pass: &mut &mut [u8]) {
    let mut bytes = [[cells[0]; 4]; 2];
    unroll!(BYTE in [0, 1, 2, 3, 4, 5, 6, 7] {
        bytes[BYTE / 4][BYTE % 4] = cells[2 * BYTE].shift_left::<4>() ^ cells[2 * BYTE + 1];
    });
    let (first, second) = (transpose_bytes(bytes[0]), transpose_bytes(bytes[1]));
    W::store_rows([first[0], second[0], first[1], second[1]], pass, 0);
    W::store_rows([first[2], second[2], first[3], second[3]], pass, W::GROUPS);
}
