//! How Romulus-N and -M pass one piece of the message through the chaining state.

use crate::backend::Block;
use crate::backend::skinny::{self, Encoding};
use crate::mode::Direction;

/// Encrypts or decrypts the first piece of `rest`, and adds its plaintext to `state`.
/// This is the specification's function ρ, with the padding of a short piece.
// In the compact build its temporaries get a frame beside the cipher's, rather than above it.
#[cfg_attr(not(any(unoptimized, skinny_romulus_compact)), inline(always))]
#[cfg_attr(skinny_romulus_compact, inline(never))]
pub(crate) fn feed<E: Encoding>(
    encoding: E,
    state: &mut E::State,
    rest: &mut [u8],
    direction: Direction,
) {
    if let Some(state) = encoding.bytes_of(state) {
        return feed_in_place(state, rest, direction);
    }
    let keystream = encoding.output_map(*state);
    // The compact build has only the path that any piece can take.
    let plaintext = match (cfg!(skinny_romulus_compact), rest.first_chunk_mut()) {
        (false, Some(whole)) => {
            let decrypts = direction == Direction::Decrypt;
            let [output, plaintext] = skinny::feed(keystream, encoding.load(whole), decrypts);
            *whole = encoding.store(output);
            plaintext
        }
        _ => {
            let block = &mut encoding.store(keystream);
            feed_bytes(rest, block, direction);
            encoding.load(block)
        }
    };
    *state = *state ^ plaintext;
}

#[inline(always)]
fn feed_in_place(state: &mut Block, rest: &mut [u8], direction: Direction) {
    if rest.len() < 16 {
        state[15] ^= rest.len() as u8;
    }
    // When optimising for size, LLVM would test the direction at every byte.
    match direction {
        Direction::Encrypt => feed_each_byte::<false>(state, rest),
        Direction::Decrypt => feed_each_byte::<true>(state, rest),
    }
}

#[inline(always)]
fn feed_each_byte<const DECRYPT: bool>(state: &mut Block, rest: &mut [u8]) {
    for (state, byte) in state.iter_mut().zip(rest) {
        let [output, plaintext] = skinny::feed(skinny::output_map(*state), *byte, DECRYPT);
        (*byte, *state) = (output, *state ^ plaintext);
    }
}

/// XORs `block`, which is keystream, into the first piece of `rest`, and replaces it with that
/// piece's padded plaintext.
#[cfg(large_cpu)]
#[inline]
#[cold]
fn feed_bytes(rest: &mut [u8], block: &mut Block, direction: Direction) {
    debug_assert!(rest.len() < 16);
    // Otherwise LLVM works out the masks beforehand, for whole pieces too.
    let len = core::hint::black_box(rest.len()).min(rest.len());
    let rest = &mut rest[..len];
    let input = super::short::read(rest);
    let output = input ^ u128::from_le_bytes(*block);
    super::short::write(rest, output);
    let plaintext = match direction {
        Direction::Encrypt => input,
        Direction::Decrypt => output,
    };
    *block = super::short::pad(plaintext, rest.len());
}

#[cfg(not(large_cpu))]
#[inline]
fn feed_bytes(rest: &mut [u8], block: &mut Block, direction: Direction) {
    let len = rest.len();
    for (byte, key) in rest.iter_mut().zip(&mut *block) {
        let (input, output) = (*byte, *byte ^ *key);
        *byte = output;
        *key = match direction {
            Direction::Encrypt => input,
            Direction::Decrypt => output,
        };
    }
    // One loop for the zeros and the length, since `fill` would link `memset` into firmware.
    #[expect(clippy::needless_range_loop, reason = "`skip` makes more code")]
    for index in len..16 {
        block[index] = if index == 15 { len as u8 } else { 0 };
    }
}
