//! Fixslicing, after Adomnicai and Peyrin, "Fixslicing AES-like Ciphers".
//!
//! `kernel` decides which round keys to keep. It calls five routines, which exist in Rust and, for
//! Cortex-M3 and up, in assembly.
#![cfg_attr(isa = "armv7m", allow(dead_code))]

#[cfg(isa = "armv7m")]
mod armv7m;
mod kernel;
mod layout;
mod one_block;
mod routines;
mod schedule;
mod two_blocks;

#[cfg(isa = "armv7m")]
pub(crate) use armv7m::Assembly;
pub(crate) use kernel::Fixslice;
#[cfg(not(isa = "armv7m"))]
pub(crate) use routines::Portable;
#[cfg(masked)]
pub(crate) use {armv7m::tables::positions, schedule::CONSTANTS};
