//! Messages in pieces give the reference's bytes, however they are cut.

use crate::{
    aeads::{Scheme, TAG_LEN},
    case::Case,
    properties::{cases, check_cases},
    scale::thinned,
};
use proptest::{collection::vec, prelude::*};
use skinny_romulus::{
    Backend, RomulusM, RomulusN, RomulusT, Tag,
    aead::{Error, Result},
    incremental::{Cipher, Decryptor, Encryptor, OnePass, Verifier},
};
use std::{mem, ops::Range};

/// The lengths of the pieces of the associated data, and of the message. One more takes the rest.
type Cuts = [Vec<usize>; 2];

fn ranges(len: usize, cuts: &[usize]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let rest = (cuts.iter().sum::<usize>() < len).then_some(len);
    cuts.iter().copied().chain(rest).map(move |piece_len| {
        let end = len.min(start + piece_len);
        mem::replace(&mut start, end)..end
    })
}

/// Gives an object the associated data and then `$message`, in pieces.
macro_rules! feed {
    ($object:ident.$method:ident, $case:expr, $cuts:expr, $message:ident) => {
        for range in ranges($case.ad.len(), &$cuts[0]) {
            $object.associated_data(&$case.ad[range]).unwrap();
        }
        for range in ranges($message.len(), &$cuts[1]) {
            let piece = &mut $message[range];
            $object.$method(piece).unwrap();
        }
    };
}

fn encrypt<C: Scheme + OnePass>(cipher: &C, case: &Case, cuts: &Cuts) -> Vec<u8> {
    let mut encryptor = Encryptor::new(cipher, case.nonce::<RomulusN>());
    let mut message = case.message.clone();
    feed!(encryptor.encrypt, case, cuts, message);
    let tag = encryptor.finish();
    let piece = &mut [7; 20];
    assert!(encryptor.encrypt(piece).is_err() && encryptor.associated_data(b"").is_err());
    assert_eq!((encryptor.finish(), *piece), (tag, [7; 20]));
    [&message[..], &tag].concat()
}

/// Both verdicts, and the plaintext.
fn receive<C: Cipher>(
    (mut verifier, mut decryptor): (Verifier<C>, Decryptor<C>),
    case: &Case,
    cuts: &Cuts,
    sealed: &[u8],
) -> ([Result<()>; 2], Vec<u8>) {
    let mut message = sealed[..sealed.len() - TAG_LEN].to_vec();
    feed!(verifier.ciphertext, case, cuts, message);
    feed!(decryptor.decrypt_unverified, case, cuts, message);
    let tag = &tag_of(sealed);
    ([verifier.finish(tag), decryptor.finish(tag)], message)
}

fn tag_of(sealed: &[u8]) -> Tag {
    (*sealed.last_chunk().unwrap()).into()
}

fn with_tag<C: Cipher>(cipher: &C, case: &Case, tag: &Tag) -> (Verifier<C>, Decryptor<C>) {
    let nonce = case.nonce::<RomulusN>();
    let verifier = Verifier::with_tag(cipher, nonce, tag);
    (verifier, Decryptor::with_tag(cipher, nonce, tag))
}

fn assert_opens<C: Scheme + Cipher>(case: &Case, cuts: &Cuts) {
    let sealed = case.seal_by_reference::<C>();
    for backend in Backend::available() {
        let objects = with_tag(&C::on(backend, &case.key), case, &tag_of(&sealed));
        let expected = ([Ok(()); 2], case.message.clone());
        let context = format!("{} on {}, {cuts:?}", C::NAME, backend.name());
        assert_eq!(receive(objects, case, cuts, &sealed), expected, "{context}");
    }
}

