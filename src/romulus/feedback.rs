//! How Romulus-N and -M pass one piece of the message through the chaining state.

use super::padding::{pad, xor_into};
use crate::backend::Kernel;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Encrypt,
    Decrypt,
}

/// Encrypts or decrypts piece `index` of `buffer`, and returns `state` with its plaintext added.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn feed<K: Kernel>(
    kernel: K,
    state: K::State,
    buffer: &mut [u8],
    index: usize,
    direction: Direction,
) -> K::State {
    let keystream = kernel.output_map(state);
    let rest = buffer.get_mut(16 * index..).unwrap_or_default();
    let plaintext = if let Some(whole) = rest.first_chunk_mut() {
        let input = kernel.load(whole);
        let output = input ^ keystream;
        *whole = kernel.store(output);
        match direction {
            Direction::Encrypt => input,
            Direction::Decrypt => output,
        }
    } else {
        let input = pad(rest);
        xor_into(rest, &kernel.store(keystream));
        kernel.load(&match direction {
            Direction::Encrypt => input,
            Direction::Decrypt => pad(rest),
        })
    };
    state ^ plaintext
}
