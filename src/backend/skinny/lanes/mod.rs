//! Skinny-128-384+ with its own tweakey in every lane, for a batch. The three kernels differ in what a
//! plane holds, which `docs/architecture.md` draws.
// Cortex-M and AVR have no lanes.
#![cfg_attr(one_backend, allow(dead_code))]

#[cfg(simd)]
pub(crate) mod cells;
mod costs;
#[cfg(any(avx512, all(modelled, test)))]
mod half_rounds;
#[cfg(any(avx512, all(modelled, test)))]
pub(crate) mod halves;
pub(crate) mod kernel;
mod row_keys;
pub(crate) mod rows;
mod shared;

pub(crate) use costs::{Costs, Pass};
pub(crate) use kernel::{Borrower, Calls, LaneKernel, MAX_LANES, Pieces, SlicedLanes};
