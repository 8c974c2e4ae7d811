//! Many messages, hashes or key derivations in one call.

mod chunks;
mod cipher;
mod hash;
mod keys;
mod overlap;

pub use {cipher::*, hash::*, keys::*};
