//! Knowing how much stack a call has used, so that all of it can be erased.
//!
//! The compiler copies secrets to registers and stack slots that no variable names, so wiping
//! variables is not enough. A call therefore runs in frames of its own, which report how deep they
//! reach. Under `skinny_romulus_no_wipe`, none of this is compiled.

use core::marker::PhantomData;
#[cfg(wipes)]
use {super::erase, core::cell::Cell};

#[cfg(not(wipes))]
#[inline(always)]
pub(crate) fn then_erase<T>(_: bool, work: impl FnOnce(Watermark<'_>) -> T) -> T {
    let lifetime = PhantomData;
    work(Watermark { lifetime })
}

/// Runs `work`, then erases what it left on the stack and in the registers.
#[cfg(wipes)]
#[inline(always)]
pub(crate) fn then_erase<T>(has_extra_registers: bool, work: impl FnOnce(Watermark<'_>) -> T) -> T {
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

    let afterwards = CleanUp {
        lowest: Cell::new(usize::MAX),
        registers: erase::Registers::before_call(has_extra_registers),
    };
    let (lowest, lifetime) = (&afterwards.lowest, PhantomData);
    let mark = Watermark { lowest, lifetime };
    mark.outline(move || work(mark))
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
