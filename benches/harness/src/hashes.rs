//! Many hashes or key derivations, in a loop and as one batch, which is checked against the loop.

use crate::{lengths::Lengths, message::Buffer, timing::Work};
use hkdf::Hkdf;
use skinny_romulus::digest::{Digest, Output};
use skinny_romulus::{Backend, Key, RomulusH, batch};
use std::{hint::black_box, rc::Rc};

/// Hashes a message for each job, as long as its associated data and message together.
pub fn digests(backend: Backend, jobs: &[Lengths]) -> [Work; 2] {
    // An empty prefix is how a batch is given a backend. On the default one, a user would not bother.
    let prefix = (backend != Backend::detect()).then(|| RomulusH::with_backend(backend));
    let looped = move |messages: &[Vec<u8>], digests: &mut [Output<RomulusH>]| {
        for (message, digest) in messages.iter().zip(digests) {
            let hasher = RomulusH::with_backend(backend);
            *digest = hasher.chain_update(message).finalize();
        }
    };
    let batched = move |messages: &[Vec<u8>], digests: &mut [Output<RomulusH>]| {
        let jobs = messages.iter().map(|message| match &prefix {
            Some(prefix) => batch::Hash::after(prefix, message),
            None => batch::Hash::new(message),
        });
        let mut jobs: Vec<_> = jobs.collect();
        batch::hash(&mut jobs);
        for (job, digest) in jobs.into_iter().zip(digests) {
            *digest = job.finish().expect("it has run");
        }
    };
    checked(jobs, looped, batched)
}

/// Derives a key for each job, with an `info` of that length, on the detected backend: neither side
/// can be given another. The loop's `Hkdf` is prepared beforehand.
pub fn derived_keys(jobs: &[Lengths]) -> [Work; 2] {
    let (prk, hkdf) = Hkdf::<RomulusH>::extract(None, b"master secret");
    let looped = move |infos: &[Vec<u8>], keys: &mut [Key]| {
        for (info, key) in infos.iter().zip(keys) {
            hkdf.expand(info, key).expect("a key is short enough");
        }
    };
    let batched = move |infos: &[Vec<u8>], keys: &mut [Key]| {
        batch::derive_keys(&prk.0, infos, keys).expect("a key for each info");
    };
    checked(jobs, looped, batched)
}

fn checked<T: Clone + Default + PartialEq + 'static>(
    jobs: &[Lengths],
    looped: impl Fn(&[Vec<u8>], &mut [T]) + 'static,
    batched: impl Fn(&[Vec<u8>], &mut [T]) + 'static,
) -> [Work; 2] {
    let input = |(index, (ad_len, len)): (usize, &Lengths)| {
        let buffer = Buffer::patterned(ad_len + len, index as u8);
        buffer.bytes().to_vec()
    };
    let inputs: Rc<[_]> = jobs.iter().enumerate().map(input).collect();
    let [mut of_loop, mut of_batch] = [(); 2].map(|()| vec![T::default(); jobs.len()]);
    looped(&inputs, &mut of_loop);
    batched(&inputs, &mut of_batch);
    assert!(of_loop == of_batch, "a batch agrees with a loop");
    let same_inputs = Rc::clone(&inputs);
    [
        Box::new(move || looped(black_box(&inputs), black_box(&mut of_loop))),
        Box::new(move || batched(black_box(&same_inputs), black_box(&mut of_batch))),
    ]
}
