//! Known answers for all four Romulus members.

use super::aead::{Answers, check_aead};
use super::{Aligned, LENGTHS, LONGEST};
use hex_literal::hex;
use skinny_romulus::{RomulusH, RomulusM, RomulusN, RomulusT, digest::Digest};

/// A test for each member.
pub const MEMBERS: [fn(); 4] = [
    || check_aead::<RomulusN>(&N),
    || check_aead::<RomulusM>(&M),
    || check_aead::<RomulusT>(&T),
    check_hash,
];

/// For Romulus-N.
pub const N: Answers = Answers {
    official: hex!(
        "1a9b58442bbd18f7f5ea1b1d243be2277d08abab0a47ac4ab11386bbdcada04a"
        "47b9e1731e9679190165412401bd62ab"
    ),
    sweep: hex!("6d3059fee087c18475b60dd33f9cc8f7"),
};

/// For Romulus-M.
pub const M: Answers = Answers {
    official: hex!(
        "a617e429c7dd351098375900ea5ec8ca23df17b8deea71ea0e8c49a46e01ffeb"
        "7c7ea84d0540657671018b9248ea9bd7"
    ),
    sweep: hex!("dab213cefa9d4bfe1bc3238f78ea35db"),
};

/// For Romulus-T.
pub const T: Answers = Answers {
    official: hex!(
        "14431457c1b573058a16b8a10880fe96ef6acae8259e14586009309d7816b6e8"
        "d1c9e3827dff2aab68428a4025727dc0"
    ),
    sweep: hex!("22889cfc1a8cbdf1171b3c9d38076085"),
};

const H_OFFICIAL: [u8; 32] =
    hex!("b9a5149fec9595a92c835839f0390010ddbea008040917bd0280165c04aa90ea");
const H_SWEEP: [u8; 32] = hex!("55c40cbbe62bf15dbe4b618d4674c001041e1c6c26a53f7e9805ca134d52497e");

/// The hash, at every alignment and in uneven pieces.
#[inline(never)]
fn check_hash() {
    let (mut input, mut hasher) = (Aligned::BLANK, RomulusH::new());
    for offset in 0..4 {
        assert_eq!(
            RomulusH::digest(input.counting(offset, LONGEST)),
            H_OFFICIAL
        );
        for len in LENGTHS {
            hasher.update(input.counting(offset, len));
            hasher.update(hasher.clone().finalize());
        }
    }
    assert_eq!(hasher.finalize(), H_SWEEP);
}
