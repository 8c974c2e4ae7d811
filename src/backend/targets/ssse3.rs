//! x86 with 128-bit vectors.

use super::Target;
use crate::backend::arch::{VectorWork, Watermark, x86};
use crate::backend::skinny::chain::permute::{Permute, Tuning, sbox_carry::Carry};
use crate::backend::skinny::lanes::{LaneKernel, cells::CellLanes, rows::RowLanes};
use crate::backend::skinny::runs::{RunKernel, words::OnWords};
use crate::backend::skinny::stored::{Fewest, SliceWork};

#[derive(Clone, Copy)]
pub(crate) struct Ssse3;

type Xmm = x86::Xmm<x86::Ssse3>;

impl<V> Tuning<V> for Ssse3 {
    const LANES: usize = 2;
}

impl Target for Ssse3 {
    const NAME: &str = "ssse3";
    type Isa = x86::Ssse3;
    type Kernel<'a> = Permute<Xmm, Carry, Self>;

    const FEW_LANE_COSTS: &[usize] = &[125, 165];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[
        LaneKernel::of::<CellLanes<Xmm>>(270),
        LaneKernel::of::<RowLanes<Xmm>>(900),
    ];
    const RUN_KERNELS: &[RunKernel<Self::Isa>] = &[RunKernel::of::<OnWords<Xmm>>(540)];

    #[inline(always)]
    fn offer_slice_kernels(isa: Self::Isa, work: &mut impl SliceWork) {
        work.offer(Xmm::from(isa), Fewest::plain(14).tweaked(20));
    }

    #[inline(always)]
    fn with_vectors<W: VectorWork>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        work.on_vectors((Xmm::from(isa), Xmm::from(isa)), mark)
    }
}
