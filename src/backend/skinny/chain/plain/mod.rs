//! SKINNY-128 with a row in each word and a cell in each byte, as the specification has it.
//!
//! Only the S-box slices the state, and undoes that at once. Where a rotation or a mask takes an
//! instruction of its own, as in Thumb-1 and RV32I, that is cheaper than the linear layer of `fixslice`.
//! It is also far less code, since every round is alike and the round keys need no slicing.

#[cfg(isa = "armv6m")]
pub(crate) mod armv6m;
pub(super) mod round;
#[cfg(not(skinny_romulus_compact))]
mod routines;

#[cfg(not(skinny_romulus_compact))]
pub(crate) use routines::Plain;
