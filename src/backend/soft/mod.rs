//! The portable backend: plain integers, no tables indexed by secrets.

mod fixslice;
mod layout;
mod one_block;
mod rows;
mod schedule;
mod two_blocks;

use super::Job;
#[cfg(isa = "armv7a")]
pub(super) use rows::Rows;

// Not inlined, so that its frame is not added to that of the other backends.
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(fixslice::Fixslice)
}
