//! Seeking in honest, damaged and failing streams.

use super::{faulty::Faulty, oracle::*};
use crate::{case::byte_stream, scale::scaled};
use std::io::ErrorKind::{InvalidData, InvalidInput, NotSeekable, TimedOut};
use std::io::SeekFrom::{Current, End, Start};
use std::io::{self, Cursor, Read, Seek, SeekFrom};

fn take(reader: &mut impl Read, len: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.take(len).read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn seeks_and_reads_match_a_cursor_wherever_the_stream_starts() {
    for (len, origin) in [(0, 0), (7, 3), (30, 0), (695, 41), (700, 26)] {
        let stream = Stream::new(10, len);
        let mut inner = Cursor::new([&vec![0; origin][..], &stream.sealed].concat());
        inner.set_position(origin as u64);
        let (mut reader, mut model) = (stream.reader(inner), Cursor::new(&stream.plain));
        let mut random = byte_stream(len as u64).map(i64::from);
        let mut below = |limit| (random.next().unwrap() << 8 | random.next().unwrap()) % limit;
        for _ in 0..scaled(150, 4) {
            let wanted = below(35) as u64;
            assert_eq!(take(&mut reader, wanted), take(&mut model, wanted));
            let from = match below(3) {
                0 => Start(below(len as i64 + 30) as u64),
                1 => Current(below(60) - 30),
                _ => End(15 - below(60)),
            };
            let [ours, expected] =
                [reader.seek(from), model.seek(from)].map(|result| result.map_err(|e| e.kind()));
            assert_eq!(ours, expected, "{from:?} in {len}");
            assert_eq!(reader.stream_position().unwrap(), model.position());
        }
        assert_eq!(reader.seek(Start(u64::MAX)).unwrap(), u64::MAX);
        assert_eq!(take(&mut reader, 1), b"");
        assert_eq!(reader.seek(Current(1)).unwrap_err().kind(), InvalidInput);
    }
}

#[test]
fn a_seek_opens_only_what_is_needed_and_reading_on_speeds_up() {
    let stream = Stream::new(10, 2000);
    let mut reader = stream.reader(Faulty::new(Cursor::new(&stream.sealed), &[Ok(usize::MAX)]));
    for (from, range, frames) in [
        (Start(1003), 1003..1010, 1),
        (Current(-9), 1001..1002, 0),
        (Start(508), 508..521, 3),
        (End(-1), 1999..2000, 1),
        (Start(100), 100..101, 1),
        (Start(110), 110..111, 4),
        (Start(150), 150..151, 16),
        (Start(310), 310..311, 64),
    ] {
        reader.seek(from).unwrap();
        let mut out = vec![0; range.len()];
        reader.read_exact(&mut out).unwrap();
        assert_eq!(out, stream.plain[range]);
        assert_eq!(reader.get_ref().bytes_read.take(), 26 * frames, "{from:?}");
    }
}

#[test]
fn no_end_is_believed_until_it_is_authentic() {
    let stream = Stream::new(10, 50);
    let (sealed, mut altered) = (&stream.sealed, stream.sealed.clone());
    altered[4 * 26] ^= 1;
    for (damaged, cause) in [
        (&sealed[..3 * 26], "segment 3 is missing"),
        (&sealed[..3 * 26 + 9], "segment 3 is missing"),
        (&sealed[..3 * 26 + 20], "segment 3 is not authentic"),
        (&[sealed, &b"\n"[..]].concat(), "segment 4 is the last"),
        (&altered, "segment 4 is not authentic"),
    ] {
        let mut reader = stream.reader(Cursor::new(damaged));
        assert_eq!(take(&mut reader, 5), stream.plain[..5]);
        assert_says(&reader.seek(End(-45)).unwrap_err(), cause);
        assert_eq!(take(&mut reader, 20), stream.plain[5..25]);
        for offset in [40, 50, 1000, u64::MAX] {
            reader.seek(Start(offset)).unwrap();
            let (given, error) = until_refused(&mut reader);
            let is_whole = cause.contains("is the last");
            assert_eq!(given.len(), if is_whole && offset == 40 { 10 } else { 0 });
            assert_says(&error, cause);
        }
    }
    let error = stream.reader(Cursor::new([])).seek(End(0)).unwrap_err();
    assert_eq!(error.kind(), InvalidData);
}

#[test]
fn a_seek_leaves_a_bad_segment_behind() {
    let mut stream = Stream::new(10, 45);
    stream.sealed[2 * 26] ^= 1;
    let mut reader = stream.reader(Cursor::new(&stream.sealed));
    for start in [0, 15, 20, 29] {
        reader.seek(Start(start as u64)).unwrap();
        let (given, error) = until_refused(&mut reader);
        assert_eq!(given, stream.plain[start.min(20)..20]);
        assert_says(&error, "segment 2 ");
        reader.seek(Start(30)).unwrap();
        assert_eq!(take(&mut reader, 100), stream.plain[30..]);
    }
}

#[test]
fn a_seek_after_a_refusal_reads_again_only_from_the_bad_segment_on() {
    let mut stream = Stream::new(10, 25);
    stream.sealed[26] ^= 1;
    let mut reader = stream.reader(Faulty::new(Cursor::new(&stream.sealed), &[Ok(usize::MAX)]));
    // A short read has the segments opened in the reader's own buffer.
    take(&mut reader, 1);
    until_refused(&mut reader);
    for offset in [4, 10] {
        reader.get_ref().bytes_read.take();
        reader.seek(Start(offset as u64)).unwrap();
        assert_eq!(until_refused(&mut reader).0, stream.plain[offset..10]);
        assert_eq!(reader.get_ref().bytes_read.take(), 26 + 21);
    }
}

/// The reader finds that byte by a read of its own, and must count it to find the stream's start.
#[test]
fn a_seek_goes_back_from_a_byte_after_the_last_segment() {
    let stream = Stream::new(10, 30);
    let extended = [&stream.sealed[..], b"\n"].concat();
    let mut reader = stream.reader(Faulty::new(Cursor::new(extended), &[Ok(26)]));
    assert_says(&until_refused(&mut reader).1, "segment 2 is the last");
    reader.rewind().unwrap();
    assert_eq!(take(&mut reader, 20), stream.plain[..20]);
}

#[test]
fn a_failed_seek_keeps_the_position_and_can_be_repeated() {
    let stream = Stream::new(10, 100);
    // The calls are a read, then finding the origin and the end, and then reaching the last segment.
    for (failing, is_repeated) in (1..5).flat_map(|call| [(call, false), (call, true)]) {
        let mut script = [Ok(26); 60];
        script[failing] = Err(TimedOut);
        let mut reader = stream.reader(Faulty::new(Cursor::new(&stream.sealed), &script));
        assert_eq!(take(&mut reader, 5), stream.plain[..5]);
        assert_eq!(reader.seek(End(-30)).unwrap_err().kind(), TimedOut);
        let position = if is_repeated {
            reader.seek(End(-30)).unwrap()
        } else {
            5
        };
        assert_eq!(take(&mut reader, 100), stream.plain[position as usize..]);
    }
}

#[test]
fn the_length_is_authenticated_only_once() {
    let stream = Stream::new(10, 95);
    let mut reader = stream.reader(Faulty::new(Cursor::new(&stream.sealed), &[Ok(usize::MAX)]));
    for bytes_read in [21, 0] {
        assert_eq!(reader.seek(End(0)).unwrap(), 95);
        assert_eq!(reader.get_ref().bytes_read.take(), bytes_read);
    }
}

#[test]
fn a_pipe_is_read_on_after_it_refuses_to_seek() {
    let stream = Stream::new(10, 25);
    let script = [&[Err(NotSeekable); 2][..], &[Ok(999); 9]].concat();
    let mut reader = stream.reader(Faulty::new(Cursor::new(&stream.sealed), &script));
    for from in [End(0), Start(20)] {
        assert_eq!(reader.seek(from).unwrap_err().kind(), NotSeekable);
    }
    assert_eq!(take(&mut reader, 100), stream.plain);
}

/// The end of a file that is too long to store. Nothing before it may be touched.
struct FarEnd {
    start: u64,
    bytes: Cursor<Vec<u8>>,
}

impl Read for FarEnd {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(out)
    }
}

