//! The portable kernels: plain integers, and no table indexed by a secret.
//!
//! A build has either the fixsliced kernel or the compact one. Both use `nibbles` for SKINNY-64.

mod bit_pairs;
pub(super) mod cell_keys;
#[cfg(skinny_romulus_compact)]
mod compact;
#[cfg(not(skinny_romulus_compact))]
mod fixslice;
mod nibbles;
pub(super) mod rows;

#[cfg(skinny_romulus_compact)]
pub(super) use compact::Compact as Soft;
#[cfg(not(skinny_romulus_compact))]
pub(super) use fixslice::Fixslice as Soft;
#[cfg(masked)]
pub(super) use fixslice::{CONSTANTS, positions};
