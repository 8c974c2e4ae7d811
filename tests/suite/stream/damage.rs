//! What a reader gives out of a damaged stream, and what it says.

use super::{faulty::Faulty, oracle::*};
use crate::scale::thinned;
use skinny_romulus::{Member, Romulus, stream::Reader};
use std::io::ErrorKind::{self, InvalidData, UnexpectedEof};
use std::io::Write;

const SEGMENT: usize = 8;
const FRAME: usize = SEGMENT + 16;

/// The outcome must not depend on the pieces in which the stream arrives.
#[track_caller]
fn assert_refused(stream: &Stream, sealed: &[u8], number: usize, kind: ErrorKind, cause: &str) {
    for piece_len in [5, FRAME, usize::MAX] {
        let mut reader = stream.reader(Faulty::new(sealed, &[Ok(piece_len)]));
        let (given, error) = until_refused(&mut reader);
        assert_eq!(given, stream.plain[..number * SEGMENT]);
        assert_eq!(error.kind(), kind);
        assert_says(&error, &format!("segment {number} "));
        assert_says(&error, cause);
    }
}

#[test]
fn every_cut_is_refused() {
    for len in [0, 3 * SEGMENT - 1, 3 * SEGMENT] {
        let stream = Stream::new(SEGMENT, len);
        for cut in thinned(0..stream.sealed.len()) {
            let kind = if cut % FRAME < 16 {
                UnexpectedEof
            } else {
                InvalidData
            };
            assert_refused(
                &stream,
                &stream.sealed[..cut],
                cut / FRAME,
                kind,
                "truncated",
            );
        }
    }
}

#[test]
fn every_altered_byte_is_refused() {
    let stream = Stream::new(SEGMENT, 2 * SEGMENT + 3);
    for at in thinned(0..stream.sealed.len()) {
        let mut sealed = stream.sealed.clone();
        sealed[at] ^= 1;
        assert_refused(&stream, &sealed, at / FRAME, InvalidData, "altered");
    }
}

#[test]
fn damage_is_found_anywhere_in_a_batch() {
    for member in [Member::N, Member::M, Member::T] {
        let stream = Stream::under(Romulus::new(member, &KEY.into()), SEGMENT, 66 * SEGMENT);
        for number in thinned([0, 30, 63, 64, 65]) {
            let mut sealed = stream.sealed.clone();
            let cut = &sealed[..number * FRAME];
            assert_refused(
                &stream,
                cut,
                number,
                UnexpectedEof,
                "the stream is truncated",
            );
            sealed[number * FRAME] ^= 1;
            assert_refused(&stream, &sealed, number, InvalidData, "altered or moved");
        }
    }
}

#[test]
fn data_after_the_end_is_refused_with_the_last_segment() {
    for (len, cause) in [
        (SEGMENT, "data follows it"),
        (64 * SEGMENT, "data follows it"),
        (2 * SEGMENT + 1, "truncated or extended"),
    ] {
        let stream = Stream::new(SEGMENT, len);
        let (sealed, last) = (&stream.sealed[..], (len - 1) / SEGMENT);
        assert_refused(&stream, &[sealed, b"\n"].concat(), last, InvalidData, cause);
        assert_refused(&stream, &sealed.repeat(2), last, InvalidData, "");
    }
}

#[test]
fn moved_segments_are_refused() {
    let stream = Stream::new(SEGMENT, 4 * SEGMENT);
    let frames: Vec<_> = stream.sealed.chunks(FRAME).collect();
    for order in [&[0, 2, 1, 3][..], &[0, 0, 1, 2, 3], &[0, 3]] {
        let sealed: Vec<_> = order.iter().flat_map(|&i| frames[i]).copied().collect();
        assert_refused(&stream, &sealed, 1, InvalidData, "altered or moved");
    }
}

#[test]
fn a_dropped_writer_leaves_a_truncated_stream() {
    for (len, is_flushed, sent) in [
        (0, true, 0),
        (20, false, 0),
        (24, true, 2),
        (600, false, 64),
    ] {
        let (stream, mut sealed) = (Stream::new(SEGMENT, len), Vec::new());
        let mut writer = stream.writer(&mut sealed);
        writer.write_all(&stream.plain).unwrap();
        if is_flushed {
            writer.flush().unwrap();
        }
        drop(writer);
        assert_refused(&stream, &sealed, sent, UnexpectedEof, "truncated");
    }
}

#[test]
fn the_arguments_are_doubted_only_until_a_segment_opens() {
    let mut stream = Stream::new(SEGMENT, 20);
    let other = Romulus::new(Member::N, &[0; 16].into());
    for (cipher, prefix, ad, segment_len) in [
        (&other, &PREFIX, AD, SEGMENT),
        (&stream.cipher, &[0; 11], AD, SEGMENT),
        (&stream.cipher, &PREFIX, b"", SEGMENT),
        (&stream.cipher, &PREFIX, AD, 1000),
    ] {
        let mut reader = Reader::new(&stream.sealed[..], cipher, prefix, ad, segment_len).unwrap();
        let (given, error) = until_refused(&mut reader);
        assert_eq!(given, b"");
        assert_says(&error, "key, prefix, associated data or segment length");
    }
    stream.sealed[FRAME] ^= 1;
    let (_, error) = until_refused(&mut stream.reader(&stream.sealed[..]));
    assert!(!error.to_string().contains("key"), "{error}");
}
