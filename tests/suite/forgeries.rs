//! Any change is refused, and the output then holds the ciphertext: nothing is lost or revealed.

use crate::{
    aeads::{Scheme, test_each_aead},
    case::{Case, Placement},
    scale::thinned,
};
use skinny_romulus::Backend;

test_each_aead! {
    any_changed_tag_bit_is_refused,
    any_changed_input_byte_is_refused,
    changed_lengths_are_refused,
    ciphertext_is_restored_at_every_size,
    previous_key_can_be_tried_on_the_same_buffer,
}

fn assert_refused<A: Scheme>(case: &Case, sealed: &[u8]) {
    for backend in A::backends() {
        for placement in Placement::ALL {
            let (verdict, output) = case.open::<A>(backend, placement, sealed);
            let context = case.describe(backend, placement);
            assert!(verdict.is_err(), "accepted: {context}");
            assert_eq!(output, A::split(sealed).0, "{context}");
        }
    }
}

fn sealed_case<A: Scheme>(ad_len: usize, message_len: usize) -> (Case, Vec<u8>) {
    let case = Case::of_lengths::<A>(ad_len, message_len);
    let sealed = case.seal::<A>(Backend::detect(), Placement::InPlace);
    (case, sealed)
}

fn with_bit_flipped(bytes: &[u8], bit: usize) -> Vec<u8> {
    let mut flipped = bytes.to_vec();
    flipped[bit / 8] ^= 1 << (bit % 8);
    flipped
}

fn with_tag_bit_flipped<A: Scheme>(sealed: &[u8], bit: usize) -> Vec<u8> {
    let (ciphertext, tag) = A::split(sealed);
    A::join(ciphertext, &with_bit_flipped(tag, bit))
}

fn any_changed_tag_bit_is_refused<A: Scheme>() {
    let (case, sealed) = sealed_case::<A>(3, 20);
    for bit in thinned(0..8 * A::TAG_LEN) {
        assert_refused::<A>(&case, &with_tag_bit_flipped::<A>(&sealed, bit));
    }
}

fn any_changed_input_byte_is_refused<A: Scheme>() {
    let (case, sealed) = sealed_case::<A>(37, 41);
    let one_bit_per_byte = |len| thinned((0..len).map(|byte| 8 * byte + byte % 8));
    let (ciphertext, tag) = A::split(&sealed);
    for bit in one_bit_per_byte(ciphertext.len()) {
        assert_refused::<A>(&case, &A::join(&with_bit_flipped(ciphertext, bit), tag));
    }
    let fields: [fn(&mut Case) -> &mut Vec<u8>; 3] =
        [|c| &mut c.key, |c| &mut c.nonce, |c| &mut c.ad];
    for field in fields {
        let mut changed = case.clone();
        let original = field(&mut changed).clone();
        for bit in one_bit_per_byte(original.len()) {
            *field(&mut changed) = with_bit_flipped(&original, bit);
            assert_refused::<A>(&changed, &sealed);
        }
    }
}

fn changed_lengths_are_refused<A: Scheme>() {
    for len in thinned([0, 1, 15, 16, 17, 32]) {
        let (case, sealed) = sealed_case::<A>(len, len);
        let (ciphertext, tag) = A::split(&sealed);
        let other_lens = [0, len.saturating_sub(1), len + 1, len + 16];
        for other_len in thinned(other_lens).filter(|&other_len| other_len != len) {
            // Zeros, as those are what the padding adds.
            let resized = |bytes: &[u8]| [bytes, &[0; 16]].concat()[..other_len].to_vec();
            assert_refused::<A>(&case, &A::join(&resized(ciphertext), tag));
            let ad = resized(&case.ad);
            assert_refused::<A>(&Case { ad, ..case.clone() }, &sealed);
        }
    }
}

fn ciphertext_is_restored_at_every_size<A: Scheme>() {
    // The last is past every counter's feedback step, and past the widest kernel.
    let message_lens = (0..=96).step_by(8).chain((!cfg!(miri)).then_some(1100));
    for message_len in thinned(message_lens) {
        for ad_len in thinned([0, 17, 48, 100]) {
            let (case, sealed) = sealed_case::<A>(ad_len, message_len);
            assert_refused::<A>(&case, &with_tag_bit_flipped::<A>(&sealed, 0));
        }
    }
}

fn previous_key_can_be_tried_on_the_same_buffer<A: Scheme>() {
    let (case, sealed) = sealed_case::<A>(16, 50);
    for backend in A::backends() {
        let open = |key: &[u8], buffer: &mut Vec<u8>| {
            A::on(backend, key).decrypt_in_place(case.nonce::<A>(), &case.ad, buffer)
        };
        let mut buffer = sealed.clone();
        assert!(open(&with_bit_flipped(&case.key, 0), &mut buffer).is_err());
        assert_eq!(buffer, sealed, "{}", backend.name());
        assert!(open(&case.key, &mut buffer).is_ok());
        assert_eq!(buffer, case.message, "{}", backend.name());
    }
}
