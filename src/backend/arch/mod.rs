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
#[cfg(isa = "armv7a")]
pub(super) mod armv7a;
#[cfg(all(target_arch = "aarch64", not(miri)))]
mod dit;
#[cfg(wipes)]
mod erase;
mod guard;
#[cfg(all(simd, test))]
pub(super) mod model;
mod tuning;
#[cfg(simd)]
mod vector;
#[cfg(any(avx512, all(simd, test)))]
mod wide;
mod word;
#[cfg(simd)]
mod word_of_vector;
#[cfg(isa = "x86")]
pub(super) mod x86;

#[cfg(isa = "aarch64")]
pub(crate) use aarch64::Neon as Baseline;
#[cfg(isa = "x86")]
pub(crate) use x86::Baseline;

pub(crate) use guard::{Guard, Outline, Watermark};
#[cfg(test)]
pub(crate) use tuning::EXAMPLE_TUNING;
pub(crate) use tuning::{MAX_LANES, Tuning, Width};
#[cfg(simd)]
pub(super) use vector::{ByteMap, Doubled, Nibbles, Register, Two, Vector, byte_map};
pub(super) use word::{Shuffle8, Sink, Source, Word, WordJob, block_of, rows_of};
#[cfg(simd)]
pub(super) use word_of_vector::WordVector;
#[cfg(any(avx512, all(simd, test)))]
pub(super) use {
    vector::LongTable,
    wide::{Wide, WideTable},
};

use core::fmt;

/// Sixteen bytes: what fits one vector register, and the size of the larger ciphers' blocks.
pub(crate) type Block = [u8; 16];

/// Asks for `value` to be brought into the cache, where the processor can do that without waiting.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(isa = "x86")]
    x86::prefetch(_value);
}

/// Sixteen constant bytes, aligned so that SSE can use them straight from memory.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Table(pub(crate) Block);

/// An implementation of the ciphers that this CPU can run.
///
/// Every backend gives the same results in constant time; only the speed differs. Constructors
/// named `new` use [`Backend::detect`], so you need this type only to test, benchmark or log.
///
/// ```
/// use skinny_romulus::{Backend, RomulusH, digest::Digest};
///
/// for backend in Backend::available() {
///     let mut hasher = RomulusH::with_backend(backend);
///     hasher.update("abc");
///     assert_eq!(hasher.finalize_reset(), RomulusH::digest("abc"), "{}", backend.name());
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(Isa);

/// An instruction set. Where it has to be detected, the variant holds the token.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Isa {
    /// Plain integers. On Cortex-M3 and up, assembly replaces some of the Rust at compile time.
    Soft,
    #[cfg(isa = "x86")]
    Ssse3(x86::Ssse3),
    #[cfg(isa = "x86")]
    Avx2(x86::Avx2),
    #[cfg(avx512)]
    Avx512(x86::Avx512, x86::Core),
    #[cfg(isa = "aarch64")]
    Neon,
    #[cfg(isa = "armv7a")]
    Armv7Neon(armv7a::Neon),
}

impl Backend {
    /// The fastest backend of this build that this CPU can run.
    #[inline]
    #[must_use]
    pub fn detect() -> Self {
        // With one backend, the iterator would only add code to an unoptimised firmware.
        if const { cfg!(not(any(simd, isa = "armv7a", wipes = "x86_64"))) } {
            return Self(Isa::Soft);
        }
        Self::available().next().unwrap_or(Self(Isa::Soft))
    }

    /// Every backend of this build that this CPU can run, fastest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        #[cfg(wipes = "x86_64")]
        erase::detect_registers();
        let detected = [
            #[cfg(avx512)]
            x86::Avx512::detect().map(|avx512| Isa::Avx512(avx512, x86::Core::detect())),
            #[cfg(isa = "x86")]
            x86::Avx2::detect().map(Isa::Avx2),
            #[cfg(isa = "x86")]
            x86::Ssse3::detect().map(Isa::Ssse3),
            #[cfg(isa = "aarch64")]
            Some(Isa::Neon),
            #[cfg(isa = "armv7a")]
            armv7a::Neon::detect().map(Isa::Armv7Neon),
            Some(Isa::Soft),
        ];
        detected.into_iter().flatten().map(Self)
    }

    /// None where the CPU lacks that backend.
    #[cfg(all(avx512, test))]
    pub(crate) fn avx512_for_each_core() -> impl Iterator<Item = Self> {
        let on = |core| x86::Avx512::detect().map(|avx512| Self(Isa::Avx512(avx512, core)));
        [x86::Core::Zen5, x86::Core::Other]
            .into_iter()
            .filter_map(on)
    }

    /// `"soft"`, `"ssse3"`, `"avx2"`, `"avx512"`, `"neon"`, `"armv7-neon"` or `"armv7m"`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self.0 {
            Isa::Soft if cfg!(isa = "armv7m") => "armv7m",
            Isa::Soft => "soft",
            #[cfg(isa = "x86")]
            Isa::Ssse3(_) => "ssse3",
            #[cfg(isa = "x86")]
            Isa::Avx2(_) => "avx2",
            #[cfg(avx512)]
            Isa::Avx512(..) => "avx512",
            #[cfg(isa = "aarch64")]
            Isa::Neon => "neon",
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(_) => "armv7-neon",
        }
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Backend").field(&self.name()).finish()
    }
}
