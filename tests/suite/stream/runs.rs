//! The kernel for runs, on every backend, against one message at a time.

use super::oracle::{KEY, PREFIX};
use crate::{case::random_bytes, scale::thinned};
use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use skinny_romulus::stream::{Reader, Writer};
use skinny_romulus::{Backend, Member, Romulus, aead::Payload};
use std::io::{Read, Write};

fn ciphers() -> impl Iterator<Item = Romulus> {
    Backend::available().flat_map(|backend| {
        [Member::N, Member::M].map(|member| Romulus::with_backend(member, &KEY.into(), backend))
    })
}

fn one_at_a_time(member: Member, aad: &[u8], segment_len: usize, plain: &[u8]) -> Vec<u8> {
    let oracle = StreamBE32::from_aead(Romulus::new(member, &KEY.into()), &PREFIX.into());
    let (segments, count) = (
        plain.chunks(segment_len),
        plain.len().div_ceil(segment_len) as u32,
    );
    let seal = |(number, msg)| oracle.encrypt(number, number + 1 == count, Payload { msg, aad });
    (0..)
        .zip(segments)
        .flat_map(|segment| seal(segment).unwrap())
        .collect()
}

/// One call takes the caller's slices directly, and small ones work in the stream's buffer.
#[track_caller]
fn assert_matches(cipher: &Romulus, ad_len: usize, segment_len: usize, count: usize) {
    let (ad, plain) = (
        random_bytes(1, ad_len),
        random_bytes(2, count * segment_len),
    );
    let expected = one_at_a_time(cipher.member(), &ad, segment_len, &plain);
    for piece_len in [usize::MAX, segment_len + 1] {
        let context = format!("{count} of {ad_len} + {segment_len}, in pieces of {piece_len}");
        let mut writer = Writer::headerless(Vec::new(), cipher, &PREFIX, &ad, segment_len).unwrap();
        plain
            .chunks(piece_len)
            .for_each(|piece| writer.write_all(piece).unwrap());
        assert!(writer.finish().unwrap() == expected, "{context}");
        let mut reader =
            Reader::headerless(&expected[..], cipher, &PREFIX, &ad, segment_len).unwrap();
        let mut opened = vec![0; plain.len()];
        opened
            .chunks_mut(piece_len)
            .for_each(|piece| reader.read_exact(piece).unwrap());
        assert!(opened == plain, "{context}");
    }
}

/// Around the pieces and the lines, and with either parity of the pieces of associated data.
#[test]
fn every_shape_of_segment_matches() {
    let shapes = [
        (0, 1),
        (17, 15),
        (32, 16),
        (16, 17),
        (49, 63),
        (0, 64),
        (20, 64),
        (1, 81),
        (33, 144),
    ];
    for cipher in ciphers() {
        for (ad_len, segment_len) in thinned(shapes) {
            assert_matches(&cipher, ad_len, segment_len, 62);
        }
    }
}

/// These pass each number at which another kernel takes over.
#[test]
fn every_count_of_segments_matches() {
    for cipher in ciphers() {
        for count in thinned([
            2, 3, 5, 8, 9, 17, 21, 32, 33, 40, 64, 65, 100, 128, 129, 257,
        ]) {
            assert_matches(&cipher, 3, 5, count);
        }
    }
}

#[test]
fn a_callers_buffer_keeps_nothing_from_a_forgery_on() {
    const SEGMENT_LEN: usize = 20;
    let plain = vec![7; 60 * SEGMENT_LEN];
    for cipher in ciphers() {
        let sealed = one_at_a_time(cipher.member(), b"", SEGMENT_LEN, &plain);
        for forged in thinned([0, 7, 33, 58]) {
            let (mut sealed, mut out) = (sealed.clone(), vec![0; 2 * plain.len()]);
            sealed[forged * (SEGMENT_LEN + 16)] ^= 1;
            let mut reader =
                Reader::headerless(&sealed[..], &cipher, &PREFIX, b"", SEGMENT_LEN).unwrap();
            let (given, rest) = (reader.read(&mut out).unwrap_or(0), forged * SEGMENT_LEN);
            assert_eq!(out[..given], plain[..rest]);
            assert!(
                out[rest..].iter().all(|&byte| byte == 0),
                "segment {forged}"
            );
            assert!(reader.read(&mut out).is_err());
        }
    }
}
