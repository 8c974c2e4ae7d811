//! The list of backends, and the one `match` that turns a [`Backend`] into its type.

use super::Target;
use crate::backend::arch::{Integers, Isa};
use core::fmt;

/// The backend that needs no detection. Firmware has flash for only one, so its assembly takes the place
/// of `soft`.
#[cfg(isa = "armv6m")]
pub(crate) type Fallback = super::armv6m::Armv6m;
#[cfg(isa = "armv7m")]
pub(crate) type Fallback = super::armv7m::Armv7m;
#[cfg(isa = "avr")]
pub(crate) type Fallback = super::avr::Avr;
#[cfg(not(one_backend))]
pub(crate) type Fallback = super::soft::Soft;

/// At opt-level 0 every intrinsic is a call, which makes a vector the slowest way to encrypt a block
/// or a few. SKINNY's bitsliced kernels do enough work in each call to stay ahead.
pub(crate) const VECTORS_ARE_SLOW: bool = cfg!(all(simd, unoptimized, not(miri)));

/// At that level, bitslicing on vectors of more than 128 bits overflows a 64 KiB stack. So those
/// backends are not compiled, and `ssse3` does their work.
pub(crate) const fn is_compiled<T: Target>() -> bool {
    !(VECTORS_ARE_SLOW && T::Isa::HAS_EXTRA_REGISTERS)
}

/// `$d` is a dollar sign, with which this macro writes the variables of another.
macro_rules! backends {
    ($d:tt $(#[cfg($condition:meta)] $variant:ident in $module:ident,)+) => {
        /// Each holds the proof that this CPU can run it.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Choice {
            $(#[cfg($condition)] $variant(<super::$module::$variant as Target>::Isa),)+
        }

        impl Choice {
            #[inline(always)]
            fn detect_all() -> impl Iterator<Item = Self> + Clone {
                [$(#[cfg($condition)] super::$module::$variant::detect().map(Self::$variant),)+]
                    .into_iter()
                    .flatten()
            }
        }

        /// Evaluates `$body` with `$target` as the type that a [`Choice`] stands for, and `$isa` as
        /// its token. This is a macro since a closure cannot be generic.
        macro_rules! on_target {
            ($d choice:expr, |$d target:ident, $d isa:pat_param| $d body:expr) => {
                match $d choice {
                    $(#[cfg($condition)] $crate::backend::targets::list::Choice::$variant($d isa) => {
                        type $d target = $crate::backend::targets::$module::$variant;
                        $d body
                    })+
                }
            };
        }
        pub(crate) use on_target;
    };
}

// Fastest first.
backends! { $
    #[cfg(avx512)] Avx512OnZen5 in avx512,
    #[cfg(avx512)] Avx512 in avx512,
    #[cfg(isa = "x86")] Avx2 in avx2,
    #[cfg(isa = "x86")] Ssse3 in ssse3,
    #[cfg(isa = "aarch64")] Neon in neon,
    #[cfg(isa = "armv7a")] Armv7Neon in armv7_neon,
    #[cfg(isa = "wasm")] Simd128 in simd128,
    #[cfg(all())] Fallback in list,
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

    /// `"soft"`, `"ssse3"`, `"avx2"`, `"avx512"`, `"neon"`, `"armv7-neon"`, `"armv7m"`,
    /// `"armv6m"`, `"avr"` or `"simd128"`.
    #[must_use]
    pub fn name(self) -> &'static str {
        on_target!(self.0, |Chosen, _| Chosen::NAME)
    }

    #[inline(always)]
    pub(in crate::backend) fn has_extra_registers(self) -> bool {
        on_target!(self.0, |Chosen, _| {
            <Chosen as Target>::Isa::HAS_EXTRA_REGISTERS
        })
    }

    /// The choice that does this backend's work, which [`is_compiled`].
    #[inline(always)]
    pub(in crate::backend) fn worker(self) -> Choice {
        if const { VECTORS_ARE_SLOW } && self.has_extra_registers() {
            let is_usable = |choice: &Choice| on_target!(*choice, |T, _| is_compiled::<T>());
            return Choice::detect_all().find(is_usable).unwrap_or(self.0);
        }
        self.0
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Backend").field(&self.name()).finish()
    }
}
