//! Other crates' generic code over our types, against the same constructions written out.

use crate::{
    aeads::{Scheme, test_each_aead},
    case::{Case, random_bytes},
    reference::romulus::hash,
    scale::thinned,
};
use aead_stream::{DecryptorBE32, EncryptorBE32};
use hkdf::Hkdf;
use hmac::{Hmac, KeyInit, Mac, SimpleHmac};
use skinny_romulus::{
    RomulusH,
    aead::{array::ArraySize, consts::U5},
};
use std::ops::Sub;

/// RFC 2104, with the 32-byte block of Romulus-H.
fn hmac_by_hand(key: &[u8], message: &[u8]) -> Vec<u8> {
    let mut block = if key.len() > 32 {
        hash(key)
    } else {
        key.to_vec()
    };
    block.resize(32, 0);
    let keyed_hash = |pad: u8, data: &[u8]| {
        let padded_key: Vec<_> = block.iter().map(|byte| byte ^ pad).collect();
        hash(&[&padded_key, data].concat())
    };
    keyed_hash(0x5c, &keyed_hash(0x36, message))
}

fn mac<M: Mac + KeyInit>(key: &[u8], message: &[u8]) -> Vec<u8> {
    let mac = M::new_from_slice(key).unwrap().chain_update(message);
    mac.finalize().into_bytes().to_vec()
}

#[test]
fn hmac_matches_rfc_2104() {
    for key_len in thinned([0, 16, 31, 32, 33, 64, 65]) {
        for message_len in thinned([0, 31, 32, 70]) {
            let (key, message) = (random_bytes(1, key_len), random_bytes(2, message_len));
            let expected = hmac_by_hand(&key, &message);
            let context = format!("key of {key_len} bytes, message of {message_len}");
            assert_eq!(mac::<Hmac<RomulusH>>(&key, &message), expected, "{context}");
            assert_eq!(
                mac::<SimpleHmac<RomulusH>>(&key, &message),
                expected,
                "{context}"
            );
        }
    }
}

#[test]
fn hkdf_matches_rfc_5869() {
    let (salt, secret, info) = (b"salt", b"input key material", b"device 7");
    let key = hmac_by_hand(salt, secret);
    let first = hmac_by_hand(&key, &[&info[..], &[1]].concat());
    let second = hmac_by_hand(&key, &[&first[..], info, &[2]].concat());

    let mut derived = [0; 42];
    Hkdf::<RomulusH>::new(Some(salt), secret)
        .expand(info, &mut derived)
        .unwrap();
    assert_eq!(derived, [first, second].concat()[..42]);
}

test_each_aead!([skinny, others]: stream_matches_reference);

fn stream_matches_reference<A: Scheme<NonceSize: Sub<U5, Output: ArraySize>>>() {
    let case = Case::of_lengths::<A>(0, 50);
    let (prefix, (first, last)) = (&case.nonce[5..], case.message.split_at(32));
    // STREAM ends each nonce with a big-endian position and a flag for the last segment.
    let [sealed_first, sealed_last] = [(first, [0, 0, 0, 0, 0]), (last, [0, 0, 0, 1, 1])]
        .map(|(segment, end)| A::REFERENCE.seal(&case.key, &[prefix, &end].concat(), &[], segment));

    for backend in A::backends() {
        let (cipher, prefix) = (A::on(backend, &case.key), prefix.try_into().unwrap());
        let mut encryptor = EncryptorBE32::from_aead(cipher.clone(), prefix);
        assert_eq!(encryptor.encrypt_next(first).unwrap(), sealed_first);
        assert_eq!(encryptor.encrypt_last(last).unwrap(), sealed_last);

        let mut decryptor = DecryptorBE32::from_aead(cipher, prefix);
        assert!(decryptor.decrypt_next(&sealed_last[..]).is_err());
        assert_eq!(decryptor.decrypt_next(&sealed_first[..]).unwrap(), first);
        assert_eq!(decryptor.decrypt_last(&sealed_last[..]).unwrap(), last);
    }
}
