//! Fixslicing, after Adomnicai and Peyrin, "Fixslicing AES-like Ciphers".
//!
//! `kernel` decides which round keys to keep. It calls five routines, which exist in Rust and, for
//! Cortex-M3 and up, in assembly. A build has one set, since firmware has no flash for both.
#![cfg_attr(isa = "armv7m", allow(dead_code))]

#[cfg(isa = "armv7m")]
mod armv7m;
mod kernel;
mod layout;
mod one_block;
mod schedule;
mod two_blocks;

pub(in crate::backend::skinny) use kernel::Fixslice;
#[cfg(masked)]
pub(in crate::backend::skinny) use {armv7m::tables::positions, schedule::CONSTANTS};

#[cfg(isa = "armv7m")]
use armv7m as routines;

#[cfg(not(isa = "armv7m"))]
mod routines {
    pub(super) use super::one_block::encrypt;
    pub(super) use super::schedule::{add_tk1, expand};
    pub(super) use super::two_blocks::{encrypt_two, encrypt_two_domains};
}
