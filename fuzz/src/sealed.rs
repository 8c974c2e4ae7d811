//! The readers of sealed streams, against the suite's model of the format.
//!
//! Random bytes would never pass the key check, so each stream is made under the right key and then
//! damaged. Some have runs that authenticate, though their heads are false.

use crate::model::{self, HEADER_LEN, LAST, Model, Opened};
use crate::stream::{Uneven, damage, patiently, room};
use crate::{fault, input::Input};
use skinny_romulus::stream::{self, Error, Opener, Options, Reader, Sealer};
use skinny_romulus::{Key, Member, Romulus};
use std::io::{ErrorKind, Read, Seek, SeekFrom};

const KEY: Key = skinny_romulus::aead::array::Array([7; 16]);
const AD: &[u8] = b"only a test";
const SALT: [u8; 24] = [9; 24];

/// Every run holds these bytes for the offsets that it claims, so one at a wrong place shows.
fn text(offset: u64, len: usize) -> Vec<u8> {
    let byte = |i| offset.wrapping_add(i).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
    (0..len as u64).map(|i| byte(i) as u8).collect()
}

pub fn check(input: &mut Input<'_>) {
    let member = input.pick(&[Member::N, Member::N, Member::M, Member::T]);
    let segment_len = 1 + input.length(3, 70);
    let model = Model::new(&KEY, AD, member, segment_len, &SALT);
    let (mut sealed, ends) = match input.one_in(2) {
        false => honest(input, &model, member),
        true => dishonest(input, &model),
    };
    for _ in 0..input.below(3) {
        match input.below(3) {
            0 => damage(input, &mut sealed, segment_len + 16),
            _ => damage_runs(input, &model, &mut sealed),
        }
    }
    let expected = model::open(&KEY, AD, &sealed);
    check_slice(&sealed, &expected);
    check_opener(input, &sealed, &expected, segment_len);
    check_reader(input, &sealed, &expected);
    check_seeks(input, &sealed, &expected, &ends);
}

/// Returns a stream from `Sealer`, and the length of its plaintext.
fn honest(input: &mut Input<'_>, model: &Model, member: Member) -> (Vec<u8>, Vec<u64>) {
    let options = Options::new().member(member).segment_len(model.segment_len);
    let mut sealer = Sealer::with_options(&KEY, AD, &SALT, options);
    let (mut sealed, mut flushes, mut offset) = (Vec::new(), Vec::new(), 0);
    for left in (0..=input.length(4, 100)).rev() {
        let piece = text(
            offset as u64,
            input.length(12, 300) * model.segment_len + input.below(3),
        );
        let mut out = piece.clone();
        out.resize(sealer.sealed_len(piece.len()), 0xff);
        let len = match (left, input.one_in(2)) {
            (0, _) => sealer.finish(&piece, &mut out),
            (_, false) => sealer.seal(&piece, &mut out),
            (_, true) => sealer.seal_in_place(&mut out, piece.len()),
        };
        sealed.extend(&out[..len.unwrap()]);
        offset += piece.len();
        flushes.extend((left > 0).then_some(offset));
    }
    assert!(
        sealed == model.seal(&text(0, offset), &flushes),
        "sealed: sealer"
    );
    (sealed, vec![offset as u64])
}

/// Returns what a faulty writer that has the key might send, and the end of each run marked as last.
fn dishonest(input: &mut Input<'_>, model: &Model) -> (Vec<u8>, Vec<u64>) {
    let (mut sealed, mut ends, mut offset) = (model.header.clone(), Vec::new(), 0u64);
    for left in (0..=input.below(7)).rev() {
        if !input.one_in(16) {
            sealed.resize(sealed.len() + model.zeros(sealed.len()), 0);
        }
        let (capacity, little) = (model.capacity(sealed.len()), input.below(6));
        let len = input.pick(&[capacity, capacity, capacity.saturating_sub(little), little]);
        let len = len + usize::from(input.one_in(16));
        if input.one_in(4) {
            let near = input.below(2 * len + 2) as u64;
            let top = (u64::MAX - len as u64).wrapping_add(little as u64 / 4);
            let around = [offset.wrapping_add(near), offset.wrapping_sub(near)];
            offset = input.pick(&[around[0], around[1], near, top, !near, (1 << 32) - near]);
        }
        let claimed = match input.one_in(16) {
            true => input.pick(&[0, little as u32, len as u32 + 1, LAST - 1]),
            false => len as u32,
        };
        let mark = if (left == 0) != input.one_in(16) {
            LAST
        } else {
            0
        };
        sealed.extend(model.run(offset, claimed | mark, &text(offset, len)));
        offset = offset.wrapping_add(claimed.into());
        ends.extend((mark == LAST).then_some(offset));
    }
    (sealed, ends)
}

/// Aims at heads and whole runs, which damage at random would seldom hit.
fn damage_runs(input: &mut Input<'_>, model: &Model, sealed: &mut Vec<u8>) {
    let mut starts: Vec<_> = (model.open(sealed).runs.iter().map(|run| run.start)).collect();
    starts.extend((HEADER_LEN..sealed.len()).step_by(model::block_len(model.segment_len)));
    starts.push(sealed.len());
    let (one, other) = (input.pick(&starts), input.pick(&starts));
    let head = one..sealed.len().min(one + model::HEAD_LEN);
    match input.below(4) {
        0 => input.flip_a_bit(&mut sealed[head]),
        1 => sealed.truncate(one + input.below(30)),
        2 => *sealed = [&sealed[..one], &sealed[other..]].concat(),
        _ => sealed.extend_from_within(one.min(other)..one.max(other)),
    }
}

