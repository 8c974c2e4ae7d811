//! Every way to seal gives the model's bytes, and every way to open takes them.

use super::model::{HEADER_LEN, LAST, block_len};
use super::openers::by_all;
use super::*;
use crate::scale::thinned;
use skinny_romulus::stream::{self, Cipher, MAX_OVERHEAD, Opener, Sealer};
use skinny_romulus::{RomulusM, RomulusN, RomulusT};

pub(super) fn by_sealer<C: Cipher>(
    mut sealer: Sealer<C>,
    plaintext: &[u8],
    flushes: &[usize],
    in_place: bool,
) -> Vec<u8> {
    let (mut sealed, (flushed, last)) = (Vec::new(), pieces(plaintext, flushes));
    for piece in flushed {
        let mut out = vec![0xff; sealer.sealed_len(piece.len())];
        let len = if in_place {
            out[..piece.len()].copy_from_slice(piece);
            sealer.seal_in_place(&mut out, piece.len())
        } else {
            sealer.seal(piece, &mut out)
        };
        sealed.extend(&out[..len.unwrap()]);
    }
    let mut out = vec![0xff; sealer.sealed_len(last.len())];
    assert_eq!(sealer.finish(last, &mut out), Ok(out.len()));
    [sealed, out].concat()
}

fn check(member: Member, segment_len: usize, len: usize, flushes: &[usize]) {
    let [plaintext, sealed] = &sample(member, segment_len, len, flushes);
    let options = options(member, segment_len);
    let context = format!("{options:?}, {len} bytes, flushed at {flushes:?}");
    for in_place in [false, true] {
        let sealer = Sealer::with_options(&KEY, AD, &SALT, options);
        assert!(
            by_sealer(sealer, plaintext, flushes, in_place) == *sealed,
            "{context}"
        );
    }
    let by_writer = written(options, plaintext, flushes);
    assert_eq!(by_writer[..14], sealed[..14], "{context}");
    assert_is_stream_of(&by_writer, plaintext, flushes);
    assert!(
        by_all(sealed, segment_len) == (plaintext.clone(), Ok(())),
        "{context}"
    );
    if !flushes.is_empty() {
        return;
    }
    assert_eq!(options.sealed_len(len), sealed.len(), "{context}");
    for seal_into in [
        stream::seal_into,
        #[cfg(all(feature = "rayon", not(miri)))]
        stream::par_seal_into,
    ] {
        let mut out = vec![0xff; sealed.len() + 1];
        assert_eq!(
            seal_into(&KEY, AD, options, plaintext, &mut out),
            Ok(sealed.len())
        );
        assert_eq!((out.pop(), &out[..14]), (Some(0xff), &sealed[..14]));
        assert_is_stream_of(&out, plaintext, &[]);
    }
}

