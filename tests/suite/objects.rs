//! What the types promise apart from their output: size, traits, and a discreet `Debug`.

use crate::{
    aeads::{Scheme, test_each_aead},
    block_case::{BlockCase, Call},
    case::{Case, random_bytes},
    ciphers::VARIANTS,
    hash::hasher_after,
    scale::thinned,
};
use skinny_romulus::{
    Backend, Member, Romulus, RomulusH, RomulusHCore, RomulusNShortTag,
    aead::{
        KeyInit,
        consts::{U4, U16},
    },
    digest::common::{AlgorithmName, hazmat::SerializableState},
    incremental,
};
use std::{
    any::type_name,
    fmt::{self, Debug},
    marker::PhantomData,
};

// `Scheme` demands the same of every AEAD, and `Cipher` of every block cipher.
const _: () = {
    const fn is_shareable<T: Clone + Send + Sync>() {}
    const fn is_copy<T: Copy>() {}
    is_shareable::<RomulusH>();
    is_shareable::<Romulus>();
    is_shareable::<RomulusNShortTag<U4>>();
    is_shareable::<Backend>();
    // Generic code must be able to rely on it too.
    const fn verifier_is_shareable<C: incremental::Cipher>() {
        is_shareable::<incremental::Verifier<C>>();
    }
    verifier_is_shareable::<skinny_romulus::RomulusT>();
    is_copy::<Member>();
    is_copy::<Backend>();
};

test_each_aead!(
    wrong_key_length_is_refused,
    aead_debug_shows_no_key,
    clone_of_an_aead_outlives_the_original
);
test_each_aead!([skinny]: aead_fits_32_bytes);
test_each_aead!([skinny, others, nonceless, siblings]: aead_has_its_algorithm_name);

fn aead_fits_32_bytes<A: Scheme>() {
    assert!(size_of::<A>() <= 32, "{} bytes", size_of::<A>());
}

#[test]
fn romulus_and_short_tags_fit_32_bytes() {
    let sizes = [size_of::<Romulus>(), size_of::<RomulusNShortTag<U16>>()];
    assert!(sizes.iter().all(|&size| size <= 32), "{sizes:?}");
}

#[test]
fn romulus_tells_its_member() {
    for member in [Member::N, Member::M, Member::T] {
        assert_eq!(Romulus::new(member, &[1; 16].into()).member(), member);
    }
}

#[test]
fn short_tag_takes_only_its_key_length() {
    let is_accepted = |&len: &usize| RomulusNShortTag::<U4>::new_from_slice(&vec![0; len]).is_ok();
    assert!((0..=48).filter(is_accepted).eq([16]));
}

fn wrong_key_length_is_refused<A: Scheme>() {
    for len in 0..=48 {
        assert_eq!(
            A::new_from_slice(&vec![0; len]).is_ok(),
            len == A::KEY_LEN,
            "{len} bytes"
        );
    }
}

/// Output that is the same for different secrets reveals them in no encoding.
fn assert_debug_is_opaque<T: Debug>(
    type_name: &str,
    secret_len: usize,
    new: impl Fn(Backend, &[u8]) -> T,
) {
    let path = type_name.split('<').next().unwrap();
    let name = path.rsplit("::").next().unwrap();
    for backend in Backend::available() {
        let [first, second] = [1, 2].map(|seed| {
            let object = new(backend, &random_bytes(seed, secret_len));
            format!("{object:?} {object:#?}")
        });
        assert_eq!(first, second);
        assert!(first.starts_with(name), "{first}");
    }
}

fn aead_debug_shows_no_key<A: Scheme>() {
    assert_debug_is_opaque(type_name::<A>(), A::KEY_LEN, A::on);
}

#[test]
fn romulus_and_short_tag_debug_shows_no_key() {
    assert_debug_is_opaque("Romulus", 16, |backend, key| {
        Romulus::with_backend(Member::T, key.try_into().unwrap(), backend)
    });
    assert_debug_is_opaque("RomulusNShortTag", 16, |backend, key| {
        RomulusNShortTag::<U4>::with_backend(key.try_into().unwrap(), backend)
    });
}

#[test]
fn hash_debug_shows_no_input() {
    assert_debug_is_opaque("RomulusH", 40, hasher_after);
}

#[test]
fn hash_core_debug_shows_no_state() {
    assert_debug_is_opaque("RomulusHCore", 32, |_, state| {
        RomulusHCore::deserialize(state.try_into().unwrap()).unwrap()
    });
}

pub(crate) fn algorithm_name<T: AlgorithmName>() -> String {
    struct Name<T>(PhantomData<T>);

    impl<T: AlgorithmName> fmt::Display for Name<T> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            T::write_alg_name(f)
        }
    }
    Name::<T>(PhantomData).to_string()
}

fn aead_has_its_algorithm_name<A: Scheme>() {
    let name = algorithm_name::<A>().to_lowercase();
    assert_eq!(name.replace([' ', '_'], "-").replace('+', "-plus"), A::NAME);
}

#[test]
fn other_types_have_their_algorithm_names() {
    assert_eq!(algorithm_name::<RomulusH>(), "Romulus-H");
    assert_eq!(algorithm_name::<Romulus>(), "Romulus");
    assert_eq!(
        algorithm_name::<RomulusNShortTag<U4>>(),
        "Romulus-N with a short tag"
    );
}

#[test]
#[cfg(feature = "camellia")]
fn camellia_has_its_algorithm_name() {
    let name = algorithm_name::<skinny_romulus::camellia::Camellia192>();
    assert_eq!(name, "Camellia-192");
}

#[test]
#[cfg(feature = "gift")]
fn gift_types_have_their_algorithm_names() {
    use skinny_romulus::gift::{Gift64, Gift128, GiftCofb, SundaeGift0};
    assert_eq!(algorithm_name::<Gift64>(), "GIFT-64");
    assert_eq!(algorithm_name::<Gift128>(), "GIFT-128");
    assert_eq!(algorithm_name::<GiftCofb>(), "GIFT-COFB");
    assert_eq!(algorithm_name::<SundaeGift0>(), "SUNDAE-GIFT-0");
}

#[test]
fn block_cipher_debug_shows_no_key() {
    for variant in thinned(VARIANTS) {
        assert_debug_is_opaque(variant.name, variant.key_len, variant.on);
    }
}

#[test]
fn block_ciphers_take_only_their_key_length() {
    for variant in thinned(VARIANTS) {
        for len in 0..=64 {
            let accepted = (variant.new_from_slice)(&vec![0; len]).is_some();
            assert_eq!(
                accepted,
                len == variant.key_len,
                "{}, {len} bytes",
                variant.name
            );
        }
    }
}

#[test]
fn clone_of_a_block_cipher_outlives_the_original() {
    for variant in thinned(VARIANTS) {
        let case = BlockCase::random(variant, 1);
        let clone = (variant.new_from_slice)(&case.key).unwrap().cloned();
        case.assert_holds_for(&*clone, Call::EachBlock, "cloned");
    }
}

fn clone_of_an_aead_outlives_the_original<A: Scheme>() {
    let case = Case::of_lengths::<A>(3, 20);
    for backend in A::backends() {
        let clone = A::on(backend, &case.key).clone();
        let mut buffer = case.message.clone();
        clone
            .encrypt_in_place(case.nonce::<A>(), &case.ad, &mut buffer)
            .unwrap();
        assert_eq!(buffer, case.seal_by_reference::<A>(), "{}", backend.name());
    }
}
