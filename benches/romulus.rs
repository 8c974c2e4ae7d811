//! Throughput of Romulus and the legacy schemes on every backend, with key set-up included.
//!
//! `cargo bench --bench romulus -- Romulus-N/encrypt/avx2` runs a subset.

mod groups {
    pub(crate) mod messages;
}

fn main() {
    groups::messages::bench(&skinny_romulus_harness::schemes::SCHEMES);
}
