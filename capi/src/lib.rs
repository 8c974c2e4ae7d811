//! Romulus for C. `docs/c.md` is the manual, and the comments on the public items become the header.
//!
//! Every function turns its pointers into [`region::Region`]s, checks them against each other, and
//! only then makes references. What no check can show is *the caller's promise*, which the header
//! states once for all functions: each pointer leads to as many bytes as stated, and during the
//! call nothing else changes them or reads an output.

#![cfg_attr(target_os = "none", no_std)]
#![expect(clippy::missing_safety_doc, reason = "all share the caller's promise")]

// The header follows the order of the modules, so the simplest functions come first.
mod nist;

mod batch;
mod hasher;
mod incremental;
mod objects;
mod origin;
#[cfg(target_os = "none")]
mod panic;
mod region;
mod storage;
mod stream;
mod wipe;

pub use {batch::*, hasher::*, incremental::*, nist::*, stream::*, wipe::*};

use core::ffi::{CStr, c_char, c_int};
use skinny_romulus::Backend;
use skinny_romulus::aead::{Error, Result};

/// The bytes of a key.
pub const ROMULUS_KEY_BYTES: usize = 16;
/// The bytes of a nonce.
pub const ROMULUS_NONCE_BYTES: usize = 16;
/// The bytes of a tag.
pub const ROMULUS_TAG_BYTES: usize = 16;
/// The bytes of a digest.
pub const ROMULUS_DIGEST_BYTES: usize = 32;

/// Romulus-N, for a job's `member` or for `ROMULUS_NIST`.
pub const ROMULUS_N: c_int = 0x4e;
/// Romulus-M, for a job's `member` or for `ROMULUS_NIST`.
pub const ROMULUS_M: c_int = 0x4d;
/// Romulus-T, for a job's `member` or for `ROMULUS_NIST`.
pub const ROMULUS_T: c_int = 0x54;
/// Romulus-H, for `ROMULUS_NIST`.
pub const ROMULUS_H: c_int = 0x48;

/// The name of the code that runs on this CPU, such as "avx2", "neon", "armv7m" or "soft". The
/// string is static.
#[unsafe(no_mangle)]
pub extern "C" fn romulus_backend() -> *const c_char {
    // Rust's names lack the final zero. CI holds this list against .ci/targets.txt.
    const NAMES: &[&CStr] = &[
        c"soft",
        c"ssse3",
        c"avx2",
        c"avx512",
        c"neon",
        c"armv7-neon",
        c"armv7m",
        c"armv6m",
        c"avr",
        c"simd128",
    ];
    let name = Backend::detect().name().as_bytes();
    let known = NAMES.iter().find(|known| known.to_bytes() == name);
    known.unwrap_or(&c"unknown").as_ptr()
}

/// Runs the body of an exported function, and gives its result as C expects it.
#[inline(always)]
fn status(body: impl FnOnce() -> Result<()>) -> c_int {
    body().map_or(-1, |()| 0)
}

#[inline(always)]
fn ensure(condition: bool) -> Result<()> {
    condition.then_some(()).ok_or(Error)
}
