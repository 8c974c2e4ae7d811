#![doc = include_str!("../docs/guide.md")]
#![no_std]
#![deny(unsafe_code)]
#![warn(missing_debug_implementations)]
// AVR has no stable compiler.
#![cfg_attr(any(isa = "avr", wipes = "avr"), feature(asm_experimental_arch))]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod naming;

mod backend;
pub mod batch;
mod block_cipher;
#[cfg(feature = "camellia")]
pub mod camellia;
#[cfg(feature = "gift")]
pub mod gift;
pub mod incremental;
#[cfg(feature = "legacy")]
pub mod legacy;
pub mod mantis;
#[cfg(any(masked, all(doc, feature = "masked")))]
pub mod masked;
mod mode;
pub mod nonce;
mod romulus;
#[cfg(feature = "saeaes")]
pub mod saeaes;
pub mod skinny;
pub mod stream;
mod wipe;

pub use aead;
pub use cipher;
pub use digest;

pub use backend::Backend;
pub use romulus::{
    Member, ParseMemberError, Romulus, RomulusH, RomulusHCore, RomulusM, RomulusN,
    RomulusNShortTag, RomulusT,
};

/// Runs the examples in the manual as tests.
#[cfg(all(doctest, feature = "std", feature = "getrandom"))]
#[cfg(all(feature = "gift", feature = "legacy", feature = "saeaes"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/batch.md")]
#[doc = include_str!("../docs/firmware.md")]
#[doc = include_str!("../docs/stream.md")]
struct Manual;

use aead::array::{Array, sizes::U16};

/// A 16-byte Romulus key.
pub type Key = Array<u8, U16>;

/// A 16-byte Romulus nonce.
pub type Nonce = Array<u8, U16>;

/// A 16-byte Romulus authentication tag.
pub type Tag = Array<u8, U16>;
