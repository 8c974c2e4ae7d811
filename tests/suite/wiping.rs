//! A dropped object leaves no secret in the memory it occupied.

use crate::{
    aeads::{Scheme, test_each_aead},
    case::random_bytes,
    ciphers::VARIANTS,
    hash::hasher_after,
    reference::romulus,
};
use skinny_romulus::{
    Backend, Key, Member, Nonce, Romulus, RomulusN, RomulusNShortTag,
    aead::consts::U8,
    digest::Digest,
    incremental::{Encryptor, Verifier},
};
use std::mem::MaybeUninit;
use zeroize::ZeroizeOnDrop;

test_each_aead! {
    [skinny]:
    #[cfg_attr(miri, ignore = "reads padding bytes")]
    dropped_aead_holds_no_key,
}
test_each_aead! {
    [others, nonceless]:
    #[cfg_attr(miri, ignore = "reads padding bytes")]
    dropped_aead_holds_no_schedule,
}

fn dropped_aead_holds_no_key<A: Scheme + ZeroizeOnDrop>() {
    let key = random_bytes(1, 16);
    for backend in A::backends() {
        assert_wiped_on_drop(A::on(backend, &key), &[&key]);
    }
}

#[test]
#[cfg_attr(miri, ignore = "reads padding bytes")]
fn dropped_romulus_or_short_tag_cipher_holds_no_key() {
    let key = Key::try_from(&random_bytes(1, 16)[..]).unwrap();
    for backend in Backend::available() {
        assert_wiped_on_drop(Romulus::with_backend(Member::M, &key, backend), &[&key]);
        assert_wiped_on_drop(RomulusNShortTag::<U8>::with_backend(&key, backend), &[&key]);
    }
}

#[test]
#[cfg_attr(miri, ignore = "reads padding bytes")]
fn dropped_incremental_object_holds_no_key_or_plaintext() {
    let (key, plaintext) = (random_bytes(1, 16), random_bytes(2, 12));
    for backend in Backend::available() {
        let mut encryptor = Encryptor::new(&RomulusN::on(backend, &key), &Nonce::default());
        let mut piece = plaintext.clone();
        encryptor.encrypt(&mut piece).unwrap();
        assert_wiped_on_drop(encryptor, &[&key, &plaintext]);
    }
}

#[test]
#[cfg_attr(miri, ignore = "reads padding bytes")]
fn finished_object_holds_no_secret_while_it_lives() {
    let (key, plaintext) = (random_bytes(1, 16), random_bytes(2, 12));
    let (cipher, nonce) = (RomulusN::on(Backend::detect(), &key), Nonce::default());
    let mut encryptor = Encryptor::new(&cipher, &nonce);
    encryptor.encrypt(&mut plaintext.clone()).unwrap();
    assert_wiped_by(encryptor, |it| _ = it.finish(), &[&key, &plaintext]);
    let verifier = Verifier::new(&cipher, &nonce);
    assert_wiped_by(verifier, |it| assert!(it.finish(&nonce).is_err()), &[&key]);
    let hasher = || hasher_after(Backend::detect(), &key);
    assert_wiped_by(hasher(), |it| _ = it.finalize_reset(), &[&key]);
    assert_wiped_by(hasher(), Digest::reset, &[&key]);
}

/// This compiles only if our `zeroize` feature reaches the crate that defines the array type.
#[test]
#[cfg(all(feature = "getrandom", feature = "zeroize"))]
fn generated_key_can_be_wrapped_to_wipe_itself() {
    use skinny_romulus::aead::Generate;
    let key = zeroize::Zeroizing::new(Key::generate());
    let secret = key.to_vec();
    assert_wiped_on_drop(key, &[&secret]);
}

#[test]
#[cfg_attr(miri, ignore = "reads padding bytes")]
fn dropped_hasher_holds_no_input_or_state() {
    let input = random_bytes(2, 63);
    let (block, buffered) = input.split_at(32);
    let chaining_value = romulus::chaining_value(block);
    for backend in Backend::available() {
        assert_wiped_on_drop(hasher_after(backend, &input), &[buffered, &chaining_value]);
    }
}

