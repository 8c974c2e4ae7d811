//! The padding of every mode but Romulus: a byte 0x80 and then zeros, after a short block only.

use super::{Direction, copy, xor_into};
use crate::backend::Block;

/// The first block of `rest`, padded if it is short.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn padded(rest: &[u8]) -> Block {
    match rest.first_chunk() {
        Some(whole) => copy(whole),
        None => pad_short(rest),
    }
}

#[cfg_attr(simd, cold)]
fn pad_short(rest: &[u8]) -> Block {
    let mut block = [0; 16];
    xor_into(&mut block, rest);
    block[rest.len() % 16] = 0x80;
    block
}

/// Encrypts or decrypts `rest`, which is shorter than a block, and returns its padded plaintext.
/// The keystream that it does not use stays out of that.
#[cfg_attr(simd, cold)]
pub(crate) fn crypt_short(rest: &mut [u8], keystream: &Block, direction: Direction) -> Block {
    debug_assert!(rest.len() < 16);
    let input = pad_short(rest);
    xor_into(rest, keystream);
    match direction {
        Direction::Encrypt => input,
        Direction::Decrypt => pad_short(rest),
    }
}
