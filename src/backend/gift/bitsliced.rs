//! Bitsliced GIFT on many lanes under one key, after Engel, "Efficient Implementation Strategies
//! for Block Ciphers on ARMv8".
//!
//! Eight vectors of lanes are transposed, so that each holds one slice of one half, with a lane in
//! each bit of a byte. Such a *set* stays in registers, and a slice's move is a byte shuffle.

use super::cells::{CellKey, Gather, INVERTED, Move};
use super::sbox::{substitute, substitute_back};
use crate::backend::arch::{Table, Watermark, WordVector};
use crate::backend::planes::transpose;

/// The sets in a pass. They share the work on the round key, and only NEON has registers for two.
const SETS: usize = if cfg!(isa = "aarch64") { 2 } else { 1 };

/// The four slices of each half.
type Set<V> = [[V; 4]; 2];

/// The bytes in a pass.
pub(super) const fn pass_len<V: WordVector>() -> usize {
    16 * 8 * V::BLOCKS * SETS
}

/// Works on whole passes in place.
#[inline(always)]
pub(super) fn crypt<V: WordVector, const BITS: usize, const DECRYPT: bool>(
    proof: V,
    mark: Watermark<'_>,
    keys: &[CellKey],
    passes: &mut [u8],
) {
    debug_assert!(passes.len() % pass_len::<V>() == 0);
    outlined!(proof, mark, {
        for mut pass in passes.chunks_exact_mut(pass_len::<V>()) {
            let mut sets = [[[proof; 4]; 2]; SETS];
            for (index, set) in sets.iter_mut().enumerate() {
                *set = load(proof, pass, index);
            }
            rounds::<V, BITS, DECRYPT>(keys, &mut sets);
            for (index, set) in sets.into_iter().enumerate() {
                store(set, &mut pass, index);
            }
        }
    });
}

#[inline(always)]
fn load<V: WordVector>(proof: V, pass: &[u8], set: usize) -> Set<V> {
    let mut row = [proof; 8];
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        row[I] = proof.load(&pass, V::BLOCKS * (8 * set + I));
    });
    transpose(&mut row);
    let [a, b, c, d, e, f, g, h] = inverted(row);
    [[a, b, c, d], [e, f, g, h]]
}

#[inline(always)]
fn store<V: WordVector>([[a, b, c, d], [e, f, g, h]]: Set<V>, pass: &mut &mut [u8], set: usize) {
    let mut row = inverted([a, b, c, d, e, f, g, h]);
    transpose(&mut row);
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        row[I].store(pass, V::BLOCKS * (8 * set + I));
    });
}

#[inline(always)]
fn inverted<V: WordVector>(mut row: [V; 8]) -> [V; 8] {
    unroll!(BIT in [0, 1, 2, 3, 4, 5, 6, 7] {
        if INVERTED >> BIT & 1 == 1 {
            row[BIT] = row[BIT].xor_table(&Table([0xff; 16]));
        }
    });
    row
}

#[inline(always)]
fn rounds<V: WordVector, const BITS: usize, const DECRYPT: bool>(
    keys: &[CellKey],
    sets: &mut [Set<V>; SETS],
) {
    if DECRYPT {
        for_each_round!(backwards, PHASE, key in keys, {
            add_key::<V, BITS>(sets, key);
            for set in sets.iter_mut() {
                permute::<V, BITS, PHASE, true>(set);
                *set = [substitute_back(set[0]), substitute_back(set[1])];
            }
        });
    } else {
        for_each_round!(forwards, PHASE, key in keys, {
            for set in sets.iter_mut() {
                *set = [substitute(set[0]), substitute(set[1])];
                permute::<V, BITS, PHASE, false>(set);
            }
            add_key::<V, BITS>(sets, key);
        });
    }
}

#[inline(always)]
fn add_key<V: WordVector, const BITS: usize>(sets: &mut [Set<V>; SETS], key: &CellKey) {
    let without_key = if BITS == 64 { 2 } else { 0 };
    unroll!(HALF in [0, 1] {
        let cells = sets[0][0][0].broadcast(&key[HALF].0);
        unroll!(SLICE in [0, 1, 2, 3] {
            const SPREAD: Table = table!(|cell| (cell >> SLICE & 1) * 0xff);
            if SLICE != without_key {
                let addend = cells.lookup(&SPREAD);
                for set in sets.iter_mut() {
                    set[HALF][SLICE] = set[HALF][SLICE] ^ addend;
                }
            }
        });
    });
}

#[inline(always)]
fn permute<V: WordVector, const BITS: usize, const PHASE: usize, const UNDO: bool>(
    set: &mut Set<V>,
) {
    unroll!(SLICE in [0, 1, 2] {
        let Move { same, across } = &const { Move::of_slice(BITS, PHASE, SLICE, UNDO) };
        let halves = [set[0][SLICE], set[1][SLICE]];
        unroll!(HALF in [0, 1] {
            set[HALF][SLICE] =
                gathered(halves[HALF], &same[HALF]) ^ gathered(halves[1 - HALF], &across[HALF]);
        });
    });
}

#[inline(always)]
fn gathered<V: WordVector>(bytes: V, gather: &Gather) -> V {
    if gather.takes_nothing {
        bytes.broadcast(&Table::ZERO.0)
    } else if gather.moves_nothing {
        bytes
    } else {
        bytes.shuffle_exactly(bytes.broadcast(&gather.sources.0))
    }
}
