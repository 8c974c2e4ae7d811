//! Batches of mixed members, tag sizes, lengths and forgeries, against one call for each message.

use crate::aeads::kinds::{AnyKind, Kind};
use crate::case::{Case, Placement};
use crate::{aead::case_from, fault, input::Input};
use skinny_romulus::batch::{self, Decrypt, Encrypt};
use skinny_romulus::{Backend, Romulus, RomulusN};
use std::ops::Range;

/// More than twice the widest kernel's lanes.
const MAX_JOBS: usize = 150;

struct Packet {
    kind: Kind,
    case: Case,
    cipher: Box<dyn AnyKind>,
    /// The same cipher, if the jobs are to take the tag apart from the message.
    detached: Option<Romulus>,
}

impl Packet {
    fn new(input: &mut Input<'_>, backend: Backend, kind: Kind, [ad_len, len]: [usize; 2]) -> Self {
        let case = case_from::<RomulusN>(input, ad_len, len);
        let key = case.key[..].try_into().unwrap();
        let detached = match kind {
            Kind::Full(member) if input.one_in(2) => {
                Some(Romulus::with_backend(member, key, backend))
            }
            _ => None,
        };
        let cipher = kind.on(backend, &case.key);
        Self {
            kind,
            case,
            cipher,
            detached,
        }
    }

    fn encrypt_job<'a>(&'a self, frame: &'a mut [u8]) -> Encrypt<'a> {
        let Self { case, .. } = self;
        let Some(cipher) = &self.detached else {
            return self.cipher.encryption(case, frame);
        };
        Encrypt::new(
            cipher,
            case.nonce::<RomulusN>(),
            &case.ad,
            &mut frame[..case.message.len()],
        )
    }

    fn decrypt_job<'a>(&'a self, frame: &'a mut [u8]) -> Decrypt<'a> {
        let Self { case, .. } = self;
        let (Some(cipher), 16..) = (&self.detached, frame.len()) else {
            return self.cipher.decryption(case, frame);
        };
        let (body, tag) = frame.split_last_chunk_mut::<16>().unwrap();
        Decrypt::new(
            cipher,
            case.nonce::<RomulusN>(),
            &case.ad,
            body,
            &(*tag).into(),
        )
    }

    /// A wrong key leaves the right one in `case`, for the retry.
    fn forge(&mut self, input: &mut Input<'_>, backend: Backend, frame: &mut Vec<u8>) {
        match input.below(5) {
            0 => input.flip_a_bit(&mut self.case.nonce),
            1 => input.flip_a_bit(&mut self.case.ad),
            2 => input.flip_a_bit(frame),
            3 => frame.truncate(input.below(frame.len())),
            _ => (self.cipher, self.detached) = (self.kind.on(backend, &input.bytes(16)), None),
        }
    }

    /// Opens `frame` in place by a single call, and gives the verdict.
    fn open(&self, cipher: &dyn AnyKind, frame: &mut [u8]) -> bool {
        let Some(len) = frame.len().checked_sub(self.kind.tag_len()) else {
            return false;
        };
        let (body, tag) = frame.split_at_mut(len);
        cipher.open(&self.case, body.into(), tag).is_ok()
    }
}

pub fn check(input: &mut Input<'_>) {
    let (backend, count) = (input.backend(), input.below(MAX_JOBS + 1));
    // Lanes make a run only if none has Romulus-T, and all have long messages.
    let all_kinds = Kind::all();
    let kinds = input.pick(&[
        &all_kinds[..1],
        &all_kinds[..2],
        &all_kinds[..3],
        &all_kinds[..],
    ]);
    let least_len = input.length(0, 1000);
    let (usual_len, rare_len) = (input.below(100), input.pick(&[0, 100, 1000]));
    let forgery_odds = input.pick(&[1, 2, 16, 256]);
    // These jobs get a batch of their own first, and must not be run again.
    let early_start = input.below(count + 1);
    let early = early_start..early_start + input.length(0, count - early_start);

    let packet = |_| {
        let lengths = [0, least_len].map(|least| least + input.length(usual_len, rare_len));
        let kind = input.pick(kinds);
        Packet::new(input, backend, kind, lengths)
    };
    let mut packets: Vec<_> = (0..count).map(packet).collect();
    let mut frames = check_encryption(&packets, backend, early.clone());
    for (packet, frame) in packets.iter_mut().zip(&mut frames) {
        if input.one_in(forgery_odds) {
            packet.forge(input, backend, frame);
        }
    }
    // Mostly the sender's cipher, and otherwise its key under any member or tag size.
    let second_try = |packet: &Packet| {
        let kind = if input.one_in(4) {
            input.pick(kinds)
        } else {
            packet.kind
        };
        (kind, kind.on(backend, &packet.case.key))
    };
    let retries: Vec<_> = packets.iter().map(second_try).collect();
    check_decryption(&packets, frames, &retries, early);
}

