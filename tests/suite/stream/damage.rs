//! What a reader gives out of a damaged stream, and what it says.

use super::{faulty::Faulty, oracle::*};
use crate::scale::thinned;
use skinny_romulus::{Member, Romulus, stream::Reader};
use std::io::ErrorKind::{InvalidData, UnexpectedEof};
use std::io::{Read, Write};

const SEGMENT: usize = 8;
const FRAME: usize = SEGMENT + 16;

/// The outcome must not depend on the pieces in which the stream arrives.
#[track_caller]
fn assert_refused(stream: &Stream, sealed: &[u8], number: usize, cause: &str) {
    for piece_len in [5, FRAME, usize::MAX] {
        let mut reader = stream.reader(Faulty::new(sealed, &[Ok(piece_len)]));
        let (given, error) = until_refused(&mut reader);
        assert_eq!(given, stream.plain[..number * SEGMENT]);
        assert_eq!(error.kind(), InvalidData);
        assert_says(&error, &format!("segment {number} "));
        assert_says(&error, cause);
    }
}

#[test]
fn every_cut_is_refused() {
    for len in [0, 3 * SEGMENT - 1, 3 * SEGMENT] {
        let stream = Stream::new(SEGMENT, len);
        for cut in thinned(0..stream.sealed.len()) {
            assert_refused(&stream, &stream.sealed[..cut], cut / FRAME, "truncated");
        }
    }
}

/// Such a loop takes `UnexpectedEof` for the end, so only a complete stream may give it.
#[test]
fn a_loop_over_records_notices_a_cut() {
    let stream = Stream::new(SEGMENT, 3 * SEGMENT);
    let last_error = |inner: &mut dyn Read| {
        let mut reader = stream.reader(inner);
        let mut records = std::iter::repeat_with(|| reader.read_exact(&mut [0; 4]));
        records.find_map(Result::err).unwrap().kind()
    };
    assert_eq!(last_error(&mut &stream.sealed[..]), UnexpectedEof);
    for cut in thinned(0..stream.sealed.len()) {
        assert_eq!(last_error(&mut &stream.sealed[..cut]), InvalidData);
        // So does TLS, when its connection is cut.
        let cut_off = Faulty::new(&[0][..], &[Err(UnexpectedEof)]);
        let inner = &mut stream.sealed[..cut].chain(cut_off);
        assert_eq!(last_error(inner), InvalidData);
    }
}

#[test]
fn every_altered_byte_is_refused() {
    let stream = Stream::new(SEGMENT, 2 * SEGMENT + 3);
    for at in thinned(0..stream.sealed.len()) {
        let mut sealed = stream.sealed.clone();
        sealed[at] ^= 1;
        assert_refused(&stream, &sealed, at / FRAME, "altered");
    }
}

#[test]
fn damage_is_found_anywhere_in_a_batch() {
    for member in [Member::N, Member::M, Member::T] {
        let stream = Stream::under(Romulus::new(member, &KEY.into()), SEGMENT, 130 * SEGMENT);
        for number in thinned([0, 30, 64, 127, 128, 129]) {
            let mut sealed = stream.sealed.clone();
            let cut = &sealed[..number * FRAME];
            assert_refused(&stream, cut, number, "the stream is truncated");
            sealed[number * FRAME] ^= 1;
            assert_refused(&stream, &sealed, number, "altered or moved");
        }
    }
}

#[test]
fn data_after_the_end_is_refused() {
    for len in [SEGMENT, 64 * SEGMENT, 128 * SEGMENT] {
        let stream = Stream::new(SEGMENT, len);
        for after in [&[0xff][..], &stream.sealed] {
            let extended = [&stream.sealed, after].concat();
            let (given, error) = until_refused(&mut stream.reader(&extended[..]));
            assert_eq!(given, stream.plain);
            assert_says(
                &error,
                &format!("segment {} is the last, but data", len / SEGMENT - 1),
            );
        }
    }
    // Only the stream's end shows where the tag of a short segment is.
    let stream = Stream::new(SEGMENT, 2 * SEGMENT + 1);
    let extended = [&stream.sealed[..], b"\n"].concat();
    assert_refused(&stream, &extended, 2, "truncated or extended");
}

#[test]
fn moved_segments_are_refused() {
    let stream = Stream::new(SEGMENT, 4 * SEGMENT);
    let frames: Vec<_> = stream.sealed.chunks(FRAME).collect();
    for order in [&[0, 2, 1, 3][..], &[0, 0, 1, 2, 3], &[0, 3]] {
        let sealed: Vec<_> = order.iter().flat_map(|&i| frames[i]).copied().collect();
        assert_refused(&stream, &sealed, 1, "altered or moved");
    }
}

#[test]
fn a_dropped_writer_leaves_a_truncated_stream() {
    for (len, is_flushed, sent) in [
        (0, true, 0),
        (20, false, 0),
        (24, true, 2),
        (1100, false, 128),
    ] {
        let (stream, mut sealed) = (Stream::new(SEGMENT, len), Vec::new());
        let mut writer = stream.writer(&mut sealed);
        writer.write_all(&stream.plain).unwrap();
        if is_flushed {
            writer.flush().unwrap();
        }
        drop(writer);
        assert_refused(&stream, &sealed, sent, "truncated");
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
        let mut reader =
            Reader::headerless(&stream.sealed[..], cipher, prefix, ad, segment_len).unwrap();
        let (given, error) = until_refused(&mut reader);
        assert_eq!(given, b"");
        assert_says(&error, "key, prefix, associated data or segment length");
    }
    stream.sealed[FRAME] ^= 1;
    let (_, error) = until_refused(&mut stream.reader(&stream.sealed[..]));
    assert!(!error.to_string().contains("key"), "{error}");
}
