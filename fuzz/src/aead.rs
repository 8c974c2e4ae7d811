//! Every AEAD on every backend: sealing, opening, and opening after a change.

use crate::aeads::{Scheme, TAG_LEN, kinds::Kind, saeaes};
use crate::case::{Case, Placement};
use crate::{fault, input::Input};
use skinny_romulus::aead::array::typenum::Unsigned;
use skinny_romulus::{Backend, RomulusM, RomulusN, RomulusT, gift, legacy};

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
        check_scheme::<gift::GiftCofb>,
        check_sundae,
        check_saeaes,
    ]);
    check_scheme(input);
}

fn check_sundae(input: &mut Input<'_>) {
    let check_member = input.pick(&[
        check_scheme::<gift::SundaeGift0>,
        check_scheme::<gift::SundaeGift64>,
        check_scheme::<gift::SundaeGift96>,
        check_scheme::<gift::SundaeGift128>,
    ]);
    check_member(input);
}

fn check_saeaes(input: &mut Input<'_>) {
    let check_member = input.pick(&[
        check_scheme::<saeaes::Saeaes128_64_64>,
        check_scheme::<saeaes::Saeaes128_64_128>,
        check_scheme::<saeaes::Saeaes128_120_64>,
        check_scheme::<saeaes::Saeaes128_120_128>,
        check_scheme::<saeaes::Saeaes192_64_64>,
        check_scheme::<saeaes::Saeaes192_64_128>,
        check_scheme::<saeaes::Saeaes192_120_128>,
        check_scheme::<saeaes::Saeaes256_64_64>,
        check_scheme::<saeaes::Saeaes256_64_128>,
        check_scheme::<saeaes::Saeaes256_120_128>,
    ]);
    check_member(input);
}

pub(crate) fn case_from<A: Scheme>(
    input: &mut Input<'_>,
    ad_len: usize,
    message_len: usize,
) -> Case {
    Case {
        key: input.bytes(A::KEY_LEN),
        nonce: input.bytes(A::NonceSize::USIZE),
        ad: input.bytes(ad_len),
        message: input.bytes(message_len),
    }
}

fn check_scheme<A: Scheme>(input: &mut Input<'_>) {
    let (ad_len, message_len) = (input.length(100, LONG), input.length(150, LONG));
    let placement = input.pick(&Placement::ALL);
    let mut case = case_from::<A>(input, ad_len, message_len);

    let expected = case.seal_by_reference::<A>();
    for backend in A::backends() {
        let mut sealed = case.round_trip::<A>(backend, placement);
        if fault::is_on("aead") && ad_len == 32 && message_len % 16 == 15 {
            sealed[0] ^= 1;
        }
        let context = case.describe(backend, placement);
        assert_eq!(sealed, expected, "aead: {}, {context}", A::NAME);
    }

    let (ciphertext, tag) = A::split(&expected);
    let (mut ciphertext, mut tag) = (ciphertext.to_vec(), tag.to_vec());
    tamper(input, &mut case, &mut ciphertext, &mut tag);
    check_opening::<A>(&case, placement, &A::join(&ciphertext, &tag));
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

    let mut tag = sealed.split_off(message_len);
    let mut ciphertext = sealed;
    tamper(input, &mut case, &mut ciphertext, &mut tag);
    let sealed = [&ciphertext[..], &tag].concat();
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
fn tamper(input: &mut Input<'_>, case: &mut Case, ciphertext: &mut Vec<u8>, tag: &mut [u8]) {
    match input.below(7) {
        0 => input.flip_a_bit(&mut case.key),
        1 => input.flip_a_bit(&mut case.nonce),
        2 => input.flip_a_bit(&mut case.ad),
        3 => input.flip_a_bit(ciphertext),
        4 => input.flip_a_bit(tag),
        // Zeros, as those are what the padding adds.
        5 => case.ad.resize(input.below(case.ad.len() + 17), 0),
        _ => ciphertext.resize(input.below(ciphertext.len() + 17), 0),
    }
}

fn check_opening<A: Scheme>(case: &Case, placement: Placement, sealed: &[u8]) {
    let expected = match A::REFERENCE.open(&case.key, &case.nonce, &case.ad, sealed) {
        Some(plaintext) => (true, plaintext),
        None => (false, A::split(sealed).0.to_vec()),
    };
    for backend in A::backends() {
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
