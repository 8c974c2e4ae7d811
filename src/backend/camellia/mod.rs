//! Camellia, from Aoki et al., "Camellia: A 128-Bit Block Cipher Suitable for Multiple Platforms", and
//! RFC 3713.
//!
//! It is a Feistel network on two *halves* of 64 bits, each of two *quarters*. Its four S-boxes are one
//! inversion in GF(2^8) between different affine maps, and that inversion is all that the kernels
//! disagree about.
//!
//! | | With AES instructions, in `by_aes` | Without, in `circuit` |
//! |---|---|---|
//! | One block | A half in one vector | A quarter in each integer |
//! | Many, in `sliced` | A vector for each byte of the block | Likewise, or an integer for four blocks |

#[cfg(simd)]
mod by_aes;
mod circuit;
mod network;
mod schedule;
mod sliced;
mod spec;
mod stored;

pub(crate) use stored::StoredKeys;
