//! Short reads and writes, and errors of the inner stream.

use super::{faulty::Faulty, oracle::*};
use crate::scale::thinned;
use std::io::ErrorKind::{self, Interrupted, StorageFull, TimedOut, WouldBlock, WriteZero};
use std::io::{self, Read, Write};

const AWKWARD: [Result<usize, ErrorKind>; 7] = [
    Err(WouldBlock),
    Ok(1),
    Err(Interrupted),
    Ok(26),
    Err(TimedOut),
    Ok(300),
    Ok(7),
];

/// `Interrupted` is not among the errors that may reach the caller.
fn retried<T>(mut call: impl FnMut() -> io::Result<T>) -> T {
    loop {
        match call() {
            Ok(value) => return value,
            Err(error) => assert!(matches!(error.kind(), WouldBlock | TimedOut), "{error}"),
        }
    }
}

/// Every rotation, so that each kind of step meets the end of the stream.
fn awkward_cases() -> impl Iterator<Item = (Stream, [Result<usize, ErrorKind>; 7])> {
    let cases = [0, 30, 1281, 2605].map(|len| (0..7).map(move |turns| (len, turns)));
    thinned(cases.into_iter().flatten()).map(|(len, turns)| {
        let mut script = AWKWARD;
        script.rotate_left(turns);
        (Stream::new(10, len), script)
    })
}

#[test]
fn a_writer_loses_nothing_to_passing_errors() {
    for (stream, script) in awkward_cases() {
        let (mut writer, mut rest) = (
            stream.writer(Faulty::new(vec![], &script)),
            &stream.plain[..],
        );
        while !rest.is_empty() {
            rest = &rest[retried(|| writer.write(&rest[..rest.len().min(1400)]))..];
            // It is not retried, so the next call may find a batch half sent.
            let _ = writer.flush();
        }
        retried(|| writer.try_finish());
        assert_eq!(writer.get_ref().inner, stream.sealed);
    }
}

#[test]
fn a_reader_loses_nothing_to_passing_errors() {
    for (stream, script) in awkward_cases() {
        let mut reader = stream.reader(Faulty::new(&stream.sealed[..], &script));
        let (mut opened, mut piece) = (Vec::new(), [0; 23]);
        while let count @ 1.. = retried(|| reader.read(&mut piece)) {
            opened.extend_from_slice(&piece[..count]);
        }
        assert_eq!(opened, stream.plain);
    }
}

#[test]
fn a_refused_write_takes_nothing_and_leaves_no_empty_last_segment() {
    let stream = Stream::new(10, 1281);
    let mut writer = stream.writer(Faulty::new(
        vec![],
        &[Ok(30), Err(WouldBlock), Ok(9999), Ok(9999), Ok(0)],
    ));
    assert_eq!(writer.write(&stream.plain).unwrap(), 1281);
    assert_eq!(writer.write(b"other data").unwrap_err().kind(), WouldBlock);
    assert_eq!(writer.finish().unwrap().inner, stream.sealed);
}

#[test]
fn a_failed_writer_stays_failed_and_writes_no_more() {
    let stream = Stream::new(10, 2000);
    for (failure, kind) in [(Err(StorageFull), StorageFull), (Ok(0), WriteZero)] {
        let mut sealed = Vec::new();
        let mut writer = stream.writer(Faulty::new(&mut sealed, &[Ok(30), failure]));
        assert_eq!(writer.write_all(&stream.plain).unwrap_err().kind(), kind);
        for error in [
            writer.write(b"other data").unwrap_err(),
            writer.flush().unwrap_err(),
            writer.finish().map(drop).unwrap_err(),
        ] {
            assert_eq!(error.kind(), kind);
            assert_says(&error, "already failed");
        }
        assert_eq!(sealed, stream.sealed[..30]);
    }
}

#[test]
fn finishing_reports_a_failed_flush() {
    let stream = Stream::new(10, 0);
    let writer = stream.writer(Faulty::new(io::sink(), &[Ok(16), Err(StorageFull)]));
    assert_eq!(writer.finish().map(drop).unwrap_err().kind(), StorageFull);
}

/// Here a read that would have blocked is an error instead.
#[test]
fn a_reader_never_waits_while_it_has_a_segment() {
    let stream = Stream::new(10, 100);
    for (arrived, segments) in [(26, 1), (51, 1), (78, 3)] {
        let script = [Ok(arrived), Err(WouldBlock)];
        let mut reader = stream.reader(Faulty::new(&stream.sealed[..], &script));
        let mut out = [0; 100];
        let count = reader.read(&mut out).unwrap();
        assert_eq!(out[..count], stream.plain[..10 * segments]);
        assert_eq!(reader.read(&mut out).unwrap_err().kind(), WouldBlock);
    }
}

/// The bytes would be the same one segment at a time, so only this notices a loss of speed.
#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_reader_soon_takes_full_batches() {
    let stream = Stream::new(200, 200 * 300);
    let mut reader = stream.reader(Faulty::new(&stream.sealed[..], &[Ok(usize::MAX)]));
    let mut passes = std::iter::from_fn(|| {
        reader.read_exact(&mut [0; 200]).ok()?;
        Some(reader.get_ref().bytes_read.take() / 216)
    });
    let segments_before = passes.position(|frames| frames >= 127).unwrap();
    assert!(segments_before <= 12, "{segments_before}");
}
