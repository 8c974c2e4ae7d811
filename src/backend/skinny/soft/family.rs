//! Any SKINNY variant on one block, from stored round keys.

use super::{nibbles, stored};
use crate::backend::Block;
use crate::backend::block_kernel::{BlockJob, BlockKernel, KeyPair};
use crate::backend::spec::{self, MAX_ROUNDS};
use crate::wipe::wipe;

#[derive(Clone, Copy)]
struct Portable;

impl BlockKernel for Portable {}

#[inline(never)]
pub(in crate::backend) fn run<J: BlockJob>(job: J) -> J::Output {
    job.run(Portable)
}

/// One cell to a byte.
fn cells<const BITS: usize>(word: &Block) -> Block {
    match BITS {
        4 => nibbles::unpack(word),
        _ => *word,
    }
}

/// The LFSR of tweakey word `WORD`, on eight cells.
#[inline(always)]
fn step<const BITS: usize, const WORD: usize>(x: u64) -> u64 {
    const LOW: u64 = u64::from_le_bytes([1; 8]);
    let (top, taps) = (BITS as u32 - 1, if BITS == 8 { [5, 6] } else { [2, 3] });
    let below_top = const { LOW * ((1 << (BITS - 1)) - 1) };
    match WORD {
        0 => x,
        1 => (x & below_top) << 1 | (x >> top ^ x >> taps[0]) & LOW,
        _ => (x >> 1 & below_top) | ((x ^ x >> taps[1]) & LOW) << top,
    }
}

/// The second half of a tweakey word, as it becomes the first.
#[inline(always)]
fn advance<const BITS: usize, const WORD: usize>(half: u64) -> u64 {
    let mut moved = 0;
    unroll!(CELL in [0, 1, 2, 3, 4, 5, 6, 7] {
        let source = const { spec::tweakey_cell(1, CELL) % 8 };
        moved |= (half >> (8 * source) & 0xff) << (8 * CELL);
    });
    step::<BITS, WORD>(moved)
}

/// Adds the share of tweakey word `WORD` to the keys of each round.
fn add_word<const BITS: usize, const WORD: usize>(keys: &mut [KeyPair], word: &Block) {
    let word = u128::from_le_bytes(cells::<BITS>(word));
    let (mut even, mut odd) = (word as u64, (word >> 64) as u64);
    for pair in keys {
        odd = advance::<BITS, WORD>(odd);
        let share = u128::from(even) | u128::from(odd) << 64;
        *pair = (u128::from_le_bytes(*pair) ^ share).to_le_bytes();
        even = advance::<BITS, WORD>(even);
    }
}

#[inline(never)]
pub(in crate::backend) fn expand<const BITS: usize>(tweakey: &[Block; 3], keys: &mut [KeyPair]) {
    static CONSTANTS: [KeyPair; MAX_ROUNDS / 2] = {
        let mut constants = [[0; 16]; MAX_ROUNDS / 2];
        let mut pair = 0;
        while pair < MAX_ROUNDS / 2 {
            constants[pair] = spec::pair_constants(pair);
            pair += 1;
        }
        constants
    };
    for (pair, constants) in keys.iter_mut().zip(&CONSTANTS) {
        *pair = *constants;
    }
    add_word::<BITS, 0>(keys, &tweakey[0]);
    add_word::<BITS, 1>(keys, &tweakey[1]);
    add_word::<BITS, 2>(keys, &tweakey[2]);
}

#[inline(never)]
pub(in crate::backend) fn skinny<const BITS: usize, const DECRYPT: bool>(
    keys: &[KeyPair],
    tweak: Option<&[Block; 2]>,
    block: &Block,
) -> Block {
    let Some([tk1, tk2]) = tweak else {
        return match BITS {
            4 => nibbles::skinny::<DECRYPT>(keys, block),
            _ => stored::skinny::<DECRYPT>(keys, block),
        };
    };
    let mut buffer = [[0; 16]; MAX_ROUNDS / 2];
    let tweaked = &mut buffer[..keys.len().min(MAX_ROUNDS / 2)];
    tweaked.copy_from_slice(&keys[..tweaked.len()]);
    add_word::<BITS, 0>(tweaked, tk1);
    add_word::<BITS, 1>(tweaked, tk2);
    let output = skinny::<BITS, DECRYPT>(tweaked, None, block);
    wipe(&mut buffer, [[0; 16]; MAX_ROUNDS / 2]);
    output
}
