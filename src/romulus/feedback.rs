//! How Romulus-N and -M pass one piece of the message through the chaining state.

use crate::backend::{Block, skinny::Encoding};
use crate::mode::Direction;
use core::iter::zip;

/// Encrypts or decrypts the first piece of `rest`, and adds its plaintext to `state`.
/// This is the specification's function ρ.
// In the compact build its temporaries get a frame beside the cipher's, rather than above it.
#[cfg_attr(not(any(unoptimized, skinny_romulus_compact)), inline(always))]
#[cfg_attr(skinny_romulus_compact, inline(never))]
pub(crate) fn feed<E: Encoding>(
    encoding: E,
    state: &mut E::State,
    rest: &mut [u8],
    direction: Direction,
) {
    let keystream = encoding.output_map(*state);
    // The compact build has only the path that any piece can take.
    let plaintext =
        if let (false, Some(whole)) = (cfg!(skinny_romulus_compact), rest.first_chunk_mut()) {
            let input = encoding.load(whole);
            let output = input ^ keystream;
            *whole = encoding.store(output);
            match direction {
                Direction::Encrypt => input,
                Direction::Decrypt => output,
            }
        } else {
            encoding.load(&feed_bytes(rest, &encoding.store(keystream), direction))
        };
    *state = *state ^ plaintext;
}

/// XORs `keystream` into the first piece of `rest`, and returns that piece's padded plaintext.
#[inline]
#[cfg_attr(simd, cold)]
fn feed_bytes(rest: &mut [u8], keystream: &Block, direction: Direction) -> Block {
    let mut plaintext = [0; 16];
    // A whole piece overwrites the length.
    plaintext[15] = rest.len() as u8;
    for ((byte, key), plain) in zip(zip(rest, keystream), &mut plaintext) {
        let input = *byte;
        *byte ^= key;
        *plain = match direction {
            Direction::Encrypt => input,
            Direction::Decrypt => *byte,
        };
    }
    plaintext
}
