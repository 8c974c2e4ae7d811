//! AVR: routines on bytes, in assembly.

use super::Target;
use crate::backend::arch::Integers;
use crate::backend::skinny::{chain::avr::ByteKernel, stored::SliceWork};

pub(crate) struct Avr;

impl Target for Avr {
    const NAME: &str = "avr";
    type Isa = Integers;
    type Kernel<'a> = ByteKernel<'a>;

    /// One block fills the registers already.
    #[inline(always)]
    fn offer_slice_kernels(_: Integers, _: &mut impl SliceWork) {}
}
