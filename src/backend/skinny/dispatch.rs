//! The one place that picks SKINNY's kernel for a backend.

use super::kernel::{Job, Kernel, LaneCall};
use super::lanes::SlicedLanes;
#[cfg(simd)]
use super::permute::planes;
use super::soft::Soft;
#[cfg(avx512)]
use crate::backend::arch::x86::Core;
#[cfg(isa = "x86")]
use crate::backend::arch::x86::Token;
use crate::backend::arch::{Guard, Isa, Watermark};

/// Runs `job` on the backend's kernel, in a frame of its own: one backend's stack is then not added
/// to another's.
#[inline(always)]
pub(crate) fn run<J: Job>(guard: Guard<'_>, job: J) -> J::Output {
    let mark = guard.mark;
    // At opt-level 0 every intrinsic is a call, which makes a vector kernel the slowest of all for
    // one block or a few. The bitsliced kernel does enough work in each call to stay ahead.
    if const { cfg!(all(simd, unoptimized, not(miri))) } {
        return run_soft(mark, job);
    }
    match guard.isa {
        Isa::Soft => run_soft(mark, job),
        #[cfg(isa = "x86")]
        Isa::Ssse3(ssse3) => super::permute::run(ssse3.xmm(), mark, job),
        #[cfg(isa = "x86")]
        Isa::Avx2(avx2) => super::permute::run(avx2.xmm(), mark, job),
        #[cfg(avx512)]
        Isa::Avx512(avx512, Core::Other) => super::permute::run(avx512.xmm(), mark, job),
        #[cfg(avx512)]
        Isa::Avx512(avx512, Core::Zen5) => {
            super::permute::run_with::<super::permute::Whole, _, J>(avx512.xmm(), mark, job)
        }
        #[cfg(isa = "aarch64")]
        Isa::Neon => super::permute::run(crate::backend::arch::aarch64::Neon::zero(), mark, job),
        #[cfg(isa = "armv7a")]
        Isa::Armv7Neon(neon) => mark.outline(move || job.run(super::armv7a::Neon(neon, mark))),
    }
}

#[inline(always)]
fn run_soft<J: Job>(mark: Watermark<'_>, job: J) -> J::Output {
    mark.outline(move || job.run(Soft(mark)))
}

/// Lends `work` a bitsliced kernel with that many `lanes`, a number from the backend's tuning.
#[cfg_attr(on_demand, inline)]
pub(crate) fn with_sliced_lanes(
    guard: Guard<'_>,
    lanes: usize,
    work: &mut dyn FnMut(&mut dyn SlicedLanes),
) {
    match (guard.isa, lanes) {
        #[cfg(isa = "x86")]
        (Isa::Ssse3(ssse3), 8) => planes::with_lanes(ssse3.xmm(), guard.mark, work),
        #[cfg(isa = "x86")]
        (Isa::Avx2(avx2), 16) => planes::with_lanes(avx2.ymm(), guard.mark, work),
        #[cfg(avx512)]
        (Isa::Avx512(avx512, _), 16) => planes::with_lanes(avx512.ymm(), guard.mark, work),
        #[cfg(avx512)]
        (Isa::Avx512(avx512, _), 32) => planes::with_lanes(avx512.zmm(), guard.mark, work),
        #[cfg(avx512)]
        (Isa::Avx512(avx512, _), _) => super::halves::with_lanes(avx512.zmm(), guard.mark, work),
        #[cfg(isa = "aarch64")]
        (Isa::Neon, 8) => planes::with_lanes(
            crate::backend::arch::aarch64::Neon::zero(),
            guard.mark,
            work,
        ),
        _ => guard.run_on_batch_words(work),
    }
}

/// Makes unrelated calls without bitslicing, as many at once as the kernel can.
#[cfg_attr(on_demand, inline)]
pub(crate) fn encrypt_few_lanes(guard: Guard<'_>, calls: &mut [LaneCall]) {
    run(guard, calls);
}

impl Job for &mut [LaneCall] {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        kernel.encrypt_lanes(self);
    }
}
