//! The ways from a guard to SKINNY's kernels.

use super::kernel::{ChainKernel, LaneCall};
use super::lanes::{Borrower, Costs, Pass};
use crate::backend::{Guard, dispatch, targets::Target};
#[cfg(runs)]
use {
    super::kernel::{BlockKernel, PLUS_ROUNDS},
    super::runs::kernel::{self as runs, MAX_RUN_LANES, RunKeys},
    crate::backend::Block,
};

/// Evaluates `$body` with `$kernel` as the backend's kernel for one block or a few.
///
/// It should cover a whole message, so that the backend is chosen once and the state stays in
/// registers. It runs inside `Outline::outline`, so all that it calls with the kernel must be inlined.
/// It should take its large inputs by reference: a copy would load more bytes at once than were just
/// stored, and the processor would then wait for those stores to finish.
macro_rules! on_kernel {
    ($guard:ident, |$kernel:ident| $body:expr) => {{
        use $crate::backend::targets::list::{Fallback, VECTORS_ARE_SLOW};
        use $crate::backend::{arch::Integers, dispatch, targets::with_kernel};
        let mark = $guard.mark;
        // Firmware has one backend, and unoptimised it would pay in flash for choosing that.
        if const { VECTORS_ARE_SLOW || size_of::<$crate::Backend>() == 0 } {
            with_kernel::<Fallback, _>(
                Integers,
                mark,
                #[inline(always)]
                move |$kernel| $body,
            )
        } else {
            dispatch!($guard, |Chosen, isa| {
                with_kernel::<Chosen, _>(
                    isa,
                    mark,
                    #[inline(always)]
                    move |$kernel| $body,
                )
            })
        }
    }};
}
pub(crate) use on_kernel;

/// Makes unrelated calls without bitslicing, as many at once as the kernel can.
#[cfg_attr(on_demand, inline)]
pub(crate) fn encrypt_few_lanes(guard: Guard<'_>, calls: &mut [LaneCall]) {
    on_kernel!(guard, |kernel| kernel.encrypt_lanes(calls));
}

/// What the backend's lanes cost, if it has any.
#[inline(always)]
pub(crate) fn costs(guard: Guard<'_>) -> Option<&'static Costs> {
    dispatch!(guard, |T, _| (!T::FEW_LANE_COSTS.is_empty())
        .then_some(T::COSTS))
}

/// Lends the bitsliced kernel of `pass`, which comes from [`costs`].
#[cfg_attr(on_demand, inline)]
pub(crate) fn with_sliced_lanes(guard: Guard<'_>, pass: Pass, borrower: Borrower<'_>) {
    dispatch!(guard, |T, isa| {
        let kernel = (T::LANE_KERNELS.iter()).find(|kernel| kernel.lanes() == pass.lanes());
        (kernel.expect("a pass comes from this list")).lend(isa, guard.mark, borrower);
    });
}

/// The lanes of the kernel for runs that makes a call in `count` segments most cheaply, and that cost.
#[cfg(runs)]
#[inline(always)]
pub(crate) fn cheapest_run_kernel(guard: Guard<'_>, count: usize) -> Option<(usize, u64)> {
    dispatch!(guard, |T, _| (T::RUN_KERNELS.iter())
        .map(|kernel| (
            kernel.lanes(),
            (kernel.cost * count.div_ceil(kernel.lanes())) as u64
        ))
        .min_by_key(|&(_, cost)| cost))
}

/// Lends the kernel for runs that has so many `lanes`. See [`RunKeys`] for the others.
#[cfg(runs)]
#[inline(always)]
pub(crate) fn with_run_lanes(
    guard: Guard<'_>,
    lanes: usize,
    (key, prefix, nonces): (&Block, [u8; 8], &[Block; MAX_RUN_LANES]),
    borrower: runs::Borrower<'_>,
) {
    let tk2 = u128::from(u64::from_le_bytes(prefix)).to_le_bytes();
    let round_keys = &mut on_kernel!(guard, |kernel| {
        let mut keys = kernel.expand::<8, PLUS_ROUNDS>(&[[0; 16], tk2, *key]);
        kernel.convert::<8, true>(&mut keys);
        keys
    });
    let keys = RunKeys {
        prefix,
        round_keys,
        nonces,
    };
    dispatch!(guard, |T, isa| {
        let kernel = T::RUN_KERNELS.iter().find(|kernel| kernel.lanes() == lanes);
        (kernel.expect("the lanes come from this list")).lend(isa, guard.mark, keys, borrower);
    });
}
