//! Plain integers, on any processor.

use super::Target;
use crate::backend::arch::{Integers, Watermark};
use crate::backend::skinny::{Fewest, LaneKernel, RowLanes, SoftKernel, WordWork, Work};

pub(crate) struct Soft;

/// The compact build leaves the bitsliced kernels out.
const IS_COMPACT: bool = cfg!(skinny_romulus_compact);

/// A tweakey in every lane needs the registers of a 64-bit processor.
const HAS_LANES: bool = usize::BITS == 64 && !IS_COMPACT;

impl Target for Soft {
    const NAME: &str = "soft";
    type Isa = Integers;

    const FEW_LANE_COSTS: &[usize] = if HAS_LANES { &[200] } else { &[] };
    const LANE_KERNELS: &[LaneKernel<Integers>] = match HAS_LANES {
        true => &[LaneKernel::of::<RowLanes<u32>>(480)],
        false => &[],
    };

    #[inline(always)]
    fn run_skinny<W: Work>(_: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        mark.outline(move || work.on_kernel(SoftKernel::new(mark)))
    }

    #[inline(always)]
    fn offer_words(_: Self::Isa, work: &mut impl WordWork) {
        if const { HAS_LANES } {
            work.offer(
                0u32,
                Fewest {
                    plain: 6,
                    tweaked: 8,
                },
            );
        } else if const { !IS_COMPACT } {
            work.offer(0u32, Fewest::ON_32_BIT_CORES);
        }
    }
}
