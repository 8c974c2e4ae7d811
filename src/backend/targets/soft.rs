//! Plain integers, on any processor.

use super::Target;
use crate::backend::arch::Integers;
use crate::backend::skinny::chain::SoftKernel;
use crate::backend::skinny::lanes::{LaneKernel, rows::RowLanes};
use crate::backend::skinny::runs::{RunKernel, words::OnWords};
use crate::backend::skinny::stored::{Fewest, SliceWork};

pub(crate) struct Soft;

/// The compact build leaves the bitsliced kernels out.
const IS_COMPACT: bool = cfg!(skinny_romulus_compact);

/// A tweakey in every lane needs the registers of a 64-bit processor.
const HAS_LANES: bool = usize::BITS == 64 && !IS_COMPACT;

impl Target for Soft {
    const NAME: &str = "soft";
    type Isa = Integers;
    type Kernel<'a> = SoftKernel<'a>;

    const FEW_LANE_COSTS: &[usize] = if HAS_LANES { &[200] } else { &[] };
    const LANE_KERNELS: &[LaneKernel<Integers>] = match HAS_LANES {
        true => &[LaneKernel::of::<RowLanes<u32>>(480)],
        false => &[],
    };
    const RUN_KERNELS: &[RunKernel<Integers>] = &[RunKernel::of::<OnWords<u32>>(330)];

    #[inline(always)]
    fn offer_slice_kernels(_: Self::Isa, work: &mut impl SliceWork) {
        if const { HAS_LANES } {
            work.offer(0u32, Fewest::plain(6).tweaked(8));
        } else if const { !IS_COMPACT } {
            work.offer(0u32, Fewest::ON_32_BIT_CORES);
        }
    }
}
