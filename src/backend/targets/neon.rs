//! 64-bit Arm. A build has this backend only if its target has NEON, so nothing is detected.

use super::Target;
use crate::backend::arch::{Integers, VectorWork, Watermark, aarch64};
use crate::backend::skinny::chain::permute::{Permute, Tuning, sbox_window::Window};
use crate::backend::skinny::lanes::{LaneKernel, cells::CellLanes, rows::RowLanes};
use crate::backend::skinny::runs::{RunKernel, words::OnWords};
use crate::backend::skinny::stored::{Fewest, SliceWork};

#[derive(Clone, Copy)]
pub(crate) struct Neon;

type Vector = aarch64::Neon;

impl Tuning for Neon {
    const LANES: usize = 2;
    const CALLS_WORTH_STORING: usize = 3;
    const HOLDS_SHUFFLES: bool = true;
}

impl Target for Neon {
    const NAME: &str = "neon";
    type Isa = Integers;
    type Kernel<'a> = Permute<Vector, Window, Self>;

    const FEW_LANE_COSTS: &[usize] = &[150, 220];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[
        LaneKernel::of::<CellLanes<Vector>>(530),
        LaneKernel::of::<RowLanes<Vector>>(1800),
    ];
    const RUN_KERNELS: &[RunKernel<Self::Isa>] = &[RunKernel::of::<OnWords<Vector>>(1200)];

    #[inline(always)]
    fn offer_slice_kernels(isa: Self::Isa, work: &mut impl SliceWork) {
        work.offer(Vector::from(isa), Fewest::plain(14).tweaked(20));
    }

    #[inline(always)]
    fn with_vectors<W: VectorWork>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        work.on_vectors((Vector::from(isa), Vector::from(isa)), mark)
    }
}
