//! Skinny-128-384+ with its own tweakey in every lane, for a batch. The three kernels differ in what a
//! plane holds, which `docs/architecture.md` draws.

#[cfg(simd)]
mod cells;
mod costs;
#[cfg(any(avx512, all(simd, test)))]
mod half_rounds;
#[cfg(any(avx512, all(simd, test)))]
mod halves;
mod kernel;
#[cfg(not(isa = "armv7m"))]
mod row_rounds;
#[cfg(not(isa = "armv7m"))]
mod rows;
#[cfg(not(isa = "armv7m"))]
mod shared;

#[cfg(simd)]
pub(crate) use cells::CellLanes;
pub(crate) use costs::{Costs, Pass};
#[cfg(any(avx512, all(simd, test)))]
pub(crate) use halves::HalfLanes;
#[cfg(all(simd, test))]
pub(crate) use kernel::Lend;
pub(crate) use kernel::{Borrower, Calls, LaneKernel, MAX_LANES, Pieces, SlicedLanes};
#[cfg(not(isa = "armv7m"))]
pub(crate) use rows::RowLanes;
