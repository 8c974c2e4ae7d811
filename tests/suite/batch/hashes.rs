//! Hashes in lanes, against one hasher for each message.

use super::packets::MORE_THAN_LANES;
use crate::{
    case::random_bytes,
    hash::{digest_on, hasher_after},
    properties::check_cases,
    reference::romulus,
    scale::{scaled, thinned},
};
use proptest::{collection::vec, prelude::*};
use skinny_romulus::{
    Backend,
    batch::{self, Hash},
};

/// One job for each pair of a prefix's and a message's length. The prefix chooses the backend.
fn assert_match_single_calls(lengths: &[(usize, usize)], run: impl Fn(&mut [Hash<'_>])) {
    let inputs: Vec<_> = (0..)
        .zip(lengths)
        .map(|(seed, (prefix, len))| random_bytes(seed, prefix + len))
        .collect();
    let expected: Vec<_> = inputs
        .iter()
        .map(|input| digest_on(Backend::detect(), input))
        .collect();
    for backend in Backend::available() {
        let parts: Vec<_> = (inputs.iter().zip(lengths))
            .map(|(input, &(len, _))| (hasher_after(backend, &input[..len]), &input[len..]))
            .collect();
        let mut jobs: Vec<_> = (parts
            .iter()
            .map(|(prefix, message)| Hash::after(prefix, message)))
        .collect();
        run(&mut jobs);
        for (index, job) in jobs.into_iter().enumerate() {
            let context = (index, lengths.len(), lengths[index], backend.name());
            assert_eq!(job.finish().unwrap()[..], expected[index], "{context:?}");
        }
    }
}

#[test]
fn hashes_from_the_start_match_the_reference() {
    let messages: Vec<_> = (0..MORE_THAN_LANES)
        .map(|len| random_bytes(len as u64, len))
        .collect();
    let expected: Vec<_> = messages
        .iter()
        .map(|message| romulus::hash(message))
        .collect();
    for backend in Backend::available() {
        let empty = hasher_after(backend, &[]);
        for batch_len in [1, 4, MORE_THAN_LANES] {
            let mut jobs: Vec<_> = messages.iter().map(|message| Hash::new(message)).collect();
            for (batch, messages) in jobs.chunks_mut(batch_len).zip(messages.chunks(batch_len)) {
                // Only a first job with a prefix can take a batch to a slower backend.
                if backend != Backend::detect() {
                    batch[0] = Hash::after(&empty, &messages[0]);
                }
                batch::hash(batch);
            }
            let digests: Vec<_> = jobs
                .into_iter()
                .map(|job| job.finish().unwrap().to_vec())
                .collect();
            assert_eq!(
                digests,
                expected,
                "batches of {batch_len} on {}",
                backend.name()
            );
        }
    }
}

/// The messages leave the prefix's last block short, fill it exactly, and go beyond it.
#[test]
fn prefix_may_have_any_number_of_bytes_buffered() {
    let messages_after = |prefix: usize| {
        let room = 32 - prefix % 32;
        [0, room - 1, room, room + 1, room + 32, 70].map(|len| (prefix, len))
    };
    let lengths: Vec<_> = thinned(0..=65).flat_map(messages_after).collect();
    for batch_len in [1, 4, lengths.len()] {
        assert_match_single_calls(&lengths, |jobs| {
            jobs.chunks_mut(batch_len).for_each(batch::hash)
        });
    }
}

#[test]
fn random_batches_match_single_calls() {
    let len = prop_oneof![20 => 0..=100_usize, 1 => 0..=scaled(2000_usize, 100)];
    let count = prop_oneof![0..=12_usize, 0..=2 * MORE_THAN_LANES];
    let batches = count.prop_flat_map(move |count| vec((0..=40_usize, len.clone()), count));
    check_cases(16, batches, |lengths| {
        assert_match_single_calls(&lengths, batch::hash)
    });
}

#[test]
fn finished_jobs_are_skipped() {
    let lengths: Vec<_> = (0..MORE_THAN_LANES)
        .map(|index| (index % 3, index))
        .collect();
    assert_match_single_calls(&lengths, |jobs| {
        batch::hash(&mut jobs[5..15]);
        batch::hash(jobs);
        batch::hash(jobs);
    });
}

#[test]
fn job_that_never_ran_fails_and_debug_shows_no_input() {
    let job = Hash::new(b"secret");
    assert_eq!(format!("{job:?}"), "Hash { .. }");
    assert!(job.finish().is_err());
}
