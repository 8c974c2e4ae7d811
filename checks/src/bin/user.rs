//! The program that `.ci/steps/package.sh` copies into new projects. It runs every Romulus member,
//! so that every kernel is linked, and prints the backend.

use skinny_romulus::{
    Backend, Key, Nonce, RomulusH, RomulusM, RomulusN, RomulusT, Tag,
    aead::{AeadInOut, KeyInit, consts::U16},
    digest::Digest,
};

/// Of the first official Romulus-N vector: key and nonce 00 01 .. 0f, and no data.
const OFFICIAL_TAG: u128 = 0x4f42_aed2_19ec_c79f_4daf_3e3b_ad52_aee7;

const MESSAGE: [u8; 100] = [7; 100];

/// Public because one check calls two copies of it, each built on its own version of the crate.
pub fn main() {
    let key = Key::from_fn(|i| i as u8);
    let tag = RomulusN::new(&key).encrypt_inout_detached(&key, &[], [].as_mut_slice().into());
    assert_eq!(tag, Ok(Tag::from(OFFICIAL_TAG.to_be_bytes())));

    for backend in Backend::available() {
        round_trip(RomulusN::new(&key), RomulusN::with_backend(&key, backend));
        round_trip(RomulusM::new(&key), RomulusM::with_backend(&key, backend));
        round_trip(RomulusT::new(&key), RomulusT::with_backend(&key, backend));
        let hasher = RomulusH::with_backend(backend).chain_update(MESSAGE);
        assert_eq!(hasher.finalize(), RomulusH::digest(MESSAGE));
    }
    println!("{}", Backend::detect().name());
}

fn round_trip<A: AeadInOut<NonceSize = U16>>(sender: A, receiver: A) {
    let (nonce, mut buffer) = (Nonce::default(), MESSAGE);
    let tag = sender
        .encrypt_inout_detached(&nonce, &MESSAGE, buffer.as_mut_slice().into())
        .expect("the lengths are within the limits");
    receiver
        .decrypt_inout_detached(&nonce, &MESSAGE, buffer.as_mut_slice().into(), &tag)
        .expect("the tag is genuine");
    assert_eq!(buffer, MESSAGE);
}