fn assert_seals_and_opens<C: Scheme + OnePass>(case: &Case, cuts: &Cuts) {
    let (sealed, nonce) = (case.seal_by_reference::<C>(), case.nonce::<RomulusN>());
    for backend in Backend::available() {
        let cipher = C::on(backend, &case.key);
        let context = format!("{} on {}, {cuts:?}", C::NAME, backend.name());
        assert_eq!(encrypt(&cipher, case, cuts), sealed, "{context}");
        let verifier = Verifier::new(&cipher, nonce);
        let objects = (verifier, Decryptor::new(&cipher, nonce));
        let expected = ([Ok(()); 2], case.message.clone());
        assert_eq!(receive(objects, case, cuts, &sealed), expected, "{context}");
    }
}

fn assert_every_member_agrees(case: &Case, cuts: &Cuts) {
    assert_seals_and_opens::<RomulusN>(case, cuts);
    assert_opens::<RomulusM>(case, cuts);
    assert_seals_and_opens::<RomulusT>(case, cuts);
}

#[test]
fn random_cuts_match_the_reference() {
    let piece_len = prop_oneof![0..=3_usize, 14..=18_usize, Just(32), 0..=300_usize];
    let cuts = [(); 2].map(|()| vec(piece_len.clone(), 0..12));
    check_cases(96, (cases::<RomulusN>(), cuts), |(case, cuts)| {
        assert_every_member_agrees(&case, &cuts);
        assert_opens::<RomulusN>(&case, &cuts);
        assert_opens::<RomulusT>(&case, &cuts);
    });
}

/// The modes tell odd and even numbers of pieces apart, and whole last pieces from padded ones.
#[test]
fn every_kind_of_ending_matches_the_reference() {
    let lengths = [0, 1, 15, 16, 17, 31, 32, 33, 48, 49, 64];
    let pairs = lengths.map(|ad_len| lengths.map(|len| (ad_len, len)));
    for (ad_len, len) in thinned(pairs.concat()) {
        let case = Case::of_lengths::<RomulusN>(ad_len, len);
        assert_every_member_agrees(&case, &[vec![], vec![]]);
        assert_every_member_agrees(&case, &[vec![1; ad_len + 1], vec![1; len + 1]]);
    }
}

#[test]
fn every_single_cut_matches_the_reference() {
    let case = Case::of_lengths::<RomulusN>(50, 50);
    for cut in thinned(0..=50) {
        assert_every_member_agrees(&case, &[vec![cut], vec![50 - cut]]);
    }
}

/// Under another first tag, another ciphertext gives the sender's plaintext. The last tag is right
/// for that plaintext, so only comparing the two tags can refuse it.
#[test]
fn romulus_m_refuses_a_genuine_message_reencrypted_under_another_first_tag() {
    let (case, cuts) = (Case::of_lengths::<RomulusM>(3, 16), [vec![], vec![]]);
    let cipher = RomulusM::on(Backend::detect(), &case.key);
    let tag = tag_of(&case.seal_by_reference::<RomulusM>());
    let receive_under_another_tag = |ciphertext: &[u8]| {
        let objects = with_tag(&cipher, &case, &Tag::default());
        receive(objects, &case, &cuts, &[ciphertext, &tag].concat())
    };
    // On one piece, decrypting only adds keystream, and so it encrypts as well.
    let (_, forged) = receive_under_another_tag(&case.message);
    assert_eq!(
        receive_under_another_tag(&forged),
        ([Err(Error); 2], case.message.clone())
    );
}

macro_rules! test_each_member {
    ($($test:ident),+) => {$(
        #[test]
        fn $test() {
            each::$test::<RomulusN>();
            each::$test::<RomulusM>();
            each::$test::<RomulusT>();
        }
    )+};
}

test_each_member!(
    any_changed_byte_is_refused,
    the_first_tag_and_the_last_must_be_right,
    finishing_again_gives_the_first_verdict,
    late_associated_data_is_refused_and_changes_nothing,
    a_clone_carries_on_by_itself
);

mod each {
    use super::*;

    fn sample<C: Scheme>() -> (Case, C, Vec<u8>) {
        let case = Case::of_lengths::<C>(19, 37);
        let cipher = C::on(Backend::detect(), &case.key);
        let sealed = case.seal_by_reference::<C>();
        (case, cipher, sealed)
    }

