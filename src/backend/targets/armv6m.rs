//! Cortex-M0, M0+ and M23: routines in Thumb-1 assembly.

use super::Target;
use crate::backend::arch::Integers;
use crate::backend::skinny::chain::{on_words::WordKernel, plain::armv6m::Assembly};
use crate::backend::skinny::stored::{Fewest, SliceWork};

pub(crate) struct Armv6m;

impl Target for Armv6m {
    const NAME: &str = "armv6m";
    type Isa = Integers;
    type Kernel<'a> = WordKernel<'a, Assembly>;

    #[inline(always)]
    fn offer_slice_kernels(_: Integers, work: &mut impl SliceWork) {
        work.offer(0u32, Fewest::ON_32_BIT_CORES);
    }
}
