//! Honest streams have the bytes of `aead-stream`, however they are written and read.

use super::oracle::*;
use crate::scale::thinned;
use skinny_romulus::stream::{Reader, Writer};
use skinny_romulus::{Backend, Member, Romulus, RomulusN, aead::KeyInit, batch::Cipher};
use std::io::{self, BufRead, ErrorKind, Read, Write};

#[track_caller]
fn assert_round_trip(stream: &Stream) {
    let context = format!("{} in {}", stream.plain.len(), stream.segment_len);
    let mut writer = stream.writer(Vec::new());
    writer.write_all(&stream.plain).unwrap();
    assert!(writer.finish().unwrap() == stream.sealed, "{context}");
    let (mut reader, mut opened) = (stream.reader(&stream.sealed[..]), Vec::new());
    reader.read_to_end(&mut opened).unwrap();
    assert!(opened == stream.plain, "{context}");
    assert_eq!(reader.read(&mut [0]).unwrap(), 0, "{context}");
}

#[test]
fn every_member_matches_on_every_backend() {
    for backend in Backend::available() {
        for member in [Member::N, Member::M, Member::T] {
            let cipher = Romulus::with_backend(member, &KEY.into(), backend);
            for (segment_len, len) in
                thinned([(33, 0), (33, 33), (33, 70 * 33 + 5), (80, 131 * 80)])
            {
                assert_round_trip(&Stream::under(cipher.clone(), segment_len, len));
            }
        }
    }
}

#[test]
fn lengths_around_segments_and_batches_match() {
    for segment_len in thinned([1, 16, 130]) {
        for segments in thinned([1, 2, 4, 63, 64, 65, 68, 128, 129]) {
            let len = segments * segment_len;
            (len - 1..=len + 1).for_each(|len| assert_round_trip(&Stream::new(segment_len, len)));
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn segments_larger_than_the_first_buffers_match() {
    assert_round_trip(&Stream::new(20_000, 45_000));
    assert_round_trip(&Stream::new(16 << 20, 5000));
}

#[test]
fn flushing_sends_all_but_the_last_segment_and_changes_no_byte() {
    let stream = Stream::new(10, 700);
    for piece_len in thinned([1, 7, 10, 20, 641]) {
        let (mut writer, mut written) = (stream.writer(Vec::new()), 0);
        writer.flush().unwrap();
        for piece in stream.plain.chunks(piece_len) {
            writer.write_all(piece).unwrap();
            assert_eq!(writer.write(b"").unwrap(), 0);
            writer.flush().unwrap();
            written += piece.len();
            assert_eq!(writer.get_ref().len(), (written - 1) / 10 * 26);
        }
        assert_eq!(writer.finish().unwrap(), stream.sealed);
    }
}

#[test]
fn a_finished_writer_takes_no_more_and_ends_once() {
    let stream = Stream::new(10, 20);
    let mut writer = stream.writer(Vec::new());
    writer.write_all(&stream.plain).unwrap();
    writer.try_finish().unwrap();
    assert_says(&writer.write(b"x").unwrap_err(), "already finished");
    writer.flush().unwrap();
    assert_eq!(writer.finish().unwrap(), stream.sealed);
}

#[test]
fn buffered_reading_stays_inside_a_segment() {
    let stream = Stream::new(10, 25);
    let mut reader = stream.reader(&stream.sealed[..]);
    reader.consume(5);
    for (range, consumed) in [(0..10, 3), (3..10, usize::MAX), (10..20, 10), (20..25, 9)] {
        assert_eq!(reader.fill_buf().unwrap(), &stream.plain[range]);
        reader.consume(consumed);
    }
    assert_eq!(reader.fill_buf().unwrap(), b"");
}

/// Our writer makes none, but `aead-stream` lets its caller.
#[test]
fn an_empty_last_segment_after_full_ones_is_read() {
    let stream = Stream::new(3, 0);
    let sealed = [stream.frame(0, false, b"abc"), stream.frame(1, true, b"")].concat();
    assert_eq!(
        io::read_to_string(stream.reader(&sealed[..])).unwrap(),
        "abc"
    );
}

#[test]
fn a_cipher_may_be_owned_or_a_trait_object() {
    let (stream, cipher) = (Stream::new(10, 25), RomulusN::new(&KEY.into()));
    let mut writer = Writer::headerless(Vec::new(), cipher.clone(), &PREFIX, AD, 10).unwrap();
    writer.write_all(&stream.plain).unwrap();
    let (sealed, mut opened) = (writer.finish().unwrap(), Vec::new());
    let mut reader =
        Reader::headerless(&sealed[..], &cipher as &dyn Cipher, &PREFIX, AD, 10).unwrap();
    reader.read_to_end(&mut opened).unwrap();
    assert_eq!((sealed, opened), (stream.sealed, stream.plain));
}

#[test]
fn a_cipher_may_be_boxed_or_shared_and_the_inner_reader_comes_back() {
    let (stream, cipher) = (Stream::new(10, 25), RomulusN::new(&KEY.into()));
    let boxed: Box<dyn Cipher> = Box::new(cipher.clone());
    let mut writer = Writer::headerless(Vec::new(), boxed, &PREFIX, AD, 10).unwrap();
    writer.write_all(&stream.plain).unwrap();
    let (sealed, mut opened) = (io::Cursor::new(writer.finish().unwrap()), Vec::new());
    let mut reader =
        Reader::headerless(sealed, std::sync::Arc::new(cipher), &PREFIX, AD, 10).unwrap();
    reader.read_to_end(&mut opened).unwrap();
    assert_eq!(opened, stream.plain);
    assert_eq!(reader.into_inner().into_inner(), stream.sealed);
}

#[test]
fn an_impossible_segment_length_is_refused() {
    let cipher = RomulusN::new(&KEY.into());
    for len in [0, (16 << 20) + 1, usize::MAX] {
        for error in [
            Writer::headerless(io::sink(), &cipher, &PREFIX, AD, len).unwrap_err(),
            Reader::headerless(io::empty(), &cipher, &PREFIX, AD, len).unwrap_err(),
        ] {
            assert_eq!(error.kind(), ErrorKind::InvalidInput);
            assert_says(&error, &format!("1 byte to 16 MiB, not {len}"));
        }
    }
}

#[test]
fn debug_shows_no_secret() {
    let stream = Stream::new(10, 25);
    let (mut writer, mut reader) = (stream.writer(Vec::new()), stream.reader(&stream.sealed[..]));
    writer.write_all(&stream.plain).unwrap();
    reader.read_exact(&mut [0; 4]).unwrap();
    assert_eq!(
        format!("{writer:?} {reader:?}"),
        "Writer { .. } Reader { .. }"
    );
}
