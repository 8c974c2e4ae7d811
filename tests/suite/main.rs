//! The library's integration tests, in one binary because each costs a link on every CI target.

mod aeads;
mod backends;
mod batch;
mod block_case;
mod block_counts;
mod block_modes;
mod buffers;
mod case;
mod ciphers;
mod consecutive_tweaks;
mod forgeries;
mod hash;
mod incremental;
mod interop;
mod lengths;
#[cfg(feature = "legacy")]
mod limits;
mod members;
mod nonce;
mod objects;
mod properties;
#[cfg_attr(
    not(all(feature = "legacy", feature = "gift", feature = "saeaes")),
    allow(dead_code, reason = "it has every scheme")
)]
mod reference;
#[cfg(feature = "saeaes")]
mod saeaes;
mod sboxes;
mod scale;
mod sealed;
mod short_tags;
mod small_stack;
mod stream;
mod vectors;
mod wiping;
