//! Fixslicing, after Adomnicai and Peyrin, "Fixslicing AES-like Ciphers": routines for `on_words`, in Rust
//! and, for Cortex-M3 and up, in assembly.
#![cfg_attr(isa = "armv7m", allow(dead_code))]

#[cfg(isa = "armv7m")]
pub(crate) mod armv7m;
mod bit_pairs;
mod layout;
mod one_block;
mod routines;
mod schedule;
mod two_blocks;

pub(crate) use routines::Fixsliced;
#[cfg(masked)]
pub(crate) use {armv7m::tables::positions, schedule::CONSTANTS};
