//! A reader that seeks behaves like a `Cursor` on the plaintext, or else fails.

use super::device::{ALL, BLOCKS, Call, Device, patiently};
use super::model::{HEADER_LEN, LAST, block_len};
use super::*;
use crate::scale::scaled;
use skinny_romulus::stream::Reader;
use std::io::{BufRead, Cursor, ErrorKind, Read, Seek, SeekFrom};

pub(super) fn any_seek(roll: &mut impl FnMut(usize) -> usize, len: usize) -> SeekFrom {
    let (far, near) = (roll(len + 20) as i64, roll(41) as i64 - 20);
    match roll(12) {
        0..4 => SeekFrom::Start(far as u64),
        4 => SeekFrom::Start(u64::MAX - roll(2) as u64),
        5 => SeekFrom::Current(far - len as i64 / 2),
        6..9 => SeekFrom::Current(near),
        9 => SeekFrom::End(near),
        _ => SeekFrom::End(-far),
    }
}

/// Seeks and reads at random. Returns how many calls were refused, and how many bytes were read.
fn wander(device: Device, plaintext: &[u8], seed: u64) -> (usize, usize) {
    let mut reader = Reader::new(device, &KEY, AD).unwrap();
    let (mut cursor, mut roll) = (Cursor::new(plaintext), dice(seed));
    let (mut refusals, mut total) = (Vec::new(), 0);
    for _ in 0..scaled(40, 3) {
        let from = any_seek(&mut roll, plaintext.len());
        match patiently(|| reader.seek(from)) {
            Ok(position) => assert_eq!(position, cursor.seek(from).unwrap()),
            Err(error) if error.kind() == ErrorKind::InvalidInput => {
                assert!(cursor.seek(from).is_err())
            }
            Err(error) => refusals.push(cause(error)),
        }
        for _ in 0..roll(4) {
            let mut out = vec![0; [1, 7, 40, 400][roll(4)]];
            let outcome = match roll(3) {
                0 => {
                    patiently(|| reader.fill_buf()?.read(&mut out)).inspect(|&n| reader.consume(n))
                }
                _ => patiently(|| reader.read(&mut out)),
            };
            match outcome {
                Ok(0) => assert_eq!(cursor.fill_buf().unwrap(), [], "a false end"),
                Ok(count) => {
                    assert!(
                        cursor.fill_buf().unwrap().starts_with(&out[..count]),
                        "{from:?}"
                    );
                    cursor.consume(count);
                    total += count;
                }
                Err(error) => refusals.push(cause(error)),
            }
        }
        assert_eq!(reader.stream_position().unwrap(), cursor.position());
    }
    (refusals.len(), total)
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn seeks_match_a_cursor() {
    for (member, segment_len, len, flushes) in [
        (Member::N, 1, 0, vec![]),
        (Member::N, 1, 512, vec![]),
        (Member::M, 3, 1300, vec![]),
        (Member::T, 2, 300, vec![255]),
        (Member::N, 4, 600, every(1, 600)),
        (Member::N, 3, 2000, every(37, 2000)),
        (Member::N, 2, 1500, every(1, 200)),
    ] {
        let [plaintext, sealed] = sample(member, segment_len, len, &flushes);
        // The stream need not begin its file.
        let mut inside = Device::sound(&[&[0xff; 99], &sealed[..]].concat());
        inside.file.set_position(99);
        let halting = Device::halting(&sealed, ErrorKind::WouldBlock, 100);
        for (seed, device) in [(1, inside), (2, halting)] {
            assert_eq!(wander(device, &plaintext, seed).0, 0, "{len} bytes");
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn no_seek_in_a_damaged_stream_finds_a_wrong_byte_or_length() {
    let (mut roll, mut refusals, mut total) = (dice(1), 0, 0);
    for flushes in [vec![], every(11, 500)] {
        let [plaintext, sealed] = sample(Member::N, 1, 500, &flushes);
        let (runs, block) = (model(Member::N, 1).open(&sealed).runs, block_len(1));
        for seed in 0..15 {
            let (mut damaged, run) = (sealed.clone(), runs[roll(runs.len())].start);
            let line = HEADER_LEN + roll(2) * block;
            match seed % 5 {
                0 => {
                    damaged[[run, line][roll(2)] + [6, 7, 8, 11][roll(4)]] ^=
                        1 << [0, 4, 7][roll(3)]
                }
                1 => damaged.truncate(run),
                2 => damaged[line..line + 2 * block].rotate_left(block),
                3 => drop(damaged.drain(line..line + block)),
                _ => damaged.extend_from_within(line..line + block),
            }
            let found = wander(Device::sound(&damaged), &plaintext, seed);
            (refusals, total) = (refusals + found.0, total + found.1);
        }
    }
    assert!(
        refusals > 100 && total > 5000,
        "{refusals} refusals, {total} bytes"
    );
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_seek_gets_past_a_damaged_block() {
    let [plaintext, sealed] = sample(Member::N, 1, 400, &[]);
    // The offset, the mark of the last run, the length, and a segment.
    for (at, bit) in [(7, 0x80), (8, 0x80), (11, 0x01), (12, 0x01)] {
        let mut damaged = sealed.clone();
        damaged[HEADER_LEN + block_len(1) + at] ^= bit;
        let (mut reader, mut out) = (Reader::new(Cursor::new(damaged), &KEY, AD).unwrap(), [0; 9]);
        reader.seek(SeekFrom::Start(128)).unwrap();
        assert!(matches!(
            cause(reader.read(&mut out).unwrap_err()),
            Error::Altered { .. }
        ));
        reader.seek(SeekFrom::Start(300)).unwrap();
        reader
            .read_exact(&mut out)
            .unwrap_or_else(|error| panic!("byte {at}: {error}"));
        assert_eq!(out, plaintext[300..309]);
        assert_eq!(reader.seek(SeekFrom::End(0)).unwrap(), 400);
    }
}

#[test]
fn the_length_is_believed_only_once_the_last_run_has_opened() {
    let [_, sealed] = sample(Member::N, 4, 9, &[]);
    let length = |sealed: &[u8]| {
        let mut reader = Reader::new(Cursor::new(sealed), &KEY, AD).unwrap();
        reader.seek(SeekFrom::End(0)).map_err(cause)
    };
    assert_eq!(length(&sealed), Ok(9));
    assert_eq!(length(&sealed[..sealed.len() - 1]), Err(Error::Truncated));
    assert_eq!(length(&[&sealed[..], &[0]].concat()), Err(Error::Extended));
    let mut shortened = sealed[..122].to_vec();
    shortened[81] = 8;
    assert_eq!(length(&shortened), Err(Error::Altered { offset: 4 }));
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_run_at_the_top_of_the_offsets_overflows_nothing() {
    let [plaintext, sealed] = sample(Member::N, 1, 128, &[]);
    for (offset, length) in [(u64::MAX - 100, Some(u64::MAX)), (u64::MAX - 99, None)] {
        let run = model(Member::N, 1).run(offset, 100 | LAST, &plaintext[..100]);
        let sealed = [&sealed[..sealed.len() - 28], &run].concat();
        let mut reader = Reader::new(Cursor::new(sealed), &KEY, AD).unwrap();
        assert_eq!(reader.seek(SeekFrom::End(0)).ok(), length);
        reader.seek(SeekFrom::Start(offset)).unwrap();
        assert_eq!(reader.read(&mut [0; 200]).ok(), length.map(|_| 100));
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn the_end_is_found_on_a_source_that_blocks_once_after_each_seek() {
    let [_, sealed] = sample(Member::N, 1, 400, &every(30, 400));
    let mut has_sought = false;
    let device = Device::new(&sealed, move |call| {
        match (std::mem::replace(&mut has_sought, call == Call::Seek), call) {
            (true, Call::Read) => BLOCKS,
            _ => ALL,
        }
    });
    let mut reader = Reader::new(device, &KEY, AD).unwrap();
    assert_eq!(
        (0..10).find_map(|_| reader.seek(SeekFrom::End(0)).ok()),
        Some(400)
    );
}

#[test]
fn reading_goes_on_after_a_source_has_refused_to_seek() {
    let [plaintext, sealed] = sample(Member::N, 4, 9, &[4]);
    let mut pipe = Device::sound(&sealed);
    pipe.plan = Box::new(|call| {
        if call == Call::Seek {
            Err(ErrorKind::NotSeekable)
        } else {
            Ok(30)
        }
    });
    let (mut reader, mut given) = (Reader::new(pipe, &KEY, AD).unwrap(), vec![0]);
    reader.read_exact(&mut given).unwrap();
    for from in [SeekFrom::Start(8), SeekFrom::End(0)] {
        assert_eq!(
            reader.seek(from).unwrap_err().kind(),
            ErrorKind::NotSeekable
        );
    }
    reader.read_to_end(&mut given).unwrap();
    assert_eq!(given, plaintext);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_second_last_run_does_not_make_a_read_loop() {
    let model = model(Member::N, 1);
    let mut sealed = [model.header.clone(), model.run(0, 1 | LAST, b"a")].concat();
    sealed.resize(HEADER_LEN + block_len(1), 0);
    sealed.extend(model.run(100, 1 | LAST, b"b"));
    let mut calls = 0..100;
    let device = Device::new(&sealed, move |_| {
        Ok(calls.next().map(|_| 9999).expect("it loops"))
    });
    let (mut reader, mut given) = (Reader::new(device, &KEY, AD).unwrap(), Vec::new());
    assert_eq!(reader.seek(SeekFrom::End(0)).unwrap(), 101);
    reader.rewind().unwrap();
    let error = reader.read_to_end(&mut given).unwrap_err();
    assert_eq!((&given[..], cause(error)), (&b"a"[..], Error::Extended));
}