/// Returns the sealed frames.
fn check_encryption(packets: &[Packet], backend: Backend, early: Range<usize>) -> Vec<Vec<u8>> {
    let with_room = |p: &Packet| [&p.case.message, &[0xa5; 16][..p.kind.tag_len()]].concat();
    let mut frames: Vec<_> = packets.iter().map(with_room).collect();
    let mut jobs: Vec<_> = (packets.iter().zip(&mut frames))
        .map(|(packet, frame)| packet.encrypt_job(frame))
        .collect();
    batch::encrypt(&mut jobs[early]).expect("batch: refused");
    batch::encrypt(&mut jobs).expect("batch: refused");
    let tags: Vec<_> = jobs
        .into_iter()
        .map(|job| job.finish().expect("batch: refused"))
        .collect();
    for (index, (packet, frame)) in packets.iter().zip(&mut frames).enumerate() {
        if packet.detached.is_some() {
            frame[packet.case.message.len()..].copy_from_slice(&tags[index]);
        }
        let expected = packet
            .case
            .seal_as(packet.kind, backend, Placement::InPlace);
        assert_eq!(*frame, expected, "batch: job {index}");
    }
    frames
}

fn decrypt(jobs: &mut [Decrypt<'_>]) {
    let verdict = batch::decrypt(jobs).is_ok();
    let all_opened = jobs.iter().all(Decrypt::is_authentic);
    assert_eq!(verdict, all_opened, "batch: its own verdict");
}

fn check_decryption(
    packets: &[Packet],
    mut frames: Vec<Vec<u8>>,
    retries: &[(Kind, Box<dyn AnyKind>)],
    early: Range<usize>,
) {
    let mut expected = frames.clone();
    let mut jobs: Vec<_> = (packets.iter().zip(&mut frames))
        .map(|(packet, frame)| packet.decrypt_job(frame))
        .collect();
    decrypt(&mut jobs[early]);
    decrypt(&mut jobs);
    let mut verdicts: Vec<_> = (packets.iter().zip(&mut expected))
        .map(|(packet, frame)| packet.open(&*packet.cipher, frame))
        .collect();
    // Gives two jobs in the same lane each other's verdict.
    if fault::is_on("batch") && jobs.len() > 64 {
        verdicts.swap(0, 64);
    }
    assert!(
        jobs.iter().map(Decrypt::is_authentic).eq(verdicts.clone()),
        "batch: verdicts"
    );

    for (index, (packet, (kind, cipher))) in packets.iter().zip(retries).enumerate() {
        // Forgets to retry Romulus-T.
        if !(fault::is_on("retry") && *kind == Kind::FULL[2]) {
            cipher.retry(&mut jobs[index]);
        }
        if !verdicts[index] && kind.tag_len() == packet.kind.tag_len() {
            verdicts[index] = packet.open(&**cipher, &mut expected[index]);
        }
    }
    decrypt(&mut jobs);
    assert!(
        jobs.into_iter()
            .map(|job| job.finish().is_ok())
            .eq(verdicts),
        "retry: verdicts"
    );
    for (index, (frame, expected)) in frames.iter().zip(&expected).enumerate() {
        assert_eq!(frame, expected, "batch: job {index}");
    }
}
