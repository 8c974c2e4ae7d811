//! CPU detection, and the one place where work is handed to a kernel.

/// Repeats `$body` with `$index` as a constant, at every opt-level.
macro_rules! unroll {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({
            const $index: usize = $value;
            $body
        })+
    };
}

#[cfg(isa = "aarch64")]
#[path = "arch/aarch64.rs"]
mod aarch64;
#[cfg(isa = "armv7a")]
#[path = "skinny/armv7a/mod.rs"]
mod armv7a;
#[cfg(isa = "armv7m")]
#[path = "skinny/armv7m/mod.rs"]
mod armv7m;
#[path = "skinny/block_kernel.rs"]
mod block_kernel;
#[path = "skinny/blocks.rs"]
mod blocks;
#[path = "skinny/bytes.rs"]
mod bytes;
mod depth;
#[cfg(any(simd, isa = "armv7a"))]
#[path = "skinny/gates.rs"]
mod gates;
#[path = "skinny/kernel.rs"]
mod kernel;
#[path = "mantis/spec.rs"]
mod mantis_spec;
#[cfg(simd)]
#[path = "skinny/permute/mod.rs"]
mod simd;
#[path = "skinny/soft/mod.rs"]
mod soft;
#[path = "skinny/spec.rs"]
mod spec;
#[path = "skinny/bitsliced/mod.rs"]
mod wide;
#[path = "arch/tuning.rs"]
mod width;
#[cfg(isa = "x86")]
#[path = "arch/x86/mod.rs"]
mod x86;

pub(crate) use block_kernel::MantisCall;
pub(crate) use blocks::{RoundKeys, Skinny};
pub(crate) use bytes::{Bytes, Plain};
pub(crate) use depth::Depth;
pub(crate) use kernel::{Block, Form, HalfTk1, Job, Kernel, PLUS_ROUNDS};
pub(crate) use mantis_spec::ALPHA;
pub(crate) use wide::{LaneCipher, Lanes, MAX_LANES, WideJob, Word};
pub(crate) use width::{FEWEST_VECTOR_LANES, Keying};

use block_kernel::BlockJob;
use core::fmt;

/// An implementation of the ciphers that this CPU can run.
///
/// Every backend gives the same results in constant time; only the speed differs. Constructors
/// named `new` use [`Backend::detect`], so you need this type only to test, benchmark or log.
///
/// ```
/// use skinny_romulus::{Backend, RomulusH, digest::Digest};
///
/// for backend in Backend::available() {
///     let digest = RomulusH::with_backend(backend).chain_update("abc").finalize();
///     assert_eq!(digest, RomulusH::digest("abc"), "{}", backend.name());
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(Isa);

/// Each variant holds the proof that its instructions were detected.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Isa {
    /// On Cortex-M3 and up, with the routines of `armv7m`.
    Soft,
    #[cfg(isa = "x86")]
    Ssse3(x86::Ssse3),
    #[cfg(isa = "x86")]
    Avx2(x86::Avx2),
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
        Self::available().next().unwrap_or(Self(Isa::Soft))
    }

    /// Every backend of this build that this CPU can run, fastest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        let detected = [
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

    /// `"soft"`, `"ssse3"`, `"avx2"`, `"neon"`, `"armv7-neon"` or `"armv7m"`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self.0 {
            Isa::Soft if cfg!(isa = "armv7m") => "armv7m",
            Isa::Soft => "soft",
            #[cfg(isa = "x86")]
            Isa::Ssse3(_) => "ssse3",
            #[cfg(isa = "x86")]
            Isa::Avx2(_) => "avx2",
            #[cfg(isa = "aarch64")]
            Isa::Neon => "neon",
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(_) => "armv7-neon",
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Isa::Soft => soft::run(job),
            #[cfg(isa = "x86")]
            Isa::Ssse3(ssse3) => ssse3.run(job),
            #[cfg(isa = "x86")]
            Isa::Avx2(avx2) => avx2.run(job),
            #[cfg(isa = "aarch64")]
            Isa::Neon => aarch64::run(job),
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(neon) => neon.run(job),
        }
    }

    #[inline]
    fn run_blocks<J: BlockJob>(self, job: J) -> J::Output {
        match self.0 {
            Isa::Soft => soft::family::run(job),
            #[cfg(isa = "x86")]
            Isa::Ssse3(ssse3) => ssse3.run_blocks(job),
            #[cfg(isa = "x86")]
            Isa::Avx2(avx2) => avx2.run_blocks(job),
            #[cfg(isa = "aarch64")]
            Isa::Neon => aarch64::run_blocks(job),
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(neon) => job.run(neon),
        }
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Backend").field(&self.name()).finish()
    }
}
