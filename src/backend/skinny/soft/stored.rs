//! The fixsliced kernel for the block ciphers: stored round keys, and the inverse.

use super::layout::{self, add_row};
use super::one_block::{self, add_key};
use super::rows::{Rows, bytes};
use super::schedule::{self, RoundKey};
use super::slices::{slice, unslice, unsubstitute};
use crate::backend::{Block, block_kernel::KeyPair, spec::MAX_ROUNDS};
use crate::wipe::wipe;

/// Two rows of a key in the layout of `ROUND`.
#[inline(always)]
fn place<const ROUND: usize>(row0: u32, row1: u32) -> RoundKey {
    let distances = const {
        [
            layout::position(ROUND, 0),
            (layout::position(ROUND, 1) + 30) % 32,
        ]
    };
    schedule::slice(row0, row1).map(|word| {
        (word & bytes(0x33)).rotate_left(distances[0])
            | (word & bytes(0xcc)).rotate_left(distances[1])
    })
}

pub(super) fn skinny<const DECRYPT: bool>(keys: &[KeyPair], block: &Block) -> Block {
    let mut buffer = [[0; 2]; MAX_ROUNDS];
    for (placed, pairs) in buffer.chunks_exact_mut(8).zip(keys.chunks_exact(4)) {
        unroll!(PAIR in [0, 1, 2, 3] {
            let Rows([a, b, c, d]) = Rows::load(&pairs[PAIR]);
            placed[2 * PAIR] = place::<{ 2 * PAIR }>(a, b);
            placed[2 * PAIR + 1] = place::<{ 2 * PAIR + 1 }>(c, d);
        });
    }
    let placed = &buffer[..MAX_ROUNDS.min(2 * keys.len())];
    let output = match DECRYPT {
        false => one_block::encrypt(placed, Rows::load(block)),
        true => decrypt(placed, Rows::load(block)),
    };
    wipe(&mut buffer, [[0; 2]; MAX_ROUNDS]);
    output.store()
}

#[inline(always)]
fn unmix<const ROUND: usize>(word: u32) -> u32 {
    add_row::<ROUND, 2, 1>(add_row::<ROUND, 0, 2>(add_row::<ROUND, 2, 3>(word)))
}

#[inline(never)]
fn decrypt(mut keys: &[RoundKey], block: Rows) -> Rows {
    let mut state = slice(block);
    let mut row2_constant = 0b10u32;
    while let Some((rest, quad)) = keys.split_last_chunk::<4>() {
        row2_constant = row2_constant.rotate_left(16);
        unroll!(ROUND in [3, 2, 1, 0] {
            let unmixed = [
                unmix::<ROUND>(state[0]),
                unmix::<ROUND>(state[1]),
                unmix::<ROUND>(state[2]),
                unmix::<ROUND>(state[3]),
            ];
            state = unsubstitute(add_key::<ROUND>(unmixed, quad[ROUND], row2_constant));
        });
        keys = rest;
    }
    unslice(state)
}
