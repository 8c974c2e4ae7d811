//! The vectors of GIFT's designers, and those of the GIFT-COFB specification for GIFTb-128.

use super::block_ciphers::assert_vector_holds;
use crate::{ciphers::Reference, reference::gift::*};

/// Cipher, then key, plaintext and ciphertext.
const VECTORS: [(Gift, [&str; 3]); 6] = [
    (
        GIFT_64,
        [
            "00000000000000000000000000000000",
            "0000000000000000",
            "f62bc3ef34f775ac",
        ],
    ),
    (
        GIFT_64,
        [
            "fedcba9876543210fedcba9876543210",
            "fedcba9876543210",
            "c1b71f66160ff587",
        ],
    ),
    (
        GIFT_64,
        [
            "bd91731eb6bc2713a1f9f6ffc75044e7",
            "c450c7727a9b8a7d",
            "e3272885fa94ba8b",
        ],
    ),
    (
        GIFT_128,
        [
            "00000000000000000000000000000000",
            "00000000000000000000000000000000",
            "cd0bd738388ad3f668b15a36ceb6ff92",
        ],
    ),
    (
        GIFT_128,
        [
            "fedcba9876543210fedcba9876543210",
            "fedcba9876543210fedcba9876543210",
            "8422241a6dbf5a9346af468409ee0152",
        ],
    ),
    (
        GIFT_128,
        [
            "d0f5c59a7700d3e799028fa9f90ad837",
            "e39c141fa57dba43f08a85b6a91f86c1",
            "13ede67cbdcc3dbf400a62d6977265ea",
        ],
    ),
];

const GIFTB_VECTORS: [[&str; 3]; 2] = [
    [
        "000102030405060708090a0b0c0d0e0f",
        "000102030405060708090a0b0c0d0e0f",
        "a94af7f9ba181df9b2b00eb7dbfa93df",
    ],
    [
        "e0841f8fb90783136aa8b7f192f5c474",
        "e491c665522031cf033bf71b9989ecb3",
        "3331efc3a6604f9599ed42b7dbc02a38",
    ],
];

#[test]
fn gift_matches_its_designers() {
    for (cipher, fields) in VECTORS {
        assert_vector_holds(Reference::Gift(cipher), fields);
    }
}

/// The library has GIFTb-128 only inside the modes.
#[test]
fn reference_giftb_matches_the_specification() {
    for fields in GIFTB_VECTORS {
        let [key, plaintext, ciphertext] = fields.map(|field| hex::decode(field).unwrap());
        assert_eq!(GIFTB_128.under(&key).encrypt(&plaintext), ciphertext);
    }
}
