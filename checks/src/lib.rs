//! One list of workloads, and the checks on it that need no operating system.

#![no_std]

mod bracket;
pub mod controls;
pub mod placement;
pub mod residue;
pub mod stack;
pub mod traces;
pub mod workloads;

pub use bracket::bracket;
