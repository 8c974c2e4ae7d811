//! Bitsliced SKINNY on many independent blocks, written once over `Word`.
//!
//! A lane is 16 bytes: one 128-bit block, or two 64-bit blocks that share each byte. The state is
//! 32 words, one for each row and each bit of a byte, as in the designers' AVX2 code. Such a word
//! is a *plane*. Every 32 bits of it are the four columns of eight lanes, so ShiftRows is a
//! rotation, and MixColumns is three XORs for four planes.

mod bulk;
mod keys;
mod lane_rounds;
mod lanes;
mod planes;
mod round;

pub(super) use bulk::Bulk;
#[cfg(simd)]
pub(super) use {crate::backend::planes::transpose, round::substitute};
pub(super) use {
    planes::Row,
    round::{invert, inverted},
};
