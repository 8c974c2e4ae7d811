//! Whatever is done to a stream, it is refused for the right cause, and nothing false is given out.

use super::model::{HEADER_LEN, LAST, block_len};
use super::openers::{by_all, by_opener, by_reader};
use super::writers::flushes_that_leave;
use super::*;
use crate::scale::thinned;
use skinny_romulus::stream;

#[track_caller]
fn refusal(sealed: &[u8], segment_len: usize) -> Error {
    by_all(sealed, segment_len).1.unwrap_err()
}

/// Two runs of two segments and of one. Each member is given a third of the bytes to damage.
fn short_streams() -> impl Iterator<Item = (Vec<u8>, usize)> {
    let streams = MEMBERS.map(|member| sample(member, 2, 5, &[3])[1].clone());
    thinned(0..streams[0].len()).map(move |at| (streams[at % 3].clone(), at))
}

#[test]
fn every_changed_byte_is_refused() {
    for (mut sealed, at) in short_streams() {
        sealed[at] ^= 1 << (at % 8);
        let expected = match at {
            0..8 => Error::NotAStream,
            8 => Error::UnknownVersion(3),
            9..70 => Error::WrongKey,
            70..100 => Error::Altered { offset: 0 },
            100..117 => Error::Altered { offset: 2 },
            _ => Error::Altered { offset: 3 },
        };
        let found = refusal(&sealed, 2);
        // A run that claims to be longer looks cut.
        let is_length = matches!(at, 78..82 | 125..129);
        assert!(
            found == expected || is_length && found == Error::Truncated,
            "byte {at}: {found}"
        );
    }
}

#[test]
fn every_cut_is_refused_as_one() {
    for (sealed, at) in short_streams() {
        assert_eq!(refusal(&sealed[..at], 2), Error::Truncated, "{at} bytes");
    }
}

#[test]
fn every_missing_or_added_byte_is_refused() {
    for (sealed, at) in short_streams() {
        let (front, back) = sealed.split_at(at);
        for damaged in [[front, &back[1..]].concat(), [front, &[0], back].concat()] {
            assert!(stream::open(&KEY, AD, &damaged).is_err(), "byte {at}");
            assert!(by_reader(&damaged[..], 9).1.is_err(), "byte {at}");
            assert!(by_opener(&damaged, 9, &mut [0; 18]).1.is_err(), "byte {at}");
        }
    }
}

