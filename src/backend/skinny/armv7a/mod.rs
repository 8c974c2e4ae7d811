//! Bitsliced SKINNY-128 on 32-bit Arm, where NEON can be reached only from assembly.
//!
//! One routine makes the rounds, from a table that holds every round key as planes. Streams, batches
//! and slices of blocks differ only in how they fill that table.

mod lanes;
mod routines;
mod runs;
mod slices;

pub(crate) use {lanes::NeonLanes, runs::NeonRun, slices::NeonSlices};
