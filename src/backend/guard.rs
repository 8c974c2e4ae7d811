//! The guard around every call that handles a secret.
//!
//! It erases the stack and the registers that the call used, so code inside it wipes nothing itself.
//! On 64-bit Arm it also asks the processor for constant timing.

use super::arch::{self, Block, VectorWork, Watermark};
use super::targets::Target;
use super::targets::list::{Backend, Choice, VECTORS_ARE_SLOW};

/// Evaluates `$body` with `$target` as the type of the guard's backend, and `$isa` as its token.
macro_rules! dispatch {
    ($guard:expr, |$target:ident, $isa:pat_param| $body:expr) => {{
        use $crate::backend::targets::list::{is_compiled, on_target};
        on_target!(
            $guard.choice(),
            |$target, $isa| match const { is_compiled::<$target>() } {
                true => $body,
                false => unreachable!("another backend works for this one"),
            }
        )
    }};
}
pub(crate) use dispatch;

/// The backend, inside [`Backend::guard`]. Every kernel is reached through one of these, so no
/// keyed call can go unguarded.
#[derive(Clone, Copy)]
pub(crate) struct Guard<'a> {
    backend: Backend,
    pub(crate) mark: Watermark<'a>,
}

impl Guard<'_> {
    #[inline(always)]
    pub(crate) fn backend(self) -> Backend {
        self.backend
    }

    #[inline(always)]
    pub(crate) fn choice(self) -> Choice {
        self.backend.worker()
    }

    /// Does `work` on the backend's vectors, or on integers if it has none.
    #[inline(always)]
    pub(super) fn with_vectors<W: VectorWork>(self, work: W) -> W::Output {
        if const { VECTORS_ARE_SLOW } {
            return work.on_integers(self.mark);
        }
        dispatch!(self, |T, isa| T::with_vectors(isa, self.mark, work))
    }
}

impl Backend {
    #[inline(always)]
    pub(crate) fn guard<T>(self, work: impl FnOnce(Guard<'_>) -> T) -> T {
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        let _until_the_end = arch::dit::Dit::set();
        // The first time, this asks the system, whose frames could save a secret where nothing erases it.
        #[cfg(all(isa = "aarch64", runs, not(miri)))]
        arch::aarch64::has_sha3();
        let backend = self;
        self.erasing(
            #[inline(always)]
            move |mark| work(Guard { backend, mark }),
        )
    }

    /// Builds an object from `secret`, and leaves no other copy. `make` must return the whole public
    /// object, since wrapping it afterwards would be a move.
    #[inline(always)]
    pub(crate) fn copy_secret<S, T>(self, secret: &S, make: impl FnOnce(&S) -> T) -> T {
        if const { cfg!(not(wipes)) } {
            return make(secret);
        }
        // Hiding the pointer stops LLVM from loading the secret in the caller, and passing it on
        // that stack.
        self.erasing(move |_| make(core::hint::black_box(secret)))
    }

    /// The same for a key alone. A service makes a cipher for every packet, and where the key fits one
    /// register, clearing only that takes one instruction in place of a hundred.
    #[inline(always)]
    pub(crate) fn copy_key<T>(self, key: &Block, make: impl FnOnce(Block) -> T) -> T {
        // Hiding the pointer stops LLVM from loading the key before an earlier call, and spilling it.
        #[cfg(all(wipes, isa = "x86", not(unoptimized)))]
        return arch::x86::through_register(core::hint::black_box(key), make);
        #[cfg(all(wipes, isa = "aarch64", not(unoptimized)))]
        return arch::aarch64::through_register(core::hint::black_box(key), make);
        #[cfg(not(all(wipes, any(isa = "x86", isa = "aarch64"), not(unoptimized))))]
        // When optimising for size, copying an array would link `memcpy`.
        self.copy_secret(key, move |key| {
            make(u128::from_ne_bytes(*key).to_ne_bytes())
        })
    }

    #[inline(always)]
    fn erasing<T>(self, work: impl FnOnce(Watermark<'_>) -> T) -> T {
        arch::then_erase(self.has_extra_registers(), work)
    }
}