#[test]
fn a_stream_in_erased_flash_gives_all_its_data_and_is_then_extended() {
    for (len, extra) in thinned([(0, 1), (8, 1), (9, 15), (8, 16), (9, 5000)]) {
        let [plaintext, sealed] = sample(Member::N, 4, len, &[]);
        let flash = [sealed, vec![0xff; extra]].concat();
        assert_eq!(by_all(&flash, 4), (plaintext, Err(Error::Extended)));
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn the_zeros_before_a_grid_line_are_checked() {
    let (flushes, len) = flushes_that_leave(28);
    let [_, sealed] = sample(Member::N, 1, len + 1, &flushes);
    let (line, altered) = (
        HEADER_LEN + block_len(1),
        Error::Altered { offset: len as u64 },
    );
    for at in line - 28..line {
        let mut damaged = sealed.clone();
        damaged[at] = 1;
        assert_eq!(stream::open(&KEY, AD, &damaged), Err(altered));
        if at % 9 == 0 {
            assert_eq!(refusal(&damaged, 1), altered);
            assert_eq!(refusal(&sealed[..at], 1), Error::Truncated);
        }
    }
    let empty_last = model(Member::N, 1).run(len as u64, LAST, &[]);
    let without_zeros = [&sealed[..line - 28], &empty_last].concat();
    assert_eq!(refusal(&without_zeros, 1), Error::Truncated);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn runs_cannot_be_swapped_dropped_repeated_or_borrowed() {
    let orders: [&[usize]; 8] = [
        &[1, 0, 2],
        &[1, 2],
        &[0, 2],
        &[2],
        &[0, 1],
        &[0, 0, 1, 2],
        &[0, 1, 1, 2],
        &[0, 1, 2, 2],
    ];
    // The runs of the last case are whole blocks, which fit the grid in any order.
    for (member, len, flushes) in [
        (Member::M, 6, &[2, 4][..]),
        (Member::T, 4, &[2, 4]),
        (Member::N, 257, &[]),
    ] {
        let [plaintext, sealed] = sample(member, 1, len, flushes);
        let runs = model(member, 1).open(&sealed).runs;
        for order in orders {
            let mut damaged = sealed[..HEADER_LEN].to_vec();
            damaged.extend(order.iter().flat_map(|&run| &sealed[runs[run].clone()]));
            match (order, refusal(&damaged, 1)) {
                ([0, 1], found) => assert_eq!(found, Error::Truncated),
                ([0, 1, 2, 2], found) => assert_eq!(found, Error::Extended),
                (_, found) => assert!(matches!(found, Error::Altered { .. }), "{order:?}"),
            }
        }
        let other = Model::new(&KEY, AD, member, 1, &[8; 24]).seal(&plaintext, flushes);
        let spliced = [&sealed[..runs[2].start], &other[runs[2].start..]].concat();
        assert!(matches!(
            refusal(&spliced, 1),
            Error::Altered { offset: 4 | 256 }
        ));
    }
}

#[test]
fn segments_cannot_be_swapped_and_a_run_cannot_be_made_the_last() {
    for member in MEMBERS {
        let [_, sealed] = sample(member, 4, 9, &[8]);
        let mut swapped = sealed.clone();
        swapped[82..122].rotate_left(20);
        let mut ended = sealed[..122].to_vec();
        ended[78] |= 0x80;
        for damaged in [swapped, ended] {
            assert_eq!(refusal(&damaged, 4), Error::Altered { offset: 0 });
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_false_head_is_refused_though_its_run_authenticates() {
    let model = model(Member::N, 1);
    let first = [model.header.clone(), model.run(0, 2, b"ab")].concat();
    let too_long = vec![0; model.capacity(first.len()) + 1];
    for false_run in [
        model.run(1, 1 | LAST, b"c"),
        model.run(3, 1 | LAST, b"c"),
        model.run(2 + (1 << 32), 1 | LAST, b"c"),
        model.run(u64::MAX, 1 | LAST, b"c"),
        model.run(2, u32::MAX, b"c"),
        [model.run(2, 0, b""), model.run(2, LAST, b"")].concat(),
        model.run(2, too_long.len() as u32 | LAST, &too_long),
    ] {
        let sealed = [&first[..], &false_run].concat();
        assert_eq!(refusal(&sealed, 1), Error::Altered { offset: 2 });
    }
}

#[test]
fn a_header_is_not_believed_just_because_its_key_check_is_right() {
    for fields in [
        b"X\0\0\0\x01",
        b"N\0\0\0\0",
        b"N\0\x01\0\x01",
        b"N\xff\xff\xff\xff",
    ] {
        let model = Model::of_fields(&KEY, AD, &[&b"ROMCRYPT\x02"[..], fields, &SALT].concat());
        assert_eq!(refusal(&model.header, 1), Error::NotAStream);
    }
}

#[test]
fn another_key_or_other_associated_data_is_a_wrong_key() {
    for (key, ad) in [
        (&[0; 16], AD),
        (&KEY.0, b"log 8"),
        (&KEY.0, b"log 7\0"),
        (&KEY.0, b""),
    ] {
        let sealed = Model::new(key, ad, Member::N, 1, &SALT).seal(b"a", &[]);
        assert_eq!(refusal(&sealed, 1), Error::WrongKey);
    }
}

/// A changed tag leaves the right plaintext to be found, if any path keeps what it has decrypted.
#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn no_buffer_keeps_plaintext_from_a_forged_segment_on() {
    for (member, count, forged) in [
        (Member::N, 128, 70),
        (Member::M, 128, 0),
        (Member::N, 3, 2),
        (Member::M, 1, 0),
        (Member::T, 9, 4),
    ] {
        let [plaintext, mut sealed] = sample(member, 8, 8 * count, &[]);
        sealed[82 + 24 * forged + 23] ^= 1;
        let altered = Err(Error::Altered {
            offset: 8 * forged as u64,
        });
        assert_eq!(by_all(&sealed, 8).1, altered);
        for packet_len in [50, sealed.len()] {
            let mut buffer = vec![0; 128 * 24];
            assert_eq!(by_opener(&sealed, packet_len, &mut buffer).1, altered);
            let is_kept = |segment: &[u8]| buffer.windows(8).any(|bytes| bytes == segment);
            assert!(
                !plaintext.chunks(8).skip(forged).any(is_kept),
                "{member:?}, {count}"
            );
        }
    }
}
