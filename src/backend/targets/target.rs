//! What a backend must name.

use crate::backend::arch::{Isa, Outline, VectorWork, Watermark};
use crate::backend::skinny::kernel::Enter;
use crate::backend::skinny::lanes::{Costs, LaneKernel};
use crate::backend::skinny::{runs::RunKernel, stored::SliceWork};

pub(crate) trait Target {
    const NAME: &str;

    type Isa: Isa + 'static;

    /// SKINNY's kernel for one block or a few.
    type Kernel<'a>: Enter<'a, Proof: From<Self::Isa>>;

    /// What 1, 2 and more unrelated calls cost on that kernel, as far as making them together gains.
    /// If there are none, a batch takes its jobs one at a time.
    ///
    /// Costs are in hundredths of one call of a long message. They include each lane's bookkeeping.
    const FEW_LANE_COSTS: &[usize] = &[];

    /// A batch's bitsliced kernels.
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[];

    /// A stream's kernels, widest first.
    #[cfg_attr(not(runs), allow(dead_code))]
    const RUN_KERNELS: &[RunKernel<Self::Isa>] = &[];

    /// It is worked out from the batch's costs when compiling.
    const COSTS: &Costs = &Costs::new(Self::FEW_LANE_COSTS, Self::LANE_KERNELS);

    #[inline(always)]
    fn detect() -> Option<Self::Isa> {
        Isa::detect()
    }

    /// Offers `work` each kernel on which slices of SKINNY's blocks are worth bitslicing, widest first.
    fn offer_slice_kernels(isa: Self::Isa, work: &mut impl SliceWork);

    /// Gives the other ciphers their vectors.
    #[inline(always)]
    fn with_vectors<W: VectorWork>(_: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        work.on_integers(mark)
    }
}

/// Gives `work` the backend's kernel, in a frame of its own: one backend's stack is then not added to
/// another's.
#[inline(always)]
pub(crate) fn with_kernel<'a, T: Target, R>(
    isa: T::Isa,
    mark: Watermark<'a>,
    work: impl FnOnce(T::Kernel<'a>) -> R,
) -> R {
    let proof = <T::Kernel<'a> as Enter>::Proof::from(isa);
    outlined!(proof, mark, |proof| work(Enter::new(proof, mark)))
}
