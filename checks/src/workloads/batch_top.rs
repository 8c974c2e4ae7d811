//! Notes where the library's part of the stack begins in a batch.
//!
//! A batch's bound on stack leaves out the jobs and ciphers, which lie in the workload's frame.

use core::hint::black_box;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use skinny_romulus_probe::stack;

static TOP: AtomicUsize = AtomicUsize::new(0);

/// Runs `work`, which calls a batch function. None of it can be inlined into the frames above.
#[inline(never)]
pub(crate) fn as_batch(work: &mut dyn FnMut()) {
    TOP.store(stack::pointer().addr(), Relaxed);
    black_box(work)();
    // A tail call would start the work above the address that was noted.
    black_box(());
}

/// The address at which a batch began, if one has run since the last call.
pub(crate) fn take_batch_top() -> Option<usize> {
    // Cortex-M0 has no atomic swap.
    let top = TOP.load(Relaxed);
    TOP.store(0, Relaxed);
    (top != 0).then_some(top)
}