impl Seek for FarEnd {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        match from {
            // The reader asks this once, before it has moved.
            Current(_) => Ok(0),
            Start(offset) => Ok(self.start + self.bytes.seek(Start(offset - self.start))?),
            End(_) => Ok(self.start + self.bytes.seek(from)?),
        }
    }
}

#[test]
fn the_counter_does_not_wrap() {
    let (stream, first) = (Stream::new(2, 0), u32::MAX - 1);
    let reader_of = |frames: &[(u32, bool)]| {
        let frames = (frames.iter()).flat_map(|&(number, last)| stream.frame(number, last, b"ab"));
        let (start, bytes) = (18 * u64::from(first), Cursor::new(frames.collect()));
        let mut reader = stream.reader(FarEnd { start, bytes });
        reader.seek(Start(2 * u64::from(first))).unwrap();
        reader
    };
    let mut longest = reader_of(&[(first, false), (u32::MAX, true)]);
    assert_eq!(take(&mut longest, 9), b"abab");
    assert_eq!(longest.seek(End(0)).unwrap(), 1 << 33);

    let mut wrapped = reader_of(&[(first, false), (u32::MAX, false), (0, true)]);
    let (given, error) = until_refused(&mut wrapped);
    assert_eq!(given, b"ab");
    assert_says(&error, "too long");
    assert_says(&wrapped.seek(End(0)).unwrap_err(), "too long");
}
