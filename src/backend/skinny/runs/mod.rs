//! Skinny-128-384+ for a *run*: segments of one length under one key, whose nonces differ only in
//! their last eight bytes.
//!
//! Each segment has a lane, and all go through their pieces in step. So no lane needs a tweakey of its
//! own, and the data goes straight from the caller's buffer into planes.
// Firmware takes its segments one at a time.
#![cfg_attr(not(runs), allow(dead_code))]

#[cfg(all(isa = "aarch64", not(miri)))]
pub(crate) mod aarch64;
mod buffers;
pub(super) mod kernel;
mod keys;
mod lines;
pub(crate) mod words;

pub(crate) use buffers::{Buffers, Strided};
pub(crate) use kernel::RunKernel;
#[cfg(runs)]
pub(crate) use kernel::{LINE, MAX_RUN_LANES, RunLanes, Step};
