//! The backends. Each is one type in one file, which names its vectors, its kernels and their costs.

#[cfg(isa = "armv6m")]
pub(crate) mod armv6m;
#[cfg(isa = "armv7a")]
pub(crate) mod armv7_neon;
#[cfg(isa = "armv7m")]
pub(crate) mod armv7m;
#[cfg(isa = "avr")]
pub(crate) mod avr;
#[cfg(isa = "x86")]
pub(crate) mod avx2;
#[cfg(avx512)]
pub(crate) mod avx512;
pub(crate) mod list;
#[cfg(isa = "aarch64")]
pub(crate) mod neon;
#[cfg(isa = "wasm")]
pub(crate) mod simd128;
#[cfg(not(one_backend))]
pub(crate) mod soft;
#[cfg(isa = "x86")]
pub(crate) mod ssse3;
mod target;

pub(crate) use target::{Target, with_kernel};
