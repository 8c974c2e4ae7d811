//! Known answers for SAEAES128_64_128, the primary member.

use super::aead::{Answers, check_aead};
use hex_literal::hex;
use skinny_romulus::aead::consts::{U8, U16};
use skinny_romulus::saeaes::Saeaes;

const ANSWERS: Answers = Answers {
    official: hex!(
        "6410115867bce4b3320d206fc245d79a1d0ed64d43ab6d673a896ab8010b724e"
        "8dd2e1e48254a41e69c4dc0089ecfda1"
    ),
    sweep: hex!("9616dc796195584cc8a8ce2022978b4e"),
};

/// The mode over the `aes` crate.
pub fn check() {
    check_aead::<Saeaes<aes::Aes128Enc, U8, U16>>(&ANSWERS);
}
