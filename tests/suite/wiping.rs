//! A dropped object leaves no secret in the memory it occupied.

use crate::{
    aeads::{Scheme, test_each_aead},
    case::random_bytes,
    hash::hasher_after,
    reference::romulus,
};
use skinny_romulus::Backend;
use std::mem::MaybeUninit;
use zeroize::ZeroizeOnDrop;

test_each_aead! {
    #[cfg_attr(miri, ignore = "reads padding bytes")]
    dropped_aead_holds_no_key,
}

fn dropped_aead_holds_no_key<A: Scheme + ZeroizeOnDrop>() {
    let key = random_bytes(1, 16);
    for backend in Backend::available() {
        assert_wiped_on_drop(A::on(backend, &key), &[&key]);
    }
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

fn assert_wiped_on_drop<T: ZeroizeOnDrop>(object: T, secrets: &[&[u8]]) {
    let mut slot = MaybeUninit::new(object);
    let alive = memory_of(&slot);
    // SAFETY: the slot was initialised above and is not used as a `T` again.
    unsafe { slot.assume_init_drop() };
    let dropped = memory_of(&slot);

    for word in secrets.iter().flat_map(|secret| secret.chunks_exact(4)) {
        let holds_word = |memory: &[u8]| memory.windows(4).any(|window| window == word);
        assert!(holds_word(&alive), "the scan cannot see the secret at all");
        assert!(!holds_word(&dropped), "left behind: {dropped:02x?}");
    }
}

fn memory_of<T>(slot: &MaybeUninit<T>) -> Vec<u8> {
    let start = slot.as_ptr().cast::<u8>();
    // SAFETY: the reads stay inside the slot. They include padding, which Rust counts as
    // uninitialised; being volatile, they return what memory holds, and that is what is tested.
    let read = |offset| unsafe { start.add(offset).read_volatile() };
    (0..size_of::<T>()).map(read).collect()
}