    pub(super) fn any_changed_byte_is_refused<C: Scheme + Cipher>() {
        let (case, cipher, sealed) = sample::<C>();
        for index in thinned(0..16 + 19 + sealed.len()) {
            let (mut case, mut sealed) = (case.clone(), sealed.clone());
            let mut bytes = case.nonce.iter_mut().chain(&mut case.ad).chain(&mut sealed);
            *bytes.nth(index).unwrap() ^= 0x80;
            let objects = with_tag(&cipher, &case, &tag_of(&sealed));
            let (verdicts, _) = receive(objects, &case, &[vec![7], vec![20]], &sealed);
            assert_eq!(verdicts, [Err(Error); 2], "{} byte {index}", C::NAME);
        }
    }

    pub(super) fn the_first_tag_and_the_last_must_be_right<C: Scheme + Cipher>() {
        let (case, cipher, sealed) = sample::<C>();
        let mut forged = sealed.clone();
        *forged.last_mut().unwrap() ^= 1;
        for (first, last) in [(&sealed, &forged), (&forged, &sealed)] {
            let objects = with_tag(&cipher, &case, &tag_of(first));
            let (verdicts, _) = receive(objects, &case, &[vec![], vec![]], last);
            assert_eq!(verdicts, [Err(Error); 2], "{}", C::NAME);
        }
    }

    pub(super) fn finishing_again_gives_the_first_verdict<C: Scheme + Cipher>() {
        let (case, cipher, sealed) = sample::<C>();
        let tag = tag_of(&sealed);
        let (mut verifier, _) = with_tag(&cipher, &case, &tag);
        verifier.associated_data(&case.ad).unwrap();
        verifier.ciphertext(&sealed[..37]).unwrap();
        let (mut refused, wrong) = (verifier.clone(), Tag::default());
        for tag in [&wrong, &wrong, &tag] {
            assert_eq!(refused.finish(tag), Err(Error));
            assert_eq!(refused.ciphertext(b""), Err(Error));
        }
        for (tag, verdict) in [(&tag, Ok(())), (&wrong, Err(Error)), (&tag, Ok(()))] {
            assert_eq!(verifier.finish(tag), verdict);
            assert_eq!(verifier.clone().finish(tag), verdict);
            assert_eq!(verifier.ciphertext(b"more"), Err(Error));
        }
    }

    pub(super) fn late_associated_data_is_refused_and_changes_nothing<C: Scheme + Cipher>() {
        let (case, cipher, sealed) = sample::<C>();
        for cut in [0, 5, 16, 37] {
            let (_, mut decryptor) = with_tag(&cipher, &case, &tag_of(&sealed));
            let mut message = sealed[..37].to_vec();
            decryptor.associated_data(&case.ad).unwrap();
            decryptor.decrypt_unverified(&mut message[..cut]).unwrap();
            assert_eq!(decryptor.associated_data(b"late"), Err(Error));
            assert_eq!(decryptor.associated_data(b""), Err(Error));
            decryptor.decrypt_unverified(&mut message[cut..]).unwrap();
            assert_eq!(decryptor.finish(&tag_of(&sealed)), Ok(()));
            assert_eq!(message, case.message);
        }
    }

    pub(super) fn a_clone_carries_on_by_itself<C: Scheme + Cipher>() {
        let (case, cipher, sealed) = sample::<C>();
        let tag = tag_of(&sealed);
        let (mut verifier, _) = with_tag(&cipher, &case, &tag);
        verifier.associated_data(&case.ad).unwrap();
        verifier.ciphertext(&sealed[..21]).unwrap();
        assert_eq!(verifier.clone().finish(&tag), Err(Error));
        assert_eq!(format!("{verifier:?}"), "Verifier { .. }");
        verifier.ciphertext(&sealed[21..37]).unwrap();
        assert_eq!(verifier.finish(&tag), Ok(()));
    }
}
