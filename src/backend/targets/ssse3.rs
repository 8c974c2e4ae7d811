//! x86 with 128-bit vectors.

use super::Target;
use crate::backend::arch::{VectorWork, Watermark, x86};
use crate::backend::skinny::{CellLanes, Fewest, LaneKernel, RowLanes, WordWork, Work, permute};

#[derive(Clone, Copy)]
pub(crate) struct Ssse3;

type Xmm = x86::Xmm<x86::Ssse3>;

impl permute::Tuning for Ssse3 {
    type Sbox = permute::Carry;
    const LANES: usize = 2;
    const CALLS_WORTH_STORING: usize = 16;
    const HOLDS_SHUFFLES: bool = false;
}

impl Target for Ssse3 {
    const NAME: &str = "ssse3";
    type Isa = x86::Ssse3;

    const FEW_LANE_COSTS: &[usize] = &[125, 165];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[
        LaneKernel::of::<CellLanes<Xmm>>(270),
        LaneKernel::of::<RowLanes<Xmm>>(900),
    ];

    #[inline(always)]
    fn run_skinny<W: Work>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        permute::run::<Self, _, W>(Xmm::from(isa), mark, work)
    }

    #[inline(always)]
    fn offer_words(isa: Self::Isa, work: &mut impl WordWork) {
        work.offer(
            Xmm::from(isa),
            Fewest {
                plain: 14,
                tweaked: 20,
            },
        );
    }

    #[inline(always)]
    fn with_vectors<W: VectorWork>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        work.on_vectors((Xmm::from(isa), Xmm::from(isa)), mark)
    }
}
