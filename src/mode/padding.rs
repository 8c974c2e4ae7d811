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

#[cfg_attr(large_cpu, cold)]
#[cfg_attr(not(any(large_cpu, unoptimized)), inline(always))]
fn pad_short(rest: &[u8]) -> Block {
    let mut block = [0; 16];
    block[rest.len() % 16] = 0x80;
    add_bytes(&mut block, rest);
    block
}

/// Firmware keeps one copy of this loop, which the compiler unrolls.
#[cfg_attr(not(large_cpu), inline(never))]
fn add_bytes(target: &mut [u8], source: &[u8]) {
    xor_into(target, source);
}

/// Encrypts or decrypts `rest`, which is shorter than a block, and replaces the keystream in `block`
/// with the padded plaintext. The keystream that it does not use stays out of that.
#[cfg_attr(large_cpu, cold)]
#[cfg_attr(not(any(large_cpu, unoptimized)), inline(always))]
pub(crate) fn crypt_short(rest: &mut [u8], block: &mut Block, direction: Direction) {
    debug_assert!(rest.len() < 16);
    let keystream = copy(block);
    if direction == Direction::Decrypt {
        add_bytes(rest, &keystream);
    }
    *block = pad_short(rest);
    if direction == Direction::Encrypt {
        add_bytes(rest, &keystream);
    }
}
