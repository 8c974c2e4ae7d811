//! What the fixsliced kernel calls, in Rust. The `armv7m` backend has the same in assembly.

use super::rows::Rows;
use super::schedule::RoundKey;
use super::two_blocks;
use crate::backend::{HalfTk1, PLUS_ROUNDS};
use crate::wipe::wipe;

pub(super) use super::one_block::encrypt;
pub(super) use super::schedule::{add_tk1, expand};

#[inline(always)]
pub(super) fn encrypt_both(keys: [&[RoundKey]; 2], blocks: [Rows; 2]) -> [Rows; 2] {
    two_blocks::encrypt(keys, blocks)
}

#[inline(always)]
pub(super) fn encrypt_twins(keys: &[RoundKey; PLUS_ROUNDS], blocks: [Rows; 2]) -> [Rows; 2] {
    two_blocks::encrypt([keys, keys], blocks)
}

/// Encrypts under `keys`, and under them with [`HalfTk1::FORK`] added.
#[inline(always)]
pub(super) fn encrypt_fork(keys: &[RoundKey; PLUS_ROUNDS], block: Rows) -> [Rows; 2] {
    let mut forked = *keys;
    add_tk1(&mut forked, HalfTk1::FORK);
    let blocks = two_blocks::encrypt([keys, &forked], [block; 2]);
    wipe(&mut forked, [[0; 2]; PLUS_ROUNDS]);
    blocks
}
