//! What the types promise apart from their output: size, traits, and a discreet `Debug`.

use crate::{
    aeads::{Scheme, test_each_aead},
    case::random_bytes,
    hash::hasher_after,
};
use skinny_romulus::{Backend, RomulusH};
use std::{any::type_name, fmt::Debug};

// `Scheme` demands the same of every AEAD.
const _: () = {
    const fn is_shareable<T: Clone + Send + Sync>() {}
    const fn is_copy<T: Copy>() {}
    is_shareable::<RomulusH>();
    is_shareable::<Backend>();
    is_copy::<Backend>();
};

test_each_aead!(
    aead_fits_32_bytes,
    wrong_key_length_is_refused,
    aead_debug_shows_no_key
);

fn aead_fits_32_bytes<A: Scheme>() {
    assert!(size_of::<A>() <= 32, "{} bytes", size_of::<A>());
}

fn wrong_key_length_is_refused<A: Scheme>() {
    for len in 0..=48 {
        assert_eq!(
            A::new_from_slice(&vec![0; len]).is_ok(),
            len == 16,
            "{len} bytes"
        );
    }
}

/// Output that is the same for different secrets reveals them in no encoding.
fn assert_debug_is_opaque<T: Debug>(secret_len: usize, new: impl Fn(Backend, &[u8]) -> T) {
    let name = type_name::<T>().rsplit("::").next().unwrap();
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
    assert_debug_is_opaque(16, A::on);
}

#[test]
fn hash_debug_shows_no_input() {
    assert_debug_is_opaque(40, hasher_after);
}
