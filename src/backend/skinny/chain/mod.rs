//! The kernels for one block or a few, where each call may wait for the one before.
//!
//! | Kernel | Technique |
//! |---|---|
//! | `fixslice` | One block's bits spread over four integers; in Rust, and in assembly for Cortex-M |
//! | `compact` | One round in a loop, in place of `fixslice` where flash is short |
//! | `permute`, `armv7a` | Byte shuffles as table lookups, a block to a vector |
//! | `masked` | `fixslice` on two shares |
//!
//! On integers, SKINNY-64 is `nibbles`.

#[cfg(isa = "armv7a")]
pub(crate) mod armv7a;
mod bit_pairs;
mod bytes;
mod cell_keys;
#[cfg(skinny_romulus_compact)]
mod compact;
#[cfg(not(skinny_romulus_compact))]
pub(crate) mod fixslice;
#[cfg(any(simd, isa = "armv7a"))]
mod gates;
#[cfg(masked)]
pub(crate) mod masked;
mod nibbles;
#[cfg(simd)]
pub(crate) mod permute;
mod rows;

pub(crate) use bytes::{Bytes, Unencoded};

/// The kernel of `soft`.
#[cfg(skinny_romulus_compact)]
pub(crate) type SoftKernel<'a> = compact::Compact<'a>;
#[cfg(not(any(skinny_romulus_compact, isa = "armv7m")))]
pub(crate) type SoftKernel<'a> = fixslice::Fixslice<'a, fixslice::Portable>;
