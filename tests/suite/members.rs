//! `Romulus` is the member that it was given, and no other.

use crate::{
    aeads::kinds::Kind,
    case::{Case, Placement},
    scale::thinned,
};
use skinny_romulus::{
    Backend, Member, Romulus, RomulusN,
    aead::{Aead, Payload},
};

/// Checks both directions on every backend, in place and separate.
pub(crate) fn assert_matches_reference(kind: Kind) {
    for (ad_len, message_len) in thinned([(0, 0), (17, 1), (32, 16), (5, 49)]) {
        let case = Case::of_lengths::<RomulusN>(ad_len, message_len);
        let sealed = kind.seal_by_reference(&case);
        for backend in Backend::available() {
            for placement in Placement::ALL {
                let context = format!("{kind:?}, {}", case.describe(backend, placement));
                assert_eq!(case.seal_as(kind, backend, placement), sealed, "{context}");
                let opened = case.open_as(kind, backend, placement, &sealed);
                assert_eq!(opened, (true, case.message.clone()), "{context}");
            }
        }
    }
}

#[test]
fn each_member_matches_its_reference() {
    Kind::FULL.into_iter().for_each(assert_matches_reference);
}

#[test]
fn another_members_message_is_refused_and_left_as_it_was() {
    let case = Case::of_lengths::<RomulusN>(7, 40);
    for sender in Kind::FULL {
        let sealed = sender.seal_by_reference(&case);
        for receiver in Kind::FULL.into_iter().filter(|&kind| kind != sender) {
            for backend in Backend::available() {
                let opened = case.open_as(receiver, backend, Placement::Separate, &sealed);
                let context = format!("{sender:?} to {receiver:?} on {}", backend.name());
                assert_eq!(opened, (false, sealed[..40].to_vec()), "{context}");
            }
        }
    }
}

#[test]
fn clone_keeps_the_member_and_attaches_its_tag() {
    let case = Case::of_lengths::<RomulusN>(7, 21);
    let (key, nonce) = (case.key[..].try_into().unwrap(), case.nonce::<RomulusN>());
    for member in [Member::N, Member::M, Member::T] {
        let cipher = Romulus::new(member, key);
        let expected = Kind::Full(member).seal_by_reference(&case);
        let sealed = cipher.clone().encrypt(
            nonce,
            Payload {
                msg: &case.message,
                aad: &case.ad,
            },
        );
        assert_eq!(sealed.as_ref(), Ok(&expected), "{member:?}");
        let opened = cipher.decrypt(
            nonce,
            Payload {
                msg: &expected,
                aad: &case.ad,
            },
        );
        assert_eq!(opened.as_ref(), Ok(&case.message), "{member:?}");
    }
}
