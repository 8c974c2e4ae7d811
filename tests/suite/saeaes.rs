//! What only SAEAES has: the cipher is a parameter.

use crate::{
    aeads::saeaes::Saeaes128_64_128,
    case::Case,
    objects::algorithm_name,
    reference::{self, Direction, skinny::SKINNY_128_128},
};
use skinny_romulus::{
    aead::{
        AeadInOut, KeyInit,
        consts::{U8, U16},
    },
    saeaes::Saeaes,
    skinny::Skinny128_128,
};

#[test]
fn name_is_that_of_the_specification() {
    assert_eq!(algorithm_name::<Saeaes128_64_128>(), "SAEAES128_64_128");
}

#[test]
fn mode_runs_over_another_cipher() {
    let case = Case::of_lengths::<Saeaes128_64_128>(21, 37);
    let mode = reference::saeaes::Saeaes {
        ad_block_len: 8,
        tag_len: 16,
    };
    let encrypt = |block: [u8; 16]| {
        SKINNY_128_128
            .encrypt(&case.key, &block)
            .try_into()
            .unwrap()
    };
    let (ciphertext, tag) = mode.run(
        &encrypt,
        &case.nonce,
        &case.ad,
        &case.message,
        Direction::Encrypt,
    );

    let cipher = Saeaes::<Skinny128_128, U8, U16>::new_from_slice(&case.key).unwrap();
    let (nonce, mut buffer) = (case.nonce::<Saeaes128_64_128>(), case.message.clone());
    cipher
        .encrypt_in_place(nonce, &case.ad, &mut buffer)
        .unwrap();
    assert_eq!(buffer, [ciphertext, tag].concat());
    cipher
        .decrypt_in_place(nonce, &case.ad, &mut buffer)
        .unwrap();
    assert_eq!(buffer, case.message);
}
