//! Romulus-H fed in pieces, with its state saved and restored between them.

use crate::{fault, input::Input, reference::romulus};
use skinny_romulus::digest::{Digest, common::hazmat::SerializableState};
use skinny_romulus::{Backend, RomulusH};

const BLOCK_LEN: usize = 32;

pub fn check(input: &mut Input<'_>) {
    let piece_count = input.below(8);
    let steps: Vec<_> = (0..piece_count)
        .map(|_| (input.length(70, 600), input.one_in(4)))
        .collect();
    let message = input.bytes(steps.iter().map(|(len, _)| len).sum());
    let expected = romulus::hash(&message);

    for backend in Backend::available() {
        let (mut hasher, mut rest) = (RomulusH::with_backend(backend), &message[..]);
        for &(len, is_restored) in &steps {
            hasher.update(&rest[..len]);
            rest = &rest[len..];
            if is_restored {
                hasher = saved_and_restored(&hasher);
            }
        }
        let name = backend.name();
        assert_eq!(hasher.finalize()[..], expected, "hash: {steps:?} on {name}");
    }
    check_foreign_state(input);
}

fn saved_and_restored(hasher: &RomulusH) -> RomulusH {
    let mut state = hasher.serialize();
    // Loses the last byte of a full buffer.
    if fault::is_on("hash") {
        state[2 * BLOCK_LEN - 1] = 0;
    }
    RomulusH::deserialize(&state).expect("hash: a saved state was refused")
}

/// A state is the chaining value, the count of buffered bytes, and those bytes padded with zeros.
fn check_foreign_state(input: &mut Input<'_>) {
    let filled = input.below(BLOCK_LEN);
    let mut state = input.bytes(BLOCK_LEN + 1 + filled);
    state.resize(2 * BLOCK_LEN, 0);
    let padding = state[BLOCK_LEN + 1..].get(usize::from(state[BLOCK_LEN])..);
    let is_valid = padding.is_some_and(|padding| padding.iter().all(|&byte| byte == 0));

    let restored = RomulusH::deserialize(state[..].try_into().unwrap());
    let saved_again = restored
        .as_ref()
        .ok()
        .map(|hasher| hasher.serialize().to_vec());
    assert_eq!(
        saved_again,
        is_valid.then_some(state),
        "hash: foreign state"
    );
}
