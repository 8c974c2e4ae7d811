//! The list of backends, and the one `match` that turns a [`Backend`] into its type.

use super::{Target, Task};
use crate::backend::arch::{Integers, Isa, Watermark};
use core::fmt;

/// The backend that needs no detection. Firmware has flash for only one, so on Cortex-M3 and up the
/// assembly takes the place of `soft`.
#[cfg(isa = "armv7m")]
pub(crate) type Fallback = super::armv7m::Armv7m;
#[cfg(not(isa = "armv7m"))]
pub(crate) type Fallback = super::soft::Soft;

/// At opt-level 0 every intrinsic is a call, which makes a vector the slowest way to encrypt a block
/// or a few. SKINNY's bitsliced kernels do enough work in each call to stay ahead.
pub(crate) const VECTORS_ARE_SLOW: bool = cfg!(all(simd, unoptimized, not(miri)));

macro_rules! backends {
    ($(#[cfg($condition:meta)] $variant:ident: $target:ty,)+) => {
        /// Each holds the proof that this CPU can run it.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Choice {
            $(#[cfg($condition)] $variant(<$target as Target>::Isa),)+
        }

        impl Choice {
            #[inline(always)]
            fn detect_all() -> impl Iterator<Item = Self> + Clone {
                [$(#[cfg($condition)] <$target>::detect().map(Self::$variant),)+].into_iter().flatten()
            }

            #[inline(always)]
            fn name_and_has_extra_registers(self) -> (&'static str, bool) {
                match self {
                    $(#[cfg($condition)] Self::$variant(_) => {
                        (<$target>::NAME, <$target as Target>::Isa::HAS_EXTRA_REGISTERS)
                    })+
                }
            }

            #[inline(always)]
            fn dispatch<T: Task>(self, mark: Watermark<'_>, task: T) -> T::Output {
                match self {
                    $(#[cfg($condition)] Self::$variant(isa) => task.on_target::<$target>(isa, mark),)+
                }
            }
        }
    };
}

// Fastest first.
backends! {
    #[cfg(avx512)] Avx512OnZen5: super::avx512::Avx512OnZen5,
    #[cfg(avx512)] Avx512: super::avx512::Avx512,
    #[cfg(isa = "x86")] Avx2: super::avx2::Avx2,
    #[cfg(isa = "x86")] Ssse3: super::ssse3::Ssse3,
    #[cfg(isa = "aarch64")] Neon: super::neon::Neon,
    #[cfg(isa = "armv7a")] Armv7Neon: super::armv7_neon::Armv7Neon,
    #[cfg(all())] Fallback: Fallback,
}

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
pub struct Backend(Choice);

impl Backend {
    /// The fastest backend of this build that this CPU can run.
    #[inline]
    #[must_use]
    pub fn detect() -> Self {
        let fallback = Self(Choice::Fallback(Integers));
        // With one backend, the iterator would only add code to an unoptimised firmware.
        if const { size_of::<Self>() == 0 && cfg!(not(wipes = "x86_64")) } {
            return fallback;
        }
        Self::available().next().unwrap_or(fallback)
    }

    /// Every backend of this build that this CPU can run, fastest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        #[cfg(wipes = "x86_64")]
        crate::backend::arch::detect_registers();
        Choice::detect_all().map(Self)
    }

    /// `"soft"`, `"ssse3"`, `"avx2"`, `"avx512"`, `"neon"`, `"armv7-neon"` or `"armv7m"`.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.0.name_and_has_extra_registers().0
    }

    #[inline(always)]
    pub(in crate::backend) fn has_extra_registers(self) -> bool {
        self.0.name_and_has_extra_registers().1
    }

    #[inline(always)]
    pub(in crate::backend) fn dispatch<T: Task>(self, mark: Watermark<'_>, task: T) -> T::Output {
        // At opt-level 0, bitslicing on vectors of more than 128 bits overflows a 64 KiB stack.
        #[cfg(isa = "x86")]
        if const { VECTORS_ARE_SLOW } {
            return match (self.0, super::ssse3::Ssse3::detect()) {
                (Choice::Fallback(_), _) | (_, None) => task.on_target::<Fallback>(Integers, mark),
                (_, Some(isa)) => task.on_target::<super::ssse3::Ssse3>(isa, mark),
            };
        }
        self.0.dispatch(mark, task)
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Backend").field(&self.name()).finish()
    }
}
