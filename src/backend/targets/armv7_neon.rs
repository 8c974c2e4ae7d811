//! ARMv7-A with NEON, in assembly.

use super::Target;
use crate::backend::arch::{Watermark, armv7a};
use crate::backend::skinny::{Fewest, NeonAssembly, WordWork, Work};

pub(crate) struct Armv7Neon;

impl Target for Armv7Neon {
    const NAME: &str = "armv7-neon";
    type Isa = armv7a::Neon;

    #[inline(always)]
    fn run_skinny<W: Work>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        mark.outline(move || work.on_kernel(NeonAssembly(isa, mark)))
    }

    #[inline(always)]
    fn offer_words(_: Self::Isa, work: &mut impl WordWork) {
        work.offer(0u32, Fewest::ON_32_BIT_CORES);
    }
}
