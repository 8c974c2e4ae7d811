//! Trying a refused job again under another cipher.

use super::{
    frames::{BATCH_LENS, Frame},
    packets::{MORE_THAN_LANES, Members, Packet, Traffic, on},
};
use crate::aeads::kinds::{AnyKind, Kind};
use skinny_romulus::{
    Backend, Member, Romulus,
    batch::{self, Decrypt},
};

/// Opens the frames under the cipher that `attempt` gives for round 0, then retries *all* of them
/// under that of round 1, and so on. `opens_in` is the round in which a frame must be accepted.
fn assert_opens_in(
    frames: &[Frame],
    attempt: impl Fn(usize, usize, &Frame) -> (Kind, Vec<u8>),
    opens_in: impl Fn(usize) -> Option<usize>,
) {
    for backend in Backend::available() {
        let rounds = [0, 1, 2].map(|round| -> Vec<Box<dyn AnyKind>> {
            let attempts = (0..)
                .zip(frames)
                .map(|(index, frame)| attempt(round, index, frame));
            attempts.map(|(kind, key)| kind.on(backend, &key)).collect()
        });
        for batch_len in BATCH_LENS {
            let context = |index: usize| frames[index].describe(backend, batch_len);
            let mut buffers: Vec<_> = frames.iter().map(|frame| frame.sealed.clone()).collect();
            let mut jobs: Vec<_> = (frames.iter().zip(&rounds[0]).zip(&mut buffers))
                .map(|((frame, cipher), buffer)| cipher.decryption(&frame.case, buffer))
                .collect();
            for (round, ciphers) in rounds.iter().enumerate() {
                (ciphers.iter().zip(&mut jobs)).for_each(|(cipher, job)| cipher.retry(job));
                jobs.chunks_mut(batch_len).for_each(super::packets::decrypt);
                for (index, job) in jobs.iter().enumerate() {
                    let is_open = opens_in(index).is_some_and(|opens_in| opens_in <= round);
                    assert_eq!(
                        job.is_authentic(),
                        is_open,
                        "round {round}, {}",
                        context(index)
                    );
                }
            }
            let opened: Vec<_> = (jobs
                .into_iter()
                .map(|job| job.finish().ok().map(|body| body.to_vec())))
            .collect();
            for (index, frame) in frames.iter().enumerate() {
                let expected = opens_in(index).map(|_| &frame.case.message);
                assert_eq!(opened[index].as_ref(), expected, "{}", context(index));
                assert!(
                    expected.is_some() || buffers[index] == frame.sealed,
                    "{}",
                    context(index)
                );
            }
        }
    }
}

fn frames_of(kinds: &[Kind]) -> Vec<Frame> {
    let frame = |index| Frame::new(kinds[index % kinds.len()], index, 7 * index % 53);
    (0..MORE_THAN_LANES).map(frame).collect()
}

#[test]
fn job_opens_under_whichever_key_is_right_and_stays_open() {
    let opens_in = |index: usize| [Some(0), Some(1), None, Some(2), Some(1)][index % 5];
    let attempt = |round, index, frame: &Frame| match opens_in(index) == Some(round) {
        true => (frame.kind, frame.case.key.clone()),
        false => (frame.kind, vec![round as u8; 16]),
    };
    assert_opens_in(&frames_of(&Kind::all()), attempt, opens_in);
}

#[test]
fn job_opens_under_whichever_member_is_right() {
    // A frame's own member is number `index % 3`, and each frame starts from another.
    let tried = |round: usize, index: usize| (round + index / 3) % 3;
    assert_opens_in(
        &frames_of(&Kind::FULL),
        |round, index, frame| (Kind::FULL[tried(round, index)], frame.case.key.clone()),
        |index| (0..3).find(|&round| tried(round, index) == index % 3),
    );
}

/// The frame was divided by the first cipher's tag size, so the others cannot be given it.
#[test]
fn cipher_with_another_tag_size_leaves_the_job_refused() {
    let kinds = [Kind::Short(4), Kind::Short(8), Kind::FULL[0]];
    let attempt = |round, index, frame: &Frame| match round {
        0 => (frame.kind, vec![0; 16]),
        _ => (kinds[(index + round) % 3], frame.case.key.clone()),
    };
    assert_opens_in(&frames_of(&kinds), attempt, |_| None);
}

/// These are the starts of the right tag for an empty message, which nothing may complete.
#[test]
fn frame_too_short_for_its_tag_stays_refused_and_untouched() {
    let cut = |kind: Kind, len| {
        let mut frame = Frame::new(kind, len, 0);
        frame.sealed.truncate(len);
        frame
    };
    let frames: Vec<_> = (Kind::FULL.into_iter().chain([Kind::Short(9)]))
        .flat_map(|kind| (0..kind.tag_len()).map(move |len| cut(kind, len)))
        .collect();
    let attempt = |round, _, frame: &Frame| match round {
        2 => (
            Kind::Short(frame.sealed.len().max(4)),
            frame.case.key.clone(),
        ),
        _ => (frame.kind, frame.case.key.clone()),
    };
    assert_opens_in(&frames, attempt, |_| None);
}

#[test]
fn waiting_job_keeps_its_cipher() {
    let traffic = Traffic::varied(Members::Mixed, 9);
    let other = Romulus::new(Member::M, &[0; 16].into());
    for backend in Backend::available() {
        let mut packets = on(backend, &traffic.sealed).packets;
        let mut jobs: Vec<_> = packets.iter_mut().map(Packet::decryption).collect();
        jobs.iter_mut().for_each(|job| job.retry(&other));
        batch::decrypt(&mut jobs).unwrap();
        assert!(jobs.iter().all(Decrypt::is_authentic), "{}", backend.name());
    }
}

#[test]
fn detached_job_waits_after_retry_until_it_is_run() {
    let traffic = Traffic::varied(Members::Mixed, 8);
    let wrong = Romulus::new(Member::N, &[0; 16].into());
    let mut packets = traffic.sealed.clone();
    let mut jobs: Vec<_> = (packets.iter_mut())
        .map(|p| Decrypt::new(&wrong, &p.nonce, &p.ad, &mut p.body, &p.tag))
        .collect();
    batch::decrypt(&mut jobs).unwrap_err();
    (jobs.iter_mut().zip(&traffic.sealed)).for_each(|(job, packet)| job.retry(&packet.cipher));
    batch::decrypt(&mut jobs[..4]).unwrap();
    let verdicts: Vec<_> = jobs.into_iter().map(|job| job.finish().is_ok()).collect();
    for (index, packet) in packets.iter().enumerate() {
        let expected = if index < 4 {
            &traffic.plain
        } else {
            &traffic.sealed
        };
        assert_eq!(
            (verdicts[index], &packet.body),
            (index < 4, &expected[index].body)
        );
    }
}