#[cfg(any(feature = "gift", feature = "saeaes"))]
fn dropped_aead_holds_no_schedule<A: Scheme + ZeroizeOnDrop>() {
    for backend in A::backends() {
        let context = format!("{} on {}", A::NAME, backend.name());
        assert_schedule_wiped(&context, A::KEY_LEN, align_of::<A>(), &|key| {
            memory_around_drop(A::on(backend, key))
        });
    }
}

#[test]
#[cfg_attr(miri, ignore = "reads padding bytes")]
fn dropped_block_cipher_holds_no_schedule() {
    for variant in VARIANTS {
        for backend in Backend::available() {
            let alignment = align_of_val(&*(variant.on)(backend, &vec![0; variant.key_len]));
            let context = format!("{} on {}", variant.name, backend.name());
            assert_schedule_wiped(&context, variant.key_len, alignment, &|key| {
                (variant.memory_around_drop)(backend, key)
            });
        }
    }
}

/// A schedule's layout is the backend's business, so this looks for any dependence on the key.
fn assert_schedule_wiped(
    context: &str,
    key_len: usize,
    alignment: usize,
    memory_around_drop: &dyn Fn(&[u8]) -> [Vec<u8>; 2],
) {
    let differing = |a: &[u8], b: &[u8]| a.iter().zip(b).filter(|(a, b)| a != b).count();
    let [[alive, dropped], [other_alive, other_dropped]] =
        [1, 2].map(|seed| memory_around_drop(&random_bytes(seed, key_len)));
    // Padding holds whatever was on the stack.
    let max_padding = alignment - 1;
    assert!(
        differing(&alive, &other_alive) > max_padding,
        "the scan cannot see the key: {context}"
    );
    assert!(
        differing(&dropped, &other_dropped) <= max_padding,
        "{context} left {dropped:02x?}"
    );
}

fn assert_wiped_on_drop<T: ZeroizeOnDrop>(object: T, secrets: &[&[u8]]) {
    assert_gone(memory_around_drop(object), secrets);
}

fn assert_wiped_by<T>(object: T, end: impl FnOnce(&mut T), secrets: &[&[u8]]) {
    let mut slot = MaybeUninit::new(object);
    let alive = memory_of(&slot);
    // SAFETY: the slot was initialised above.
    end(unsafe { slot.assume_init_mut() });
    assert_gone([alive, memory_of(&slot)], secrets);
}

fn assert_gone([alive, dropped]: [Vec<u8>; 2], secrets: &[&[u8]]) {
    for word in secrets.iter().flat_map(|secret| secret.chunks_exact(4)) {
        let holds_word = |memory: &[u8]| memory.windows(4).any(|window| window == word);
        assert!(holds_word(&alive), "the scan cannot see the secret at all");
        assert!(!holds_word(&dropped), "left behind: {dropped:02x?}");
    }
}

/// The bytes of an object, and what is in their place once it is dropped.
pub(crate) fn memory_around_drop<T: ZeroizeOnDrop>(object: T) -> [Vec<u8>; 2] {
    let mut slot = MaybeUninit::new(object);
    let alive = memory_of(&slot);
    // SAFETY: the slot was initialised above and is not used as a `T` again.
    unsafe { slot.assume_init_drop() };
    [alive, memory_of(&slot)]
}

fn memory_of<T>(slot: &MaybeUninit<T>) -> Vec<u8> {
    let start = slot.as_ptr().cast::<u8>();
    // SAFETY: the reads stay inside the slot. They include padding, which Rust counts as
    // uninitialised; being volatile, they return what memory holds, and that is what is tested.
    let read = |offset| unsafe { start.add(offset).read_volatile() };
    (0..size_of::<T>()).map(read).collect()
}
