//! The sealed stream: every call against a model of its format, and against the others.

#![cfg(feature = "getrandom")]

#[cfg(feature = "tokio")]
mod asynchronous;
mod costs;
mod damage;
mod device;
mod errors;
mod model;
mod openers;
mod seeking;
mod vectors;
mod writers;

use crate::case::{byte_stream, random_bytes};
use model::Model;
use skinny_romulus::stream::{Error, Options, Writer};
use skinny_romulus::{Key, Member, aead::array::Array};
use std::io::{self, Write};

const KEY: Key = Array(*b"a key for a test");
const AD: &[u8] = b"log 7";
const SALT: [u8; 24] = [9; 24];
const MEMBERS: [Member; 3] = [Member::N, Member::M, Member::T];

fn options(member: Member, segment_len: usize) -> Options {
    Options::new().member(member).segment_len(segment_len)
}

fn model(member: Member, segment_len: usize) -> Model {
    Model::new(&KEY, AD, member, segment_len, &SALT)
}

/// Plaintext, and the model's stream of it.
fn sample(member: Member, segment_len: usize, len: usize, flushes: &[usize]) -> [Vec<u8>; 2] {
    let plaintext = random_bytes(len as u64, len);
    let sealed = model(member, segment_len).seal(&plaintext, flushes);
    [plaintext, sealed]
}

/// The pieces of `plaintext` between its flushes. The last comes after every flush.
fn pieces<'a>(plaintext: &'a [u8], flushes: &[usize]) -> (Vec<&'a [u8]>, &'a [u8]) {
    let cuts = [&[0], flushes].concat();
    let flushed = cuts.windows(2).map(|cut| &plaintext[cut[0]..cut[1]]);
    (flushed.collect(), &plaintext[cuts[flushes.len()]..])
}

/// A stream from `Writer`, which is much faster than the model.
fn written(options: Options, plaintext: &[u8], flushes: &[usize]) -> Vec<u8> {
    let mut writer = Writer::with_options(Vec::new(), &KEY, AD, options).unwrap();
    let (flushed, last) = pieces(plaintext, flushes);
    for piece in flushed {
        writer.write_all(piece).unwrap();
        writer.flush().unwrap();
    }
    writer.write_all(last).unwrap();
    writer.finish().unwrap()
}

/// The salt is random, so the model takes it from the stream.
#[track_caller]
fn assert_is_stream_of(sealed: &[u8], plaintext: &[u8], flushes: &[usize]) {
    let expected = Model::of_stream(&KEY, AD, sealed)
        .unwrap()
        .seal(plaintext, flushes);
    assert!(
        sealed == expected,
        "{} bytes, flushed at {flushes:?}",
        plaintext.len()
    );
}

fn every(step: usize, len: usize) -> Vec<usize> {
    (step..=len).step_by(step).collect()
}

#[track_caller]
fn cause(error: io::Error) -> Error {
    assert_eq!(error.kind(), io::ErrorKind::InvalidData, "{error}");
    error.downcast().unwrap()
}

/// Gives a number below its argument at each call.
fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut bytes = byte_stream(seed);
    move |limit| {
        bytes
            .by_ref()
            .take(3)
            .fold(0, |n, byte| n << 8 | usize::from(byte))
            % limit
    }
}
