//! What a backend must name.

use crate::backend::arch::{Isa, VectorWork, Watermark};
use crate::backend::skinny::{Costs, LaneKernel, WordWork, Work};

pub(crate) trait Target {
    const NAME: &str;

    type Isa: Isa + 'static;

    /// What 1, 2 and more unrelated calls cost on the kernel of [`Self::run_skinny`], as far as that
    /// gains. If there are none, a batch runs its jobs one at a time.
    ///
    /// Costs are in hundredths of one call of a long message. They include each lane's bookkeeping.
    const FEW_LANE_COSTS: &[usize] = &[];

    /// A batch's bitsliced kernels.
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[];

    /// It is worked out from those two when compiling.
    const COSTS: &Costs = &Costs::new(Self::FEW_LANE_COSTS, Self::LANE_KERNELS);

    #[inline(always)]
    fn detect() -> Option<Self::Isa> {
        Isa::detect()
    }

    /// Does `work` on SKINNY's kernel for one block or a few, in a frame of its own: one backend's
    /// stack is then not added to another's.
    fn run_skinny<W: Work>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output;

    /// Offers `work` each word on which slices of SKINNY's blocks are worth bitslicing, widest first.
    fn offer_words(isa: Self::Isa, work: &mut impl WordWork);

    /// Gives the other ciphers their vectors.
    #[inline(always)]
    fn with_vectors<W: VectorWork>(_: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        work.on_integers(mark)
    }
}

/// Something to do on whichever backend was chosen. It is a trait since a closure cannot be generic.
pub(crate) trait Task {
    type Output;

    fn on_target<T: Target>(self, isa: T::Isa, mark: Watermark<'_>) -> Self::Output;
}
