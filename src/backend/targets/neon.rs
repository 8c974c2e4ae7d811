//! 64-bit Arm. A build has this backend only if its target has NEON, so nothing is detected.

use super::Target;
use crate::backend::arch::{Integers, VectorWork, Watermark, aarch64};
use crate::backend::skinny::{CellLanes, Fewest, LaneKernel, RowLanes, WordWork, Work, permute};

#[derive(Clone, Copy)]
pub(crate) struct Neon;

type Vector = aarch64::Neon;

impl permute::Tuning for Neon {
    type Sbox = permute::Window;
    const LANES: usize = 2;
    const CALLS_WORTH_STORING: usize = 3;
    const HOLDS_SHUFFLES: bool = true;
}

impl Target for Neon {
    const NAME: &str = "neon";
    type Isa = Integers;

    const FEW_LANE_COSTS: &[usize] = &[150, 220];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[
        LaneKernel::of::<CellLanes<Vector>>(530),
        LaneKernel::of::<RowLanes<Vector>>(1800),
    ];

    #[inline(always)]
    fn run_skinny<W: Work>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        permute::run::<Self, _, W>(Vector::from(isa), mark, work)
    }

    #[inline(always)]
    fn offer_words(isa: Self::Isa, work: &mut impl WordWork) {
        work.offer(
            Vector::from(isa),
            Fewest {
                plain: 14,
                tweaked: 20,
            },
        );
    }

    #[inline(always)]
    fn with_vectors<W: VectorWork>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        work.on_vectors((Vector::from(isa), Vector::from(isa)), mark)
    }
}
