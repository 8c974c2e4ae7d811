//! One list of workloads, and the checks on it that need no operating system.

#![no_std]

pub mod controls;
pub mod placement;
pub mod residue;
pub mod traces;
pub mod workloads;

/// The bytes of stack that are painted for a workload. Unoptimised frames are far larger.
pub const STACK_DEPTH: usize = match (cfg!(target_os = "none"), cfg!(debug_assertions)) {
    (true, false) => 12 << 10,
    (true, true) => 64 << 10,
    (false, false) => 96 << 10,
    (false, true) => 1 << 20,
};
