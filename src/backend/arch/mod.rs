//! Instruction sets: detecting them, and safe types over their instructions.
//!
//! Only `detect` can make a *token*, and a vector comes only from a token or from another vector.
//! Holding a vector therefore proves that its instructions exist, so the kernels, which are
//! generic over [`Vector`] or [`Word`], are safe code.

/// Methods that are each one expression of intrinsics. The instruction set's module says why the
/// existence of a vector makes all of them sound.
#[cfg(simd)]
macro_rules! intrinsics {
    ($($(#[$attribute:meta])* $visibility:vis fn $name:ident $(<const $constant:ident: $kind:ty>)? ($($arguments:tt)*) -> $output:ty = $body:expr;)+) => {$(
        $(#[$attribute])*
        #[inline(always)]
        $visibility fn $name $(<const $constant: $kind>)? ($($arguments)*) -> $output {
            // SAFETY: the vector proves the instruction set. Memory is reached only through
            // references, within their size and at any alignment. Transmutes are of plain bytes.
            unsafe { $body }
        }
    )+};
}

#[cfg(isa = "aarch64")]
pub(super) mod aarch64;
#[cfg(feature = "camellia")]
#[cfg_attr(not(any(isa = "x86", isa = "aarch64")), allow(dead_code))]
pub(super) mod aes;
#[cfg(isa = "armv7a")]
pub(super) mod armv7a;
mod block;
#[cfg(all(target_arch = "aarch64", not(miri)))]
pub(super) mod dit;
#[cfg(wipes)]
mod erase;
mod isa;
#[cfg(all(modelled, test))]
pub(super) mod model;
#[cfg_attr(not(simd), allow(dead_code, unused_imports, unused_macros))]
mod vector;
#[cfg(isa = "wasm")]
pub(super) mod wasm;
mod watermark;
#[cfg(any(avx512, all(modelled, test)))]
mod wide;
#[cfg_attr(isa = "avr", allow(dead_code))]
mod word;
#[cfg_attr(not(simd), allow(dead_code))]
mod word_of_vector;
#[cfg(isa = "x86")]
pub(super) mod x86;

#[cfg(isa = "aarch64")]
pub(crate) use aarch64::Neon as Baseline;
#[cfg(isa = "wasm")]
pub(crate) use wasm::Simd128 as Baseline;
#[cfg(isa = "x86")]
pub(crate) use x86::Baseline;

pub(crate) use block::{Block, Table, block_of, rows_of};
#[cfg(wipes = "x86_64")]
pub(super) use erase::detect_registers;
pub(crate) use isa::{Integers, Isa, Outline};
pub(super) use vector::{Register, Two, Vector};
pub(crate) use watermark::Watermark;
pub(super) use watermark::then_erase;
pub(super) use word::{Gates, Shuffle8, Sink, Source, Word};
pub(super) use word_of_vector::VectorWork;
#[cfg(any(avx512, all(modelled, test)))]
pub(super) use {
    vector::LongTable,
    wide::{Wide, WideTable},
};
#[cfg(simd)]
pub(super) use {
    vector::{ByteMap, Doubled, Nibbles, byte_map},
    word_of_vector::WordVector,
};

/// Asks for a line to be brought into the cache, where the processor can do that without waiting.
/// Any address will do.
#[inline(always)]
pub(crate) fn prefetch(_address: *const u8) {
    #[cfg(isa = "x86")]
    x86::prefetch(_address);
    #[cfg(all(isa = "aarch64", not(miri)))]
    aarch64::prefetch(_address);
}
