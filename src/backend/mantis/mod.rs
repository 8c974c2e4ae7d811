//! MANTIS, from section 6 of "The SKINNY Family of Block Ciphers and its Low-Latency Variant
//! MANTIS". A block, a tweak or half a key is a `u64` whose top nibble is cell 0.

mod block;
#[cfg(simd)]
mod permute;
#[cfg(simd)]
mod sliced;
mod soft;
mod spec;

pub(crate) use block::crypt;
