//! Camellia, GIFT, GIFT-COFB, SUNDAE-GIFT and SAEAES, measured as Romulus and SKINNY are.
//!
//! `cargo bench --bench others -- GIFT-COFB/encrypt/avx2` runs a subset.

mod groups {
    pub(crate) mod blocks;
    pub(crate) mod messages;
}

use skinny_romulus_harness::{ciphers::OTHER_CIPHERS, schemes::OTHER_SCHEMES};

fn main() {
    groups::messages::bench(&OTHER_SCHEMES);
    groups::blocks::bench(OTHER_CIPHERS);
}
