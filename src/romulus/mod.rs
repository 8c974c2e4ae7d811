//! The Romulus modes, from "Romulus v1.3" by Guo, Iwata, Khairallah, Minematsu and Peyrin.
//!
//! Each mode is written once, as a function that can stop at any cipher call. It reads like the
//! specification's loops, with a `?` after each call. Before a call it records how far it has come,
//! so that running it again goes on just after that call.
//!
//! Whether it does stop is up to the cipher that it is given. For a single message the cipher makes
//! the call at once, and the compiler is left with plain loops. In a batch the cipher only notes the
//! call and stops the mode, so that the calls of many messages can be made together.
//!
//! A message in pieces cannot know which piece is its last, so `pieces` offers the same steps one at
//! a time. The segments of a stream all take the same steps, so `side_by_side` takes them together.

mod any;
pub(crate) mod chain;
mod ciphers;
mod compress;
mod feedback;
mod h;
pub(crate) mod hmac;
mod joined;
pub(crate) mod m;
mod members;
mod n;
mod padding;
pub(crate) mod pieces;
pub(crate) mod run;
#[cfg(large_cpu)]
mod short;
mod short_tag;
#[cfg(runs)]
pub(crate) mod side_by_side;
pub(crate) mod t;
mod tweak;

pub use any::{Member, ParseMemberError, Romulus};
pub(crate) use chain::{Feeding, Steps};
#[cfg(masked)]
pub(crate) use ciphers::Direct;
pub(crate) use ciphers::{ChainCipher, Flow, HashCipher, TCipher};
pub(crate) use compress::{Compression, halves};
#[cfg(any(masked, feature = "legacy"))]
pub(crate) use feedback::feed;
pub use h::{RomulusH, RomulusHCore};
pub(crate) use joined::Joined;
pub use members::{RomulusM, RomulusN, RomulusT};
pub use short_tag::RomulusNShortTag;
pub(crate) use short_tag::ShortSize;
pub(crate) use {m::M, n::N, t::T};
#[cfg(feature = "legacy")]
pub(crate) use {
    padding::{Length, pad, piece, rest_from},
    tweak::domain,
};
