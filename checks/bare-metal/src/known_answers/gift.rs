//! A vector of the designers for each GIFT cipher, and known answers for the two modes.

use super::aead::{Answers, check_aead};
use super::block::vector;
use hex_literal::hex;
use skinny_romulus::gift::{Gift64, Gift128, GiftCofb, SundaeGift96};

/// A test for each cipher and each mode.
pub const SCHEMES: [fn(); 4] = [
    || {
        vector::<Gift64>(
            &hex!("bd91731eb6bc2713a1f9f6ffc75044e7"),
            &hex!("c450c7727a9b8a7d"),
            &hex!("e3272885fa94ba8b"),
        )
    },
    || {
        vector::<Gift128>(
            &hex!("d0f5c59a7700d3e799028fa9f90ad837"),
            &hex!("e39c141fa57dba43f08a85b6a91f86c1"),
            &hex!("13ede67cbdcc3dbf400a62d6977265ea"),
        )
    },
    || check_aead::<GiftCofb>(&COFB),
    || check_aead::<SundaeGift96>(&SUNDAE_96),
];

const COFB: Answers = Answers {
    official: hex!(
        "baf563c60fbeddc5662995f4c678be80a7f7de9b3ad8c97aa6ca17016d2ae650"
        "8e6fb3f79b412a1627ab7dfa755e0a22"
    ),
    sweep: hex!("0a943745c3f38fcf5e11c5d7631f69e2"),
};

const SUNDAE_96: Answers = Answers {
    official: hex!(
        "ae0c666c6cca97f0ab05323b7635c8520d3f3e695b54abb4321812b8d7fc32c8"
        "7d8154a8a2c9d4476c479fdb99d85ffa"
    ),
    sweep: hex!("295c64b2b69093c527932f0bd475db63"),
};
