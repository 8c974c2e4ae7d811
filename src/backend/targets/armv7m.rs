//! Cortex-M3 and up: fixsliced routines in assembly.

use super::Target;
use crate::backend::arch::Integers;
use crate::backend::skinny::chain::{fixslice::armv7m::Assembly, on_words::WordKernel};
use crate::backend::skinny::stored::{Fewest, SliceWork};

pub(crate) struct Armv7m;

impl Target for Armv7m {
    const NAME: &str = "armv7m";
    type Isa = Integers;
    type Kernel<'a> = WordKernel<'a, Assembly>;

    #[inline(always)]
    fn offer_slice_kernels(_: Integers, work: &mut impl SliceWork) {
        work.offer(0u32, Fewest::ON_32_BIT_CORES);
    }
}
