//! One stream's arguments, and what `aead-stream` makes of them.

use crate::case::random_bytes;
use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use skinny_romulus::stream::{Reader, Writer};
use skinny_romulus::{Member, Romulus, aead::Payload};
use std::io::{self, Read, Write};

pub(super) const KEY: [u8; 16] = *b"a very secret 16";
pub(super) const PREFIX: [u8; 11] = *b"only once!!";
pub(super) const AD: &[u8] = b"log 7";

pub(super) struct Stream {
    pub(super) cipher: Romulus,
    pub(super) segment_len: usize,
    pub(super) plain: Vec<u8>,
    pub(super) sealed: Vec<u8>,
}

impl Stream {
    pub(super) fn new(segment_len: usize, len: usize) -> Self {
        Self::under(Romulus::new(Member::N, &KEY.into()), segment_len, len)
    }

    pub(super) fn under(cipher: Romulus, segment_len: usize, len: usize) -> Self {
        let mut stream = Self {
            cipher,
            segment_len,
            plain: random_bytes(len as u64, len),
            sealed: Vec::new(),
        };
        let count = len.div_ceil(segment_len).max(1);
        for number in 0..count {
            let segment = stream.plain.chunks(segment_len).nth(number);
            let frame = stream.frame(number as u32, number + 1 == count, segment.unwrap_or(&[]));
            stream.sealed.extend(frame);
        }
        stream
    }

    pub(super) fn frame(&self, number: u32, is_last: bool, msg: &[u8]) -> Vec<u8> {
        let oracle = StreamBE32::from_aead(self.cipher.clone(), &PREFIX.into());
        (oracle.encrypt(number, is_last, Payload { msg, aad: AD })).unwrap()
    }

    pub(super) fn writer<W: Write>(&self, inner: W) -> Writer<W, &Romulus> {
        Writer::headerless(inner, &self.cipher, &PREFIX, AD, self.segment_len).unwrap()
    }

    pub(super) fn reader<R: Read>(&self, inner: R) -> Reader<R, &Romulus> {
        Reader::headerless(inner, &self.cipher, &PREFIX, AD, self.segment_len).unwrap()
    }
}

/// Reads up to an error, which must then repeat, and returns what came before it.
#[track_caller]
pub(super) fn until_refused(reader: &mut impl Read) -> (Vec<u8>, io::Error) {
    let mut given = Vec::new();
    let error = reader.read_to_end(&mut given).unwrap_err();
    let again = reader.read(&mut [0; 100]).unwrap_err();
    assert_eq!(again.kind(), error.kind());
    assert_eq!(again.to_string(), error.to_string());
    (given, error)
}

#[track_caller]
pub(super) fn assert_says(error: &io::Error, words: &str) {
    assert!(
        error.to_string().contains(words),
        "no {words:?} in: {error}"
    );
}
