//! Random inputs against the reference. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` explore further.

use crate::{
    aeads::{Scheme, test_each_aead},
    block_case::BlockCase,
    case::{Case, Placement},
    ciphers::{Direction, VARIANTS},
    reference::romulus,
    scale::{scaled, thinned},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed, TestRunner, contextualize_config},
};
use skinny_romulus::{Backend, RomulusH, aead::array::typenum::Unsigned, digest::Digest};

fn check<S: Strategy>(strategy: S, property: impl Fn(S::Value)) {
    check_cases(64, strategy, property);
}

pub(crate) fn check_cases<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = contextualize_config(Config {
        cases: scaled(cases, 1),
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    });
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let max_len = scaled(600, 80);
    prop_oneof![
        2 => vec(any::<u8>(), 0..=48),
        2 => vec(any::<u8>(), 0..=max_len),
        1 => vec(special_byte(), 0..=max_len),
    ]
}

fn exact_bytes(len: usize) -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![3 => vec(any::<u8>(), len), 1 => vec(special_byte(), len)]
}

/// These look like padding, and like the masks of a vector kernel.
fn special_byte() -> impl Strategy<Value = u8> {
    prop::sample::select(&[0x00, 0x0f, 0x80, 0xff][..])
}

pub(crate) fn cases<A: Scheme>() -> impl Strategy<Value = Case> {
    let key = vec(any::<u8>(), A::KEY_LEN);
    let nonce = vec(any::<u8>(), A::NonceSize::USIZE);
    (key, nonce, bytes(), bytes()).prop_map(|(key, nonce, ad, message)| Case {
        key,
        nonce,
        ad,
        message,
    })
}

test_each_aead!(aead_matches_reference, verdict_matches_reference);

fn aead_matches_reference<A: Scheme>() {
    check(cases::<A>(), |case| case.assert_matches_reference::<A>());
}

fn verdict_matches_reference<A: Scheme>() {
    let damage = prop::option::of((any::<Index>(), 1..=u8::MAX));
    check((cases::<A>(), damage), |(case, damage)| {
        let mut sealed = case.seal_by_reference::<A>();
        if let Some((position, difference)) = damage {
            *position.get_mut(&mut sealed) ^= difference;
        }
        let expected = match A::REFERENCE.open(&case.key, &case.nonce, &case.ad, &sealed) {
            Some(message) => (true, message),
            None => (false, A::split(&sealed).0.to_vec()),
        };
        for backend in A::backends() {
            let (verdict, output) = case.open::<A>(backend, Placement::Separate, &sealed);
            assert_eq!((verdict.is_ok(), output), expected, "{}", backend.name());
        }
    });
}

#[test]
fn hash_of_chunks_matches_reference() {
    check(vec(bytes(), 0..=4), |chunks| {
        let expected = romulus::hash(&chunks.concat());
        for backend in Backend::available() {
            let mut hasher = RomulusH::with_backend(backend);
            for chunk in &chunks {
                hasher.update(chunk);
            }
            assert_eq!(hasher.finalize()[..], expected, "{}", backend.name());
        }
    });
}

#[test]
fn block_ciphers_match_reference() {
    for variant in thinned(VARIANTS) {
        let counts = prop_oneof![3 => 1..=3_usize, 1 => 4..=scaled(variant.widest(), 8)];
        let inputs = counts.prop_flat_map(|count| {
            [
                variant.key_len,
                count * variant.tweak_len,
                count * variant.block_len,
            ]
            .map(exact_bytes)
        });
        check_cases(16, inputs, |[key, tweaks, blocks]| {
            BlockCase::new(variant, Direction::Encrypt, &key, &tweaks, &blocks).assert_holds();
        });
    }
}
