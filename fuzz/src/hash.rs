//! Romulus-H fed in pieces, with its state saved and restored between them, and in batches
//! of hashes and of key derivations.

use crate::{fault, input::Input, reference::romulus};
use skinny_romulus::digest::{Digest, common::hazmat::SerializableState};
use skinny_romulus::{Backend, Key, RomulusH, batch};

const BLOCK_LEN: usize = 32;

/// More than the widest kernel's lanes.
const MAX_JOBS: usize = 80;

pub fn check(input: &mut Input<'_>) {
    // The reference is slow, so the batches get a small share.
    match input.below(16) {
        14 => check_batch(input),
        15 => check_derivation(input),
        _ => check_pieces(input),
    }
}

fn check_pieces(input: &mut Input<'_>) {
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

fn messages(input: &mut Input<'_>) -> Vec<Vec<u8>> {
    let (count, usual_len) = (input.length(12, MAX_JOBS), input.below(100));
    let message = |_| {
        let len = input.length(usual_len, 300);
        input.bytes(len)
    };
    (0..count).map(message).collect()
}

fn check_batch(input: &mut Input<'_>) {
    let (backend, messages) = (input.backend(), messages(input));
    let prefixes: Vec<_> = (messages.iter())
        .map(|message| input.one_in(2).then(|| input.below(message.len() + 1)))
        .collect();
    let hashers: Vec<_> = (messages.iter().zip(&prefixes))
        .map(|(message, len)| {
            RomulusH::with_backend(backend).chain_update(&message[..len.unwrap_or(0)])
        })
        .collect();
    let mut jobs: Vec<_> = (messages.iter().zip(&prefixes).zip(&hashers))
        .map(|((message, len), hasher)| match *len {
            // Repeats the last byte of a prefix that leaves the buffer fullest.
            Some(31) if fault::is_on("hash_batch") => batch::Hash::after(hasher, &message[30..]),
            Some(len) => batch::Hash::after(hasher, &message[len..]),
            None => batch::Hash::new(message),
        })
        .collect();
    batch::hash(&mut jobs);
    for (index, (job, message)) in jobs.into_iter().zip(&messages).enumerate() {
        assert_eq!(
            job.finish().unwrap()[..],
            romulus::hash(message),
            "hash_batch: job {index}"
        );
    }
}

/// A key is the start of HMAC(prk, info ‖ 0x01), by RFC 5869 and RFC 2104.
fn check_derivation(input: &mut Input<'_>) {
    let (prk, infos): ([u8; 32], _) = (input.bytes(32).try_into().unwrap(), messages(input));
    let keyed_hash =
        |pad: u8, data: &[u8]| romulus::hash(&[&prk.map(|byte| byte ^ pad), data].concat());
    let mut keys = vec![Key::default(); infos.len()];
    batch::derive_keys(&prk, &infos, &mut keys).expect("derive: equal lengths were refused");
    for (index, (info, mut key)) in infos.iter().zip(keys).enumerate() {
        if fault::is_on("derive") && info.len() == BLOCK_LEN - 1 {
            key[15] ^= 1;
        }
        let expected = keyed_hash(0x5c, &keyed_hash(0x36, &[&info[..], &[1]].concat()));
        assert_eq!(key[..], expected[..16], "derive: key {index}");
    }
}
