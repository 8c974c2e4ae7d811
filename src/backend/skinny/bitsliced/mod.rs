//! Bitsliced SKINNY on many independent blocks, written once over `Word`.
//!
//! A lane is 16 bytes: one 128-bit block, or two 64-bit blocks that share each byte. The state is
//! 32 planes, one for each row and each bit of a byte, as in the designers' AVX2 code. Every 32 bits
//! of a plane are the four columns of eight lanes, so ShiftRows is a rotation, and MixColumns is
//! three XORs for four planes. `docs/architecture.md` draws this layout and the others.

pub(super) mod feedback;
pub(super) mod keys;
pub(super) mod planes;
pub(super) mod round;
pub(super) mod sbox;
pub(super) mod sequence;
