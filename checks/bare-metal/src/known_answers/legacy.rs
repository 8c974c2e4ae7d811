//! Known answers for Romulus-N1, whose 56 rounds take the kernels' loops further than the 40 of the members.

use super::aead::{Answers, check_aead};
use hex_literal::hex;
use skinny_romulus::legacy::RomulusN1;

const ANSWERS: Answers = Answers {
    official: hex!(
        "64bcef8dae0a00ab494c06752052d3d91af0a938a117ec02c6db1b893beed644"
        "1fa8d67f5c20e9b50d6b7feb1d07c91a"
    ),
    sweep: hex!("943895d81904b68c26722fd4fc44150a"),
};

/// The one scheme.
pub fn check() {
    check_aead::<RomulusN1>(&ANSWERS);
}
