//! ARMv7-A with NEON, in assembly.

use super::Target;
use crate::backend::arch::armv7a;
use crate::backend::skinny::chain::armv7a::NeonAssembly;
use crate::backend::skinny::stored::{Fewest, WordWork};

pub(crate) struct Armv7Neon;

impl Target for Armv7Neon {
    const NAME: &str = "armv7-neon";
    type Isa = armv7a::Neon;
    type Kernel<'a> = NeonAssembly<'a>;

    #[inline(always)]
    fn offer_words(_: Self::Isa, work: &mut impl WordWork) {
        work.offer(0u32, Fewest::ON_32_BIT_CORES);
    }
}
