//! The backends. Each is one type in one file, which names its vectors, its kernels and their costs.

#[cfg(isa = "armv7a")]
mod armv7_neon;
#[cfg(isa = "armv7m")]
mod armv7m;
#[cfg(isa = "x86")]
mod avx2;
#[cfg(avx512)]
pub(super) mod avx512;
mod list;
#[cfg(isa = "aarch64")]
mod neon;
#[cfg(not(isa = "armv7m"))]
mod soft;
#[cfg(isa = "x86")]
mod ssse3;
mod target;

pub use list::Backend;
pub(super) use list::{Fallback, VECTORS_ARE_SLOW};
pub(super) use target::{Target, Task};
