//! The guard around every call that handles a secret.
//!
//! The compiler copies secrets to registers and stack slots that no variable names, so wiping
//! variables is not enough. The guard runs the call in frames of its own, which report how deep
//! they reach, and afterwards overwrites all of that stack and clears the registers. Code inside a
//! guard therefore wipes nothing itself. Under `skinny_romulus_no_wipe`, none of that is compiled.
//!
//! On 64-bit Arm the guard also asks the processor for constant timing.

use super::{Backend, Block, Isa};
use core::marker::PhantomData;
#[cfg(wipes)]
use {super::erase, core::cell::Cell};

/// The backend, inside [`Backend::guard`]. Every kernel is reached through one of these, so no
/// keyed call can go unguarded.
#[derive(Clone, Copy)]
pub(crate) struct Guard<'a> {
    pub(in crate::backend) isa: Isa,
    pub(crate) mark: Watermark<'a>,
}

impl Guard<'_> {
    #[inline(always)]
    pub(crate) fn backend(self) -> Backend {
        Backend(self.isa)
    }

    /// The same on 128-bit vectors. At opt-level 0, bitslicing on wider ones overflows a 64 KiB stack.
    #[cfg(all(isa = "x86", unoptimized, not(miri)))]
    pub(crate) fn narrowed(self) -> Self {
        let isa = match self.isa {
            Isa::Soft => Isa::Soft,
            _ => super::x86::Ssse3::detect().map_or(Isa::Soft, Isa::Ssse3),
        };
        Self { isa, ..self }
    }
}

impl Backend {
    /// Runs `work` in constant time, then erases what it left on the stack and in the registers.
    #[inline(always)]
    pub(crate) fn guard<T>(self, work: impl FnOnce(Guard<'_>) -> T) -> T {
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        let _until_the_end = super::dit::Dit::set();
        self.then_erase(work)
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
        self.then_erase(move |_| make(core::hint::black_box(secret)))
    }

    /// The same for a key alone. A service makes a cipher for every packet, and where the key fits one
    /// register, clearing only that takes one instruction in place of a hundred.
    #[inline(always)]
    pub(crate) fn copy_key<T>(self, key: &Block, make: impl FnOnce(Block) -> T) -> T {
        #[cfg(all(wipes, isa = "x86", not(unoptimized)))]
        return super::x86::through_register(key, make);
        #[cfg(all(wipes, isa = "aarch64", not(unoptimized)))]
        return super::aarch64::through_register(key, make);
        #[cfg(not(all(wipes, any(isa = "x86", isa = "aarch64"), not(unoptimized))))]
        // When optimising for size, copying an array would link `memcpy`.
        self.copy_secret(key, move |key| {
            make(u128::from_ne_bytes(*key).to_ne_bytes())
        })
    }

    #[cfg(not(wipes))]
    #[inline(always)]
    fn then_erase<T>(self, work: impl FnOnce(Guard<'_>) -> T) -> T {
        let (isa, lifetime) = (self.0, PhantomData);
        let mark = Watermark { lifetime };
        work(Guard { isa, mark })
    }

    #[cfg(wipes)]
    #[inline(always)]
    fn then_erase<T>(self, work: impl FnOnce(Guard<'_>) -> T) -> T {
        /// Cleaning up in `drop` lets `work` write its output straight to our caller. Held in a
        /// variable here, the output would leave a copy above the part that is wiped.
        struct CleanUp {
            lowest: Cell<usize>,
            registers: erase::Registers,
        }

        impl Drop for CleanUp {
            #[inline(always)]
            fn drop(&mut self) {
                erase::erase_down_to(self.lowest.get(), self.registers);
            }
        }

        let (isa, lowest) = (self.0, Cell::new(usize::MAX));
        let afterwards = CleanUp {
            lowest,
            registers: isa.registers(),
        };
        let (lowest, lifetime) = (&afterwards.lowest, PhantomData);
        let mark = Watermark { lowest, lifetime };
        mark.outline(move || work(Guard { isa, mark }))
    }
}

/// The lowest stack address that a guarded call has reached.
///
/// Every function below a guard that has a large frame must take this and [`note`](Self::note) that
/// frame, unless something that it calls does. Small functions, and the assembly routines, fall
/// within a margin below the mark.
#[derive(Clone, Copy)]
pub(crate) struct Watermark<'a> {
    #[cfg(wipes)]
    lowest: &'a Cell<usize>,
    lifetime: PhantomData<&'a ()>,
}

impl Watermark<'_> {
    /// Lowers the mark to below the calling function's frame.
    #[inline(always)]
    pub(crate) fn note(self) {
        #[cfg(wipes)]
        erase::lower_to_here(self.lowest);
    }

    /// Lowers the mark by the size of a `T` more, for another crate's code that the caller runs.
    #[cfg(feature = "saeaes")]
    #[cfg_attr(wipes, inline(never))]
    pub(crate) fn note_with_room_for<T>(self) {
        if cfg!(wipes) {
            let room = &mut core::mem::MaybeUninit::<T>::uninit();
            self.note();
            core::hint::black_box(room);
        }
    }

    /// Runs `work` in a frame of its own, which is noted.
    #[inline(never)]
    pub(crate) fn outline<T>(self, work: impl FnOnce() -> T) -> T {
        self.note();
        work()
    }
}

/// A value that proves an instruction set, and can enter a function that is compiled for it.
///
/// Rust enables an instruction set for one function at a time, and only code that is inlined there
/// gets it. So `work`, and all that it calls with a vector, must be `inline(always)`.
pub(crate) trait Outline: Copy {
    /// Runs `work` in such a function, whose frame is noted. It is given another proof.
    #[inline(always)]
    fn outline<T>(self, mark: Watermark<'_>, work: impl FnOnce(Self) -> T) -> T {
        mark.outline(
            #[inline(always)]
            move || work(self),
        )
    }
}
