//! Key set-up, latency and throughput of SKINNY and MANTIS on every backend.
//!
//! `cargo bench --bench skinny -- SKINNY-64-128/encrypt/avx2` runs a subset.

mod groups {
    pub(crate) mod blocks;
}

fn main() {
    groups::blocks::bench(skinny_romulus_harness::ciphers::BLOCK_CIPHERS);
}
