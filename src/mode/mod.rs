//! What every AEAD shares: limits, the tag check, failure behaviour and the `aead` traits.

mod aead_type;
mod bytes;
mod keyed;
mod limits;
mod message;
#[cfg(any(feature = "gift", feature = "legacy", feature = "saeaes"))]
pub(crate) mod padding;

pub(crate) use aead_type::{aead_in_out, aead_traits, aead_type};
pub(crate) use bytes::{copy, xor_into};
pub(crate) use keyed::{Keyed, Mode};
#[cfg(any(feature = "gift", feature = "saeaes"))]
pub(crate) use limits::below_2_to_the_50;
pub(crate) use limits::within_2_to_the_59;
pub(crate) use message::{Direction, Message, Status, tags_match};
