//! Romulus-N with a short tag, in single calls.

use crate::{
    aeads::kinds::Kind,
    buffers::Bounded,
    case::{Case, Placement},
    members::assert_matches_reference,
    scale::thinned,
};
use skinny_romulus::{
    Backend, RomulusN, RomulusNShortTag,
    aead::{AeadInOut, KeyInit, consts::U5},
};

#[test]
fn every_size_is_the_start_of_the_full_tag() {
    thinned(Kind::short()).for_each(assert_matches_reference);
}

#[test]
fn any_changed_bit_is_refused_and_leaves_the_ciphertext() {
    let case = Case::of_lengths::<RomulusN>(3, 20);
    for kind in thinned(Kind::short()) {
        let sealed = kind.seal_by_reference(&case);
        // The last byte of the ciphertext, and all of the tag.
        for bit in thinned(8 * 19..8 * sealed.len()) {
            let mut forged = sealed.clone();
            forged[bit / 8] ^= 1 << (bit % 8);
            for backend in Backend::available() {
                let opened = case.open_as(kind, backend, Placement::ALL[bit % 2], &forged);
                let context = format!("{kind:?}, bit {bit}, on {}", backend.name());
                assert_eq!(opened, (false, forged[..20].to_vec()), "{context}");
            }
        }
    }
}

#[test]
fn buffer_needs_room_for_the_short_tag_only() {
    let case = Case::of_lengths::<RomulusN>(5, 21);
    let cipher = RomulusNShortTag::<U5>::new_from_slice(&case.key).unwrap();
    let (nonce, ad) = (case.nonce::<RomulusN>(), &case.ad);

    let mut buffer = Bounded::new(&case.message, 4);
    assert!(cipher.encrypt_in_place(nonce, ad, &mut buffer).is_err());
    assert_eq!(buffer.as_ref(), case.message);

    let mut buffer = Bounded::new(&case.message, 5);
    cipher.encrypt_in_place(nonce, ad, &mut buffer).unwrap();
    let sealed = Kind::Short(5).seal_by_reference(&case);
    assert_eq!(buffer.as_ref(), sealed);
    for len in 0..sealed.len() {
        let mut cut = sealed[..len].to_vec();
        assert!(cipher.decrypt_in_place(nonce, ad, &mut cut).is_err());
        assert_eq!(cut, sealed[..len]);
    }

    let clone = cipher.clone();
    drop(cipher);
    clone.decrypt_in_place(nonce, ad, &mut buffer).unwrap();
    assert_eq!(buffer.as_ref(), case.message);
}
