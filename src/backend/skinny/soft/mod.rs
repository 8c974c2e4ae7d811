//! The portable backend: plain integers, no tables indexed by secrets.
// Cortex-M takes the fixsliced kernel's routines from `armv7m`, and leaves those here unused.
#![cfg_attr(isa = "armv7m", allow(dead_code))]

#[cfg(skinny_romulus_compact)]
mod compact;
pub(super) mod family;
#[cfg(not(skinny_romulus_compact))]
mod fixslice;
#[cfg(not(skinny_romulus_compact))]
mod layout;
#[path = "../../mantis/soft.rs"]
pub(super) mod mantis;
mod nibbles;
#[cfg(not(skinny_romulus_compact))]
mod one_block;
#[cfg(not(any(skinny_romulus_compact, isa = "armv7m")))]
mod routines;
mod rows;
#[cfg(not(skinny_romulus_compact))]
mod schedule;
mod slices;
#[cfg(not(skinny_romulus_compact))]
mod stored;
#[cfg(not(skinny_romulus_compact))]
mod two_blocks;
#[path = "../../arch/word.rs"]
mod word;

use super::Job;
#[cfg(isa = "armv7m")]
use super::armv7m as routines;
#[cfg(skinny_romulus_compact)]
use compact::{self as stored, Compact as Soft};
#[cfg(not(skinny_romulus_compact))]
use fixslice::Fixslice as Soft;
#[cfg(isa = "armv7a")]
pub(super) use rows::OnRows;
#[cfg(any(isa = "armv7a", isa = "armv7m"))]
pub(super) use rows::Rows;
#[cfg(isa = "armv7m")]
pub(super) use {
    layout::position,
    schedule::{CONSTANTS, RoundKey},
};

// Not inlined, so that its frame is not added to that of the other backends.
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Soft)
}
