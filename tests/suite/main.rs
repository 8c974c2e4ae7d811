//! The library's integration tests, in one binary because each costs a link on every CI target.

mod aeads;
mod backends;
mod block_case;
mod block_counts;
mod block_modes;
mod buffers;
mod case;
mod ciphers;
mod forgeries;
mod hash;
mod interop;
mod lengths;
mod objects;
mod properties;
mod reference;
mod sboxes;
mod scale;
mod small_stack;
mod vectors;
#[cfg(feature = "zeroize")]
mod wiping;
