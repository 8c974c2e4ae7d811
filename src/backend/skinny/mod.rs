//! SKINNY's kernels.
//!
//! | Folder | Blocks at once | Serves |
//! |---|---|---|
//! | `chain` | 1 to 8, where each call may wait for the last | The modes, and single blocks |
//! | `lanes` | 8 to 64, each under its own tweakey | Batches |
//! | `stored` | 8 to 128, under one key | The block ciphers |
//!
//! The last two share the round and the schedule of `bitsliced`.

mod bitsliced;
mod chain;
mod dispatch;
mod kernel;
mod lanes;
mod spec;
mod stored;
#[cfg(all(simd, test))]
mod tests_on_model;

#[cfg(masked)]
pub(crate) use chain::masked::{Masked, Masks, SharedKey};
pub(crate) use chain::{Bytes, Unencoded};
pub(crate) use dispatch::{costs, encrypt_few_lanes, run, with_sliced_lanes};
pub(crate) use kernel::{Encoding, HalfTk1, Kernel, LaneCall, PLUS_ROUNDS, Work};
pub(crate) use lanes::{Calls, Costs, MAX_LANES, Pieces, SlicedLanes};
pub(crate) use spec::feed;
pub(crate) use stored::StoredKeys;

// What the backends choose from.
#[cfg(isa = "armv7a")]
pub(super) use chain::armv7a::NeonAssembly;
#[cfg(isa = "armv7m")]
pub(super) use chain::fixslice;
#[cfg(avx512)]
pub(super) use lanes::HalfLanes;
pub(super) use lanes::LaneKernel;
pub(super) use stored::{Fewest, WordWork};
#[cfg(not(isa = "armv7m"))]
pub(super) use {chain::SoftKernel, lanes::RowLanes};
#[cfg(simd)]
pub(super) use {chain::permute, lanes::CellLanes};
