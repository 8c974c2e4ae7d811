//! Every AEAD on every backend: sealing, opening, and opening after a change.

use crate::aeads::{Scheme, TAG_LEN, kinds::Kind};
use crate::case::{Case, Placement};
use crate::{fault, input::Input};
use skinny_romulus::aead::array::typenum::Unsigned;
use skinny_romulus::{Backend, RomulusM, RomulusN, RomulusT, legacy};

/// Past every counter's first feedback step, and past two passes of the widest kernel.
const LONG: usize = 2200;

pub fn check(input: &mut Input<'_>) {
    let check_scheme = input.pick(&[
        check_scheme::<RomulusN>,
        check_scheme::<RomulusM>,
        check_scheme::<RomulusT>,
        check_scheme::<legacy::RomulusN1>,
        check_scheme::<legacy::RomulusM1>,
        check_scheme::<legacy::RomulusN3>,
        check_scheme::<legacy::SkinnyAeadM1>,
        check_scheme::<legacy::SkinnyAeadM1Plus>,
        check_kind,
    ]);
    check_scheme(input);
}

pub(crate) fn case_from<A: Scheme>(
    input: &mut Input<'_>,
    ad_len: usize,
    message_len: usize,
) -> Case {
    Case {
        key: input.bytes(A::KeySize::USIZE),
        nonce: input.bytes(A::NonceSize::USIZE),
        ad: input.bytes(ad_len),
        message: input.bytes(message_len),
    }
}

fn check_scheme<A: Scheme>(input: &mut Input<'_>) {
    let (ad_len, message_len) = (input.length(100, LONG), input.length(150, LONG));
    let placement = input.pick(&Placement::ALL);
    let mut case = case_from::<A>(input, ad_len, message_len);

    let mut expected = case.seal_by_reference::<A>();
    for backend in Backend::available() {
        let mut sealed = case.round_trip::<A>(backend, placement);
        if fault::is_on("aead") && ad_len == 32 && message_len % 16 == 15 {
            sealed[0] ^= 1;
        }
        let context = case.describe(backend, placement);
        assert_eq!(sealed, expected, "aead: {}, {context}", A::NAME);
    }

    tamper(input, &mut case, &mut expected, TAG_LEN);
    check_opening::<A>(&case, placement, &expected);
}

/// `Romulus` with any member, or `RomulusNShortTag` with any size.
fn check_kind(input: &mut Input<'_>) {
    let (kind, placement) = (input.pick(&Kind::all()), input.pick(&Placement::ALL));
    let (ad_len, message_len) = (input.length(100, LONG), input.length(150, LONG));
    let mut case = case_from::<RomulusN>(input, ad_len, message_len);
    let mut sealed = kind.seal_by_reference(&case);
    for backend in Backend::available() {
        let context = case.describe(backend, placement);
        assert_eq!(
            case.seal_as(kind, backend, placement),
            sealed,
            "aead: {kind:?}, {context}"
        );
    }

    tamper(input, &mut case, &mut sealed, kind.tag_len());
    let ciphertext = &sealed[..sealed.len() - kind.tag_len()];
    for backend in Backend::available() {
        let (accepted, message) = case.open_as(kind, backend, placement, &sealed);
        let accepted = accepted || fault::is_on("short_tag") && kind == Kind::Short(5);
        // The reference cannot open a short tag, but it can seal again what was accepted. Whether
        // a refusal was right is known only of the original message.
        let opened = Case {
            message,
            ..case.clone()
        };
        let is_right = match accepted {
            true => kind.seal_by_reference(&opened) == sealed,
            false => opened.message == ciphertext && kind.seal_by_reference(&case) != sealed,
        };
        let name = if kind.tag_len() < TAG_LEN {
            "short_tag"
        } else {
            "forgery"
        };
        assert!(
            is_right,
            "{name}: {kind:?}, {}",
            case.describe(backend, placement)
        );
    }
}

/// May change nothing, so the reference gives the verdict.
fn tamper(input: &mut Input<'_>, case: &mut Case, sealed: &mut Vec<u8>, tag_len: usize) {
    let tag_at = sealed.len() - tag_len;
    match input.below(7) {
        0 => input.flip_a_bit(&mut case.key),
        1 => input.flip_a_bit(&mut case.nonce),
        2 => input.flip_a_bit(&mut case.ad),
        3 => input.flip_a_bit(&mut sealed[..tag_at]),
        4 => input.flip_a_bit(&mut sealed[tag_at..]),
        // Zeros, as those are what the padding adds.
        5 => case.ad.resize(input.below(case.ad.len() + 17), 0),
        _ => {
            let tag = sealed.split_off(tag_at);
            sealed.resize(input.below(tag_at + 17), 0);
            sealed.extend(tag);
        }
    }
}

fn check_opening<A: Scheme>(case: &Case, placement: Placement, sealed: &[u8]) {
    let expected = match A::REFERENCE.open(&case.key, &case.nonce, &case.ad, sealed) {
        Some(plaintext) => (true, plaintext),
        None => (false, sealed[..sealed.len() - TAG_LEN].to_vec()),
    };
    for backend in Backend::available() {
        let (verdict, output) = case.open::<A>(backend, placement, sealed);
        let accepted = verdict.is_ok() || fault::is_on("forgery") && output.len() == 48;
        let context = case.describe(backend, placement);
        assert_eq!(
            (accepted, output),
            expected,
            "forgery: {}, {context}",
            A::NAME
        );
    }
}
