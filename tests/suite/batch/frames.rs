//! Frames with their tag attached, of full and short tags mixed.

use super::packets::MORE_THAN_LANES;
use crate::{
    aeads::kinds::{AnyKind, Kind},
    case::{Case, Placement, random_bytes},
    scale::thinned,
};
use skinny_romulus::{Backend, RomulusN, batch};

/// Batches of these sizes run alone, on the vector kernel, and bitsliced.
pub(super) const BATCH_LENS: [usize; 3] = [1, 4, MORE_THAN_LANES];

pub(super) struct Frame {
    pub(super) kind: Kind,
    pub(super) case: Case,
    /// By a single call.
    pub(super) sealed: Vec<u8>,
}

impl Frame {
    pub(super) fn new(kind: Kind, seed: usize, message_len: usize) -> Self {
        let case = Case::from_seed::<RomulusN>(seed as u64, seed % 20, message_len);
        let sealed = case.seal_as(kind, Backend::detect(), Placement::InPlace);
        Self { kind, case, sealed }
    }

    pub(super) fn describe(&self, backend: Backend, batch_len: usize) -> String {
        let (kind, len, backend) = (self.kind, self.sealed.len(), backend.name());
        format!("{kind:?}, {len} bytes, in batches of {batch_len} on {backend}")
    }
}

/// Neighbours differ in kind. Each kind has every message length up to a block and one beyond.
fn frames() -> Vec<Frame> {
    let shapes = thinned((0..=17).chain([33]))
        .flat_map(|len| Kind::all().into_iter().map(move |kind| (kind, len)));
    let frame = |(seed, (kind, len))| Frame::new(kind, seed, len);
    shapes.enumerate().map(frame).collect()
}

fn ciphers_on(backend: Backend, frames: &[Frame]) -> Vec<Box<dyn AnyKind>> {
    let cipher = |frame: &Frame| frame.kind.on(backend, &frame.case.key);
    frames.iter().map(cipher).collect()
}

/// Calls `check` with the tag, if any, and the bytes that `contents` of each frame are left as.
fn encrypt_all(
    frames: &[Frame],
    contents: impl Fn(&Frame) -> Vec<u8>,
    check: impl Fn(&Frame, (Option<Vec<u8>>, Vec<u8>), &str),
) {
    for backend in Backend::available() {
        let ciphers = ciphers_on(backend, frames);
        for batch_len in BATCH_LENS {
            let mut buffers: Vec<_> = frames.iter().map(&contents).collect();
            let mut jobs: Vec<_> = (frames.iter().zip(&ciphers).zip(&mut buffers))
                .map(|((frame, cipher), buffer)| cipher.encryption(&frame.case, buffer))
                .collect();
            let verdicts: Vec<_> = jobs.chunks_mut(batch_len).map(batch::encrypt).collect();
            let tags: Vec<_> = (jobs
                .into_iter()
                .map(|job| job.finish().ok().map(|tag| tag.to_vec())))
            .collect();
            for (verdict, tags) in verdicts.iter().zip(tags.chunks(batch_len)) {
                assert_eq!(verdict.is_ok(), tags.iter().all(Option::is_some));
            }
            for (frame, outcome) in frames.iter().zip(tags.into_iter().zip(buffers)) {
                check(frame, outcome, &frame.describe(backend, batch_len));
            }
        }
    }
}

/// Only the frames that `received` leaves as they were may open, and the others must stay as they are.
fn assert_opens_only_intact(frames: &[Frame], received: impl Fn(usize, &Frame) -> Vec<u8>) {
    let received: Vec<_> = (0..)
        .zip(frames)
        .map(|(index, frame)| received(index, frame))
        .collect();
    for backend in Backend::available() {
        let ciphers = ciphers_on(backend, frames);
        for batch_len in BATCH_LENS {
            let mut buffers = received.clone();
            let mut jobs: Vec<_> = (frames.iter().zip(&ciphers).zip(&mut buffers))
                .map(|((frame, cipher), buffer)| cipher.decryption(&frame.case, buffer))
                .collect();
            jobs.chunks_mut(batch_len).for_each(super::packets::decrypt);
            let outcomes: Vec<_> = (jobs.into_iter())
                .map(|job| {
                    (
                        job.is_authentic(),
                        job.finish().ok().map(|body| body.to_vec()),
                    )
                })
                .collect();
            for (index, frame) in frames.iter().enumerate() {
                let (message, is_intact) = (&frame.case.message, received[index] == frame.sealed);
                let left = match is_intact {
                    true => [message, &frame.sealed[message.len()..]].concat(),
                    false => received[index].clone(),
                };
                assert_eq!(
                    (&outcomes[index], &buffers[index]),
                    (&(is_intact, is_intact.then(|| message.clone())), &left),
                    "{}",
                    frame.describe(backend, batch_len)
                );
            }
        }
    }
}

#[test]
fn tag_fills_the_end_of_the_frame_whatever_was_there() {
    let with_room = |f: &Frame| [&f.case.message[..], &random_bytes(0, f.kind.tag_len())].concat();
    encrypt_all(&frames(), with_room, |frame, outcome, context| {
        let mut tag = frame.sealed[frame.case.message.len()..].to_vec();
        tag.resize(16, 0);
        assert_eq!(outcome, (Some(tag), frame.sealed.clone()), "{context}");
    });
}

#[test]
fn frames_open_to_their_plaintext_alone() {
    assert_opens_only_intact(&frames(), |_, frame| frame.sealed.clone());
}

#[test]
fn frame_without_room_for_a_tag_is_not_encrypted() {
    let too_short = |f: &Frame| f.sealed[..f.case.message.len() % f.kind.tag_len()].to_vec();
    encrypt_all(&frames(), too_short, |frame, outcome, context| {
        assert_eq!(outcome, (None, too_short(frame)), "{context}");
    });
}

#[test]
fn one_frame_without_room_fails_its_batch_and_spares_the_others() {
    let frames = frames();
    let odd_one = &frames[frames.len() / 2];
    let contents = |f: &Frame| match std::ptr::eq(f, odd_one) {
        true => vec![7; 3],
        false => [&f.case.message[..], &vec![0; f.kind.tag_len()]].concat(),
    };
    encrypt_all(
        &frames,
        contents,
        |frame, (_, buffer), context| match std::ptr::eq(frame, odd_one) {
            true => assert_eq!(buffer, [7; 3], "{context}"),
            false => assert_eq!(buffer, frame.sealed, "{context}"),
        },
    );
}

/// Each kind is cut to every length below its tag's, and to some above, between intact frames.
#[test]
fn cut_frame_is_refused_and_untouched() {
    let frames = frames();
    for parity in [0, 1] {
        assert_opens_only_intact(&frames, |index, frame| match index % 2 == parity {
            true => frame.sealed[..frame.case.message.len()].to_vec(),
            false => frame.sealed.clone(),
        });
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn every_bit_of_an_attached_tag_is_checked() {
    for kind in [
        Kind::Short(4),
        Kind::Short(9),
        Kind::Short(15),
        Kind::FULL[2],
    ] {
        let bits = 0..8 * kind.tag_len();
        let frames: Vec<_> = bits.map(|bit| Frame::new(kind, bit, 3)).collect();
        assert_opens_only_intact(&frames, |bit, frame| {
            let mut forged = frame.sealed.clone();
            forged[3 + bit / 8] ^= 1 << (bit % 8);
            forged
        });
    }
}