fn check_slice(sealed: &[u8], expected: &Opened) {
    let mut out = vec![0; sealed.len()];
    let len = stream::open_into(&KEY, AD, sealed, &mut out).ok();
    let whole = expected.is_whole.then_some(&expected.plaintext[..]);
    assert_eq!(len.map(|len| &out[..len]), whole, "sealed: open_into");
    let rest = &out[len.unwrap_or(0)..];
    assert!(rest.iter().all(|&byte| byte == 0), "sealed: bytes are left");
}

fn check_opener(input: &mut Input<'_>, sealed: &[u8], expected: &Opened, segment_len: usize) {
    let frames = input.pick(&[1, 2, 5, 64, 128, 200]);
    let buffer = vec![0; frames * (segment_len + 16) + input.below(17)];
    let (mut opener, mut given) = (Opener::<Romulus, _>::new(&KEY, AD, buffer), Vec::new());
    for mut packet in sealed.chunks(room(input, sealed.len())) {
        while let (false, Ok(bytes)) = (packet.is_empty(), opener.open(&mut packet)) {
            given.extend_from_slice(bytes);
        }
    }
    let outcome = match opener.finish() {
        // Takes a cut for the end.
        Err(Error::Truncated) if fault::is_on("sealed") => Ok(()),
        outcome => outcome,
    };
    assert_eq!(outcome.is_ok(), expected.is_whole, "sealed: {outcome:?}");
    // At a cut, it may still be waiting to fill its buffer.
    let may_lack = outcome == Err(Error::Truncated) && frames > 1;
    let is_right =
        given == expected.plaintext || may_lack && expected.plaintext.starts_with(&given);
    assert!(is_right, "sealed: opener");
}

/// From the start, or after one seek into the good part, it gives exactly what the model does.
fn check_reader(input: &mut Input<'_>, sealed: &[u8], expected: &Opened) {
    let len = expected.plaintext.len();
    let start = input.below(2) * input.below(len.max(1));
    let mut reader = Reader::new(Uneven::new(input, sealed), &KEY, AD).unwrap();
    patiently(|| reader.seek(SeekFrom::Start(start as u64))).unwrap();
    let (mut given, mut out) = (Vec::new(), vec![0; room(input, len)]);
    let outcome = loop {
        match patiently(|| reader.read(&mut out)) {
            Ok(count @ 1..) => {
                given.extend_from_slice(&out[..count]);
                out[..count].fill(0);
            }
            outcome => break outcome,
        }
    };
    assert!(given == expected.plaintext[start..], "sealed: from {start}");
    assert_eq!(outcome.is_ok(), expected.is_whole, "sealed: {outcome:?}");
    assert!(out.iter().all(|&byte| byte == 0), "sealed: bytes are left");
}

/// Only a damaged stream may fail, and none may give a byte or an end that was not sealed there.
fn check_seeks(input: &mut Input<'_>, sealed: &[u8], expected: &Opened, ends: &[u64]) {
    let mut reader = Reader::new(Uneven::new(input, sealed), &KEY, AD).unwrap();
    let is_excused = |kind| kind == ErrorKind::InvalidData && !expected.is_whole;
    let mut position = 0u64;
    for _ in 0..input.below(8) {
        let distance = input.length(300, 20_000) as i64;
        let from = input.pick(&[
            SeekFrom::Start(distance as u64),
            SeekFrom::Start(!distance as u64),
            SeekFrom::Current(distance),
            SeekFrom::Current(-distance),
            SeekFrom::End(-distance),
            SeekFrom::End(0),
        ]);
        let targets: Vec<_> = match from {
            SeekFrom::Start(offset) => vec![Some(offset)],
            SeekFrom::Current(step) => vec![position.checked_add_signed(step)],
            SeekFrom::End(step) => ends
                .iter()
                .map(|end| end.checked_add_signed(step))
                .collect(),
        };
        match patiently(|| reader.seek(from)).map_err(|error| error.kind()) {
            Ok(found) if targets.contains(&Some(found)) => position = found,
            Err(ErrorKind::InvalidInput) if targets.contains(&None) => {}
            Err(kind) if is_excused(kind) => {}
            outcome => panic!("sealed_seek: {from:?} gave {outcome:?}"),
        }
        if fault::is_on("sealed_seek") {
            // Lands one byte off.
            position = position.saturating_sub(1);
        }
        let mut out = vec![0; room(input, sealed.len())];
        for _ in 0..input.below(4) {
            let count = match patiently(|| reader.read(&mut out)) {
                Ok(count) => count,
                Err(error) if is_excused(error.kind()) => break,
                Err(error) => panic!("sealed_seek: at {position}: {error}"),
            };
            let is_end = count > 0 || ends.iter().any(|&end| end <= position);
            assert!(is_end, "sealed_seek: a false end at {position}");
            assert!(
                out[..count] == text(position, count),
                "sealed_seek: at {position}"
            );
            position += count as u64;
        }
    }
}
