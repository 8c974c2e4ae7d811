//! The kernels for one block or a few, where each call may wait for the one before.
//!
//! | Kernel | Technique |
//! |---|---|
//! | `on_words` with `fixslice` | One block's bits spread over four integers; in Rust, and in assembly for Cortex-M3 |
//! | `on_words` with `plain` | A row in each integer; in Rust for RV32, and in assembly for Cortex-M0 |
//! | `compact` | `plain`'s round with no stored keys, where flash and stack are short |
//! | `avr` | Planes of eight cells, in assembly |
//! | `permute`, `armv7a` | Byte shuffles as table lookups, a block to a vector |
//! | `masked` | `fixslice` on two shares |
//!
//! On integers, SKINNY-64 is `nibbles`.

#[cfg(isa = "armv7a")]
pub(crate) mod armv7a;
#[cfg(isa = "avr")]
pub(crate) mod avr;
mod bytes;
mod cell_keys;
#[cfg(skinny_romulus_compact)]
mod compact;
#[cfg(fixsliced)]
pub(crate) mod fixslice;
#[cfg(any(simd, isa = "armv7a"))]
mod gates;
#[cfg(masked)]
pub(crate) mod masked;
mod nibbles;
#[cfg(not(any(skinny_romulus_compact, isa = "avr")))]
pub(crate) mod on_words;
#[cfg(simd)]
pub(crate) mod permute;
#[cfg(not(any(fixsliced, isa = "avr")))]
pub(crate) mod plain;
#[cfg(not(any(skinny_romulus_compact, isa = "avr")))]
mod routines;
#[cfg_attr(isa = "avr", allow(dead_code))]
mod rows;
#[cfg(any(isa = "armv6m", isa = "armv7m"))]
mod thumb;

pub(crate) use bytes::{Bytes, Unencoded};

/// The kernel of `soft`.
#[cfg(skinny_romulus_compact)]
pub(crate) type SoftKernel<'a> = compact::Compact<'a>;
#[cfg(all(fixsliced, not(one_backend)))]
pub(crate) type SoftKernel<'a> = on_words::WordKernel<'a, fixslice::Fixsliced>;
#[cfg(not(any(fixsliced, skinny_romulus_compact, one_backend)))]
pub(crate) type SoftKernel<'a> = on_words::WordKernel<'a, plain::Plain>;
