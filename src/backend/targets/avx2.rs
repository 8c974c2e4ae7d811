//! x86 with 256-bit vectors.

use super::Target;
use crate::backend::arch::{VectorWork, Watermark, x86};
use crate::backend::skinny::chain::permute::{Permute, Tuning, sbox_carry::Carry};
use crate::backend::skinny::lanes::{LaneKernel, cells::CellLanes, rows::RowLanes};
use crate::backend::skinny::runs::{RunKernel, words::OnWords};
use crate::backend::skinny::stored::{Fewest, SliceWork};

#[derive(Clone, Copy)]
pub(crate) struct Avx2;

type Xmm = x86::Xmm<x86::Avx2>;
type Ymm = x86::Ymm<x86::Avx2>;

impl<V> Tuning<V> for Avx2 {
    const LANES: usize = 4;
}

impl Target for Avx2 {
    const NAME: &str = "avx2";
    type Isa = x86::Avx2;
    type Kernel<'a> = Permute<Xmm, Carry, Self>;

    const FEW_LANE_COSTS: &[usize] = &[120, 125, 170, 175];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[
        LaneKernel::of::<CellLanes<Ymm>>(300),
        LaneKernel::of::<RowLanes<Ymm>>(940),
    ];
    const RUN_KERNELS: &[RunKernel<Self::Isa>] = &[RunKernel::of::<OnWords<Ymm>>(680)];

    #[inline(always)]
    fn offer_slice_kernels(isa: Self::Isa, work: &mut impl SliceWork) {
        work.offer(Ymm::from(isa), Fewest::plain(48).tweaked(48));
        work.offer(Xmm::from(isa), Fewest::plain(17).tweaked(21));
    }

    #[inline(always)]
    fn with_vectors<W: VectorWork>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        work.on_vectors((Xmm::from(isa), Ymm::from(isa)), mark)
    }
}
