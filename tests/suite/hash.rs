//! Romulus-H as an object: input in pieces, reuse, and saved state.

use crate::{case::random_bytes, reference::romulus, scale::thinned};
use skinny_romulus::{
    Backend, RomulusH,
    digest::{
        Digest,
        common::hazmat::{DeserializeStateError, SerializableState},
    },
};

const BLOCK_LEN: usize = 32;
/// A saved state is `L || R`, the count of buffered bytes, and those bytes padded with zeros.
const COUNT_OFFSET: usize = 32;
const STATE_LEN: usize = 64;

pub(crate) fn digest_on(backend: Backend, message: &[u8]) -> Vec<u8> {
    hasher_after(backend, message).finalize().to_vec()
}

pub(crate) fn hasher_after(backend: Backend, prefix: &[u8]) -> RomulusH {
    RomulusH::with_backend(backend).chain_update(prefix)
}

fn restore(state: &[u8]) -> Result<RomulusH, DeserializeStateError> {
    RomulusH::deserialize(state.try_into().unwrap())
}

fn state_by_reference(prefix: &[u8]) -> Vec<u8> {
    let (blocks, buffered) = prefix.split_at(prefix.len() / BLOCK_LEN * BLOCK_LEN);
    let count = [buffered.len() as u8];
    let mut state = [&romulus::chaining_value(blocks)[..], &count, buffered].concat();
    state.resize(STATE_LEN, 0);
    state
}

#[test]
fn every_split_gives_the_same_digest_and_can_be_saved() {
    for len in thinned([31, 32, 33, 64, 96, 131]) {
        let message = random_bytes(1, len);
        let expected = romulus::hash(&message);
        for (head, tail) in thinned(0..=len).map(|split| message.split_at(split)) {
            let state = state_by_reference(head);
            for backend in Backend::available() {
                let context = format!("{} of {len} bytes on {}", head.len(), backend.name());
                let hasher = hasher_after(backend, head);
                assert_eq!(hasher.serialize()[..], state, "{context}");
                assert_eq!(
                    hasher.chain_update(tail).finalize()[..],
                    expected,
                    "{context}"
                );
            }
            let resumed = restore(&state).unwrap().chain_update(tail);
            assert_eq!(
                resumed.finalize()[..],
                expected,
                "resumed at {}",
                head.len()
            );
        }
    }
}

/// Small pieces leave old input in the buffer, which must not reach the state or the padding.
#[test]
fn every_chunk_size_gives_the_same_state_and_digest() {
    let message = random_bytes(2, 135);
    let (state, expected) = (state_by_reference(&message), romulus::hash(&message));
    for backend in Backend::available() {
        for chunk_len in thinned(1..=2 * BLOCK_LEN + 1) {
            let mut hasher = RomulusH::with_backend(backend);
            for chunk in message.chunks(chunk_len) {
                hasher.update(chunk);
            }
            let context = format!("chunks of {chunk_len} on {}", backend.name());
            assert_eq!(hasher.serialize()[..], state, "{context}");
            assert_eq!(hasher.finalize()[..], expected, "{context}");
        }
    }
}

#[test]
fn reset_forgets_and_clone_remembers() {
    let message = random_bytes(3, 45);
    let expected = romulus::hash(&message);
    for backend in Backend::available() {
        let mut hasher = hasher_after(backend, &message);
        let clone = hasher.clone();
        hasher.reset();
        for _ in 0..2 {
            hasher.update(&message);
            assert_eq!(hasher.finalize_reset()[..], expected, "{}", backend.name());
        }
        assert_eq!(clone.finalize()[..], expected, "{}", backend.name());
    }
}

/// Users store these, so the format must not change between versions or byte orders.
#[test]
fn stored_state_still_resumes() {
    const STORED: &str = "5242e12d4ab374753d8ee13d15457c1e6c9e83796e0d58511fd875bad25f25ce\
                          0b6865206c617a7920646f670000000000000000000000000000000000000000";
    let (head, tail) = (
        &b"The quick brown fox jumps over the lazy dog"[..],
        &b" again"[..],
    );
    for backend in Backend::available() {
        let state = hasher_after(backend, head).serialize();
        assert_eq!(hex::encode(state), STORED, "{}", backend.name());
    }
    let resumed = restore(&hex::decode(STORED).unwrap())
        .unwrap()
        .chain_update(tail);
    assert_eq!(
        resumed.finalize()[..],
        romulus::hash(&[head, tail].concat())
    );
}

#[test]
fn saved_count_must_be_less_than_a_block() {
    for count in 0..=u8::MAX {
        let mut state = [0; STATE_LEN];
        state[COUNT_OFFSET] = count;
        assert_eq!(
            restore(&state).is_ok(),
            usize::from(count) < BLOCK_LEN,
            "count {count}"
        );
    }
}

#[test]
fn saved_padding_must_be_zero() {
    for count in thinned(0..BLOCK_LEN) {
        for position in 0..BLOCK_LEN - 1 {
            let mut state = [0; STATE_LEN];
            state[COUNT_OFFSET] = count as u8;
            state[COUNT_OFFSET + 1 + position] = 1;
            let context = format!("count {count}, byte {position} set");
            assert_eq!(restore(&state).is_ok(), position < count, "{context}");
        }
    }
}
