//! Messages in pieces: any cuts, associated data that comes too late, and changed messages.

use crate::aeads::{Scheme, TAG_LEN};
use crate::{aead::case_from, case::Case, fault, input::Input};
use skinny_romulus::incremental::{Cipher, Decryptor, Encryptor, OnePass, Verifier};
use skinny_romulus::{RomulusM, RomulusN, RomulusT, Tag};

pub fn check(input: &mut Input<'_>) {
    let check_member = input.pick(&[
        check_sealing::<RomulusN>,
        check_sealing::<RomulusT>,
        check_opening::<RomulusN>,
        check_opening::<RomulusM>,
        check_opening::<RomulusT>,
    ]);
    let (ad_len, message_len) = (input.length(100, 1200), input.length(150, 1200));
    let case = case_from::<RomulusN>(input, ad_len, message_len);
    check_member(input, case);
}

/// Gives an object the associated data and then the message, each in pieces.
macro_rules! feed {
    ($object:ident.$method:ident, $input:ident, $case:ident, $message:ident) => {
        cut($input, &mut $case.ad, |piece| {
            $object.associated_data(piece).unwrap()
        });
        cut($input, &mut $message, |piece| {
            $object.$method(piece).unwrap();
            assert!(
                $object.associated_data(piece).is_err(),
                "incremental: late data was taken"
            );
        });
    };
}

fn cut(input: &mut Input<'_>, mut bytes: &mut [u8], mut take: impl FnMut(&mut [u8])) {
    while !bytes.is_empty() {
        let len = input.length(40, 600).min(bytes.len());
        let (piece, rest) = bytes.split_at_mut(len);
        take(piece);
        bytes = rest;
    }
}

fn check_sealing<C: Scheme + OnePass>(input: &mut Input<'_>, mut case: Case) {
    let cipher = C::on(input.backend(), &case.key);
    let mut encryptor = Encryptor::new(&cipher, case.nonce::<RomulusN>());
    let mut sealed = case.message.clone();
    feed!(encryptor.encrypt, input, case, sealed);
    if fault::is_on("incremental") && sealed.len() == 32 {
        encryptor.encrypt(&mut [0]).unwrap();
    }
    sealed.extend(encryptor.finish());
    assert_eq!(
        sealed,
        case.seal_by_reference::<C>(),
        "incremental: sealing"
    );
}

fn check_opening<C: Scheme + Cipher>(input: &mut Input<'_>, mut case: Case) {
    let mut message = case.seal_by_reference::<C>();
    if input.one_in(2) {
        input.flip_a_bit(&mut message);
    }
    let expected = C::REFERENCE.open(&case.key, &case.nonce, &case.ad, &message);
    let tag = Tag::try_from(&message.split_off(message.len() - TAG_LEN)[..]).unwrap();

    let (cipher, nonce) = (C::on(input.backend(), &case.key), *case.nonce::<RomulusN>());
    let mut verifier = Verifier::with_tag(&cipher, &nonce, &tag);
    feed!(verifier.ciphertext, input, case, message);
    assert_eq!(
        verifier.finish(&tag).is_ok(),
        expected.is_some(),
        "incremental: verifying"
    );
    let mut decryptor = Decryptor::with_tag(&cipher, &nonce, &tag);
    feed!(decryptor.decrypt_unverified, input, case, message);
    assert_eq!(
        decryptor.finish(&tag).ok().and(Some(message)),
        expected,
        "incremental: opening"
    );
}
