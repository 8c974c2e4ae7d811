//! ARMv7-A with NEON, in assembly. The costs are modelled cycles of a Cortex-A7.

use super::Target;
use crate::backend::arch::armv7a;
use crate::backend::skinny::armv7a::{NeonLanes, NeonRun, NeonSlices};
use crate::backend::skinny::chain::armv7a::NeonAssembly;
use crate::backend::skinny::stored::{Fewest, SliceWork};
use crate::backend::skinny::{lanes::LaneKernel, runs::RunKernel};

pub(crate) struct Armv7Neon;

impl Target for Armv7Neon {
    const NAME: &str = "armv7-neon";
    type Isa = armv7a::Neon;
    type Kernel<'a> = NeonAssembly<'a>;

    const FEW_LANE_COSTS: &[usize] = &[125];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[LaneKernel::of::<NeonLanes>(1800)];
    const RUN_KERNELS: &[RunKernel<Self::Isa>] = &[RunKernel::of::<NeonRun>(1200)];

    #[inline(always)]
    fn offer_slice_kernels(isa: Self::Isa, work: &mut impl SliceWork) {
        work.offer(NeonSlices(isa), Fewest::plain(14).tweaked(20));
        work.offer(0u32, Fewest::ON_32_BIT_CORES);
    }
}
