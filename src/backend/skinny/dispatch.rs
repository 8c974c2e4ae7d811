//! The ways from a guard to SKINNY's kernels.

use super::kernel::{Kernel, LaneCall, Work};
use super::lanes::{Borrower, Costs, Pass};
use super::stored::WordWork;
use crate::backend::Guard;
use crate::backend::arch::{Integers, Watermark};
use crate::backend::targets::{Fallback, Target, Task, VECTORS_ARE_SLOW};

/// Does `work` on the backend's kernel for one block or a few.
#[inline(always)]
pub(crate) fn run<W: Work>(guard: Guard<'_>, work: W) -> W::Output {
    struct OnKernel<W>(W);

    impl<W: Work> Task for OnKernel<W> {
        type Output = W::Output;

        #[inline(always)]
        fn on_target<T: Target>(self, isa: T::Isa, mark: Watermark<'_>) -> W::Output {
            T::run_skinny(isa, mark, self.0)
        }
    }

    // Firmware has one backend, and unoptimised it would pay in flash for choosing that.
    if const { VECTORS_ARE_SLOW || size_of::<crate::Backend>() == 0 } {
        return Fallback::run_skinny(Integers, guard.mark, work);
    }
    guard.dispatch(OnKernel(work))
}

/// Makes unrelated calls without bitslicing, as many at once as the kernel can.
#[cfg_attr(on_demand, inline)]
pub(crate) fn encrypt_few_lanes(guard: Guard<'_>, calls: &mut [LaneCall]) {
    run(guard, calls);
}

impl Work for &mut [LaneCall] {
    type Output = ();

    #[inline(always)]
    fn on_kernel<K: Kernel>(self, kernel: K) {
        kernel.encrypt_lanes(self);
    }
}

/// What the backend's lanes cost, if it has any.
#[inline(always)]
pub(crate) fn costs(guard: Guard<'_>) -> Option<&'static Costs> {
    struct GetCosts;

    impl Task for GetCosts {
        type Output = Option<&'static Costs>;

        #[inline(always)]
        fn on_target<T: Target>(self, _: T::Isa, _: Watermark<'_>) -> Self::Output {
            (!T::FEW_LANE_COSTS.is_empty()).then_some(T::COSTS)
        }
    }

    guard.dispatch(GetCosts)
}

/// Lends the bitsliced kernel of `pass`, which comes from [`costs`].
#[cfg_attr(on_demand, inline)]
pub(crate) fn with_sliced_lanes(guard: Guard<'_>, pass: Pass, borrower: Borrower<'_>) {
    struct Lend<'a>(Pass, Borrower<'a>);

    impl Task for Lend<'_> {
        type Output = ();

        #[inline(always)]
        fn on_target<T: Target>(self, isa: T::Isa, mark: Watermark<'_>) {
            let kernel = (T::LANE_KERNELS.iter()).find(|kernel| kernel.lanes() == self.0.lanes());
            kernel
                .expect("a pass comes from this list")
                .lend(isa, mark, self.1);
        }
    }

    guard.dispatch(Lend(pass, borrower));
}

/// Offers `work` the backend's words, widest first.
#[inline(always)]
pub(super) fn offer_words(guard: Guard<'_>, work: &mut impl WordWork) {
    struct Offer<'a, W>(&'a mut W);

    impl<W: WordWork> Task for Offer<'_, W> {
        type Output = ();

        #[inline(always)]
        fn on_target<T: Target>(self, isa: T::Isa, _: Watermark<'_>) {
            T::offer_words(isa, self.0);
        }
    }

    guard.dispatch(Offer(work));
}