#[test]
fn lengths_around_a_segment() {
    for member in MEMBERS {
        for len in thinned([0, 1, 32, 33, 34, 66, 67]) {
            check(member, 33, len, &[]);
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn lengths_around_a_run() {
    for len in [254, 255, 256, 257, 512, 771] {
        check(Member::N, 2, len, &[]);
    }
    check(Member::M, 17, 128 * 17 + 1, &[]);
    check(Member::T, 1, 128, &[]);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn flushes_around_segments_and_grid_lines() {
    for member in MEMBERS {
        check(member, 3, 11, &[0, 1, 1, 4, 8, 11]);
    }
    for flush in [127, 128, 129] {
        check(Member::N, 1, 129, &[flush]);
    }
    check(Member::M, 1, 160, &every(1, 160));
    check(Member::N, 5, 1400, &every(99, 1400));
}

/// At this segment length, one flush can leave any of these counts before the grid line.
#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_run_begins_the_next_block_if_fewer_than_29_bytes_remain() {
    let model = model(Member::N, 14);
    for (left, zeros, more) in [(1, 1, 1), (13, 13, 0), (30, 0, 1), (30, 0, 2), (31, 0, 20)] {
        let leaves = |&len: &usize| model.run_len(len) + left == block_len(14);
        let flush = (0..128 * 14).find(leaves).unwrap();
        assert_eq!(model.zeros(HEADER_LEN + model.run_len(flush)), zeros);
        check(Member::N, 14, flush + more, &[flush]);
    }
    // These need several flushes. An empty last run would just fit in 28 bytes, but may not go there.
    let model = super::model(Member::N, 1);
    for left in [28, 29] {
        let (flushes, len) = flushes_that_leave(left);
        let end = model.open(&model.seal(&vec![0; len], &flushes)).runs[flushes.len() - 1].end;
        assert_eq!(model.room(end), left);
        for more in [0, 1, 2] {
            check(Member::N, 1, len + more, &flushes);
        }
    }
}

/// For segments of one byte: flushes whose runs end `left` bytes before the first grid line, and the last.
pub(super) fn flushes_that_leave(left: usize) -> (Vec<usize>, usize) {
    let used = block_len(1) - left;
    let runs = (1..=17).find(|runs| (used - 12 * runs) % 17 == 0).unwrap();
    let len = (used - 12 * runs) / 17;
    ((1..runs).chain([len]).collect(), len)
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn the_longest_segment_and_the_default() {
    check(Member::N, 65_536, 65_537, &[5]);
    let plaintext = random_bytes(1, 3000);
    let sealed = stream::seal(&KEY, AD, &plaintext).unwrap();
    assert_eq!(sealed[..14], *b"ROMCRYPT\x02N\0\0\x04\0");
    assert_is_stream_of(&sealed, &plaintext, &[]);
}

#[test]
fn each_stream_draws_its_own_salt() {
    let by_writer = || written(Options::new(), b"", &[]);
    let by_seal = || stream::seal(&KEY, AD, b"").unwrap();
    let streams = [by_writer(), by_writer(), by_seal(), by_seal()];
    let parts = streams.iter().flat_map(|sealed| sealed[14..38].chunks(8));
    assert_eq!(parts.collect::<std::collections::HashSet<_>>().len(), 12);
}

#[test]
fn a_sealer_or_opener_of_one_member_keeps_to_it() {
    fn check<C: Cipher>(own: Member) {
        for member in MEMBERS {
            let [plaintext, sealed] = sample(member, 4, 9, &[2]);
            let sealer = Sealer::<C>::new(&KEY, AD, &SALT, 4);
            assert_eq!(
                by_sealer(sealer, &plaintext, &[2], true) == sealed,
                member == own
            );
            let (mut opener, mut input) = (Opener::<C, _>::new(&KEY, AD, [0; 60]), &sealed[..]);
            while !input.is_empty() && opener.open(&mut input).is_ok() {}
            assert_eq!(
                opener.finish().err(),
                (member != own).then_some(Error::OtherMember)
            );
        }
    }
    check::<RomulusN>(Member::N);
    check::<RomulusM>(Member::M);
    check::<RomulusT>(Member::T);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn max_overhead_is_enough_for_a_segment_wherever_it_falls() {
    for segment_len in [1, 2, 40] {
        let (mut sealer, mut roll) = (
            Sealer::<RomulusN>::new(&KEY, AD, &SALT, segment_len),
            dice(1),
        );
        assert_eq!(sealer.sealed_len(segment_len), segment_len + MAX_OVERHEAD);
        for _ in 0..700 {
            let len = 1 + roll(segment_len);
            let outcome = sealer.seal_in_place(&mut vec![0; len + MAX_OVERHEAD], len);
            assert!(outcome.is_ok(), "{outcome:?}");
        }
    }
}

/// A device may well store the whole of its buffer, as a page of flash.
#[test]
fn sealing_in_place_leaves_no_plaintext_in_the_buffer() {
    let plaintext = random_bytes(1, 40);
    for spare in [0, 10, 200] {
        let mut sealer = Sealer::<RomulusN>::new(&KEY, AD, &SALT, 16);
        let mut buffer = plaintext.clone();
        buffer.resize(sealer.sealed_len(40) + spare, 0);
        sealer.seal_in_place(&mut buffer, 40).unwrap();
        let is_plain = |bytes: &[u8]| plaintext.windows(4).any(|plain| plain == bytes);
        assert!(!buffer.windows(4).any(is_plain), "{spare} spare bytes");
    }
}

#[test]
fn sealed_len_counts_whole_blocks_and_saturates() {
    let len = 1000 * 128 * 1024;
    assert_eq!(
        Options::new().sealed_len(len),
        HEADER_LEN + 1000 * block_len(1024) + 28
    );
    for segment_len in [1, 1024, 65_536] {
        assert_eq!(
            options(Member::N, segment_len).sealed_len(usize::MAX - 99),
            usize::MAX
        );
    }
}

/// The format lets another writer do so, though this library never does.
#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_last_run_may_fill_its_block() {
    let (model, plaintext) = (model(Member::N, 1), random_bytes(1, 128));
    let sealed = [model.header.clone(), model.run(0, 128 | LAST, &plaintext)].concat();
    assert_eq!(by_all(&sealed, 1), (plaintext, Ok(())));
}
