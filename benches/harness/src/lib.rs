//! The workloads and the stopwatch that the benchmarks share.
//!
//! Every workload ends up as a [`timing::Work`], a closure that owns its buffers. So Criterion and
//! the comparison program time the same calls, and a new kind of work needs no trait.

#![expect(missing_docs, reason = "only the benchmarks use it")]

pub mod batcher;
pub mod ciphers;
pub mod hashes;
pub mod lengths;
pub mod message;
pub mod packets;
pub mod schemes;
pub mod sealed;
pub mod streams;
pub mod timing;
pub mod traffic;
