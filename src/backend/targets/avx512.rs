//! x86-64 with AVX-512 and GFNI. Zen 5 has a round and costs of its own, under the same name.

use super::{Target, avx2::Avx2};
use crate::backend::arch::x86::{Core, Token, Zmm};
use crate::backend::arch::{Isa, VectorWork, Watermark, x86};
use crate::backend::skinny::chain::permute::{Permute, Tuning, sbox_carry, sbox_whole};
use crate::backend::skinny::lanes::{LaneKernel, cells::CellLanes, halves::HalfLanes};
use crate::backend::skinny::runs::{RunKernel, words::OnWords};
use crate::backend::skinny::stored::{Fewest, SliceWork};

type Ymm = x86::Ymm<x86::Avx512>;

#[derive(Clone, Copy)]
pub(crate) struct Avx512;

impl<V> Tuning<V> for Avx512 {
    const LANES: usize = 8;
}

impl Target for Avx512 {
    const NAME: &str = "avx512";
    type Isa = x86::Avx512;
    type Kernel<'a> = Permute<x86::Xmm<Self::Isa>, sbox_carry::Carry, Avx512>;

    const FEW_LANE_COSTS: &[usize] = &[120, 125, 130, 135, 235, 240, 245, 250];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[
        LaneKernel::of::<CellLanes<Ymm>>(320),
        LaneKernel::of::<CellLanes<Zmm>>(500),
        LaneKernel::of::<HalfLanes<Zmm>>(720),
    ];
    const RUN_KERNELS: &[RunKernel<Self::Isa>] = &[
        // Opt-level `z` builds its arrays by way of copies, which would take more than 56 KiB of stack.
        #[cfg(not(smallest))]
        RunKernel::of::<OnWords<Zmm>>(650),
        RunKernel::of::<OnWords<Ymm>>(450),
    ];

    #[inline(always)]
    fn detect() -> Option<Self::Isa> {
        x86::Avx512::detect().filter(|_| Core::detect() == Core::Other)
    }

    #[inline(always)]
    fn offer_slice_kernels(isa: Self::Isa, work: &mut impl SliceWork) {
        work.offer(Zmm::from(isa), Fewest::plain(73).tweaked(77));
        work.offer(Ymm::from(isa), Fewest::plain(21).tweaked(33));
        work.offer(isa.avx2().xmm(), Fewest::plain(usize::MAX).tweaked(25));
    }

    #[inline(always)]
    fn with_vectors<W: VectorWork>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        Avx2::with_vectors(isa.avx2(), mark, work)
    }
}

/// Its figures are estimated from the kernels' times there, and not from a sweep of every size.
pub(crate) struct Avx512OnZen5;

impl Target for Avx512OnZen5 {
    const NAME: &str = "avx512";
    type Isa = x86::Avx512;
    type Kernel<'a> = Permute<x86::Xmm<Self::Isa>, sbox_whole::Whole, Avx512>;

    const FEW_LANE_COSTS: &[usize] = &[120, 125, 130, 135, 160, 165, 170, 175];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[
        LaneKernel::of::<CellLanes<Ymm>>(320),
        LaneKernel::of::<CellLanes<Zmm>>(400),
        LaneKernel::of::<HalfLanes<Zmm>>(620),
    ];
    const RUN_KERNELS: &[RunKernel<Self::Isa>] = &[
        #[cfg(not(smallest))]
        RunKernel::of::<OnWords<Zmm>>(450),
        RunKernel::of::<OnWords<Ymm>>(400),
    ];

    #[inline(always)]
    fn detect() -> Option<Self::Isa> {
        x86::Avx512::detect().filter(|_| Core::detect() == Core::Zen5)
    }

    #[inline(always)]
    fn offer_slice_kernels(isa: Self::Isa, work: &mut impl SliceWork) {
        work.offer(Zmm::from(isa), Fewest::plain(65).tweaked(69));
        work.offer(Ymm::from(isa), Fewest::plain(25).tweaked(33));
        work.offer(isa.avx2().xmm(), Fewest::plain(17).tweaked(21));
    }

    #[inline(always)]
    fn with_vectors<W: VectorWork>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        Avx2::with_vectors(isa.avx2(), mark, work)
    }
}
