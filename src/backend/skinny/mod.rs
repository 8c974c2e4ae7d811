//! SKINNY's kernels.
//!
//! | Folder | Blocks at once | Serves |
//! |---|---|---|
//! | `chain` | 1 to 8, where each call may wait for the last | The modes, and single blocks |
//! | `lanes` | 8 to 64, each under its own tweakey | Batches |
//! | `runs` | 8 to 128, under one key and nearly one nonce | Streams |
//! | `stored` | 8 to 128, under one key | The block ciphers |
//!
//! The last three share the round and the schedule of `bitsliced`, or on 32-bit Arm those of `armv7a`.

#[cfg(isa = "armv7a")]
pub(super) mod armv7a;
// AVR bitslices only one block, in its own way.
#[cfg_attr(isa = "avr", allow(dead_code))]
mod bitsliced;
pub(super) mod chain;
mod dispatch;
pub(super) mod kernel;
pub(super) mod lanes;
pub(super) mod runs;
mod spec;
#[cfg_attr(isa = "avr", allow(dead_code, unused_imports))]
pub(super) mod stored;
#[cfg(all(modelled, test))]
mod tests_on_model;

#[cfg(masked)]
pub(crate) use chain::masked::{Masked, Masks, SharedKey};
pub(crate) use chain::{Bytes, Unencoded};
pub(crate) use dispatch::{costs, encrypt_few_lanes, on_kernel, with_sliced_lanes};
pub(crate) use kernel::{Encoding, HalfTk1, Kernel, LaneCall, PLUS_ROUNDS};
pub(crate) use lanes::{Calls, Costs, MAX_LANES, Pieces, SlicedLanes};
pub(crate) use runs::{Buffers, Strided};
pub(crate) use spec::{feed, output_map};
pub(crate) use stored::StoredKeys;
#[cfg(runs)]
pub(crate) use {
    dispatch::{cheapest_run_kernel, with_run_lanes},
    kernel::ChainKernel,
    runs::{LINE, MAX_RUN_LANES, RunLanes, Step},
};
