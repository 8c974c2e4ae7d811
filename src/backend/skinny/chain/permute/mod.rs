//! SKINNY with one block in one vector, written once over `Vector`.
//!
//! The approach is that of Adomnicai, Minematsu and Shigeri, "Fast Skinny-128 SIMD Implementations
//! for Sequential Modes of Operation", with a shorter round. A round is `Sbox::substitute` and
//! then `layout::Mix::apply`, in the chains of `chains` and under the stored keys of `stored` alike.

#[cfg(all(isa = "aarch64", not(miri)))]
pub(crate) mod aarch64;
mod chains;
pub(crate) mod layout;
pub(crate) mod sbox;
#[cfg(isa = "x86")]
pub(crate) mod sbox_carry;
mod sbox_nibble;
#[cfg(any(avx512, all(modelled, test)))]
pub(crate) mod sbox_whole;
#[cfg(not(isa = "x86"))]
pub(crate) mod sbox_window;
mod schedule;
mod stored;
mod tables;

#[cfg(all(isa = "aarch64", not(miri)))]
pub(crate) use chains::Schedule;
pub(crate) use chains::{Permute, Tuning};
