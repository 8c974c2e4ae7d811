//! Cortex-M3 and up: the fixsliced kernel on routines in assembly.

use super::Target;
use crate::backend::arch::{Integers, Watermark};
use crate::backend::skinny::{
    Fewest, WordWork, Work,
    fixslice::{Assembly, Fixslice},
};

pub(crate) struct Armv7m;

impl Target for Armv7m {
    const NAME: &str = "armv7m";
    type Isa = Integers;

    #[inline(always)]
    fn run_skinny<W: Work>(_: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        mark.outline(move || work.on_kernel(Fixslice::<Assembly>::new(mark)))
    }

    #[inline(always)]
    fn offer_words(_: Self::Isa, work: &mut impl WordWork) {
        work.offer(0u32, Fewest::ON_32_BIT_CORES);
    }
}
