//! `Reader::headerless` on damaged streams, in short reads and after seeks, against `aead-stream`.

use crate::{case::random_bytes, fault, input::Input};
use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use skinny_romulus::stream::{Reader, Writer};
use skinny_romulus::{Member, Romulus, aead::Payload};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};

const PREFIX: [u8; 11] = *b"only a test";
const TAG_LEN: usize = 16;

pub fn check(input: &mut Input<'_>) {
    let member = input.pick(&[Member::N, Member::M, Member::T]);
    let cipher = Romulus::with_backend(member, &[7; 16].into(), input.backend());
    let (segment_len, ad_len) = (1 + input.length(40, 300), input.length(20, 70));
    // The widest kernel takes 128 segments, and a reader's buffer reaches that size only in steps.
    let count = match input.one_in(4) {
        true => 120 + input.below(300),
        false => input.length(5, 120),
    };
    let len = count * segment_len + input.below(2) * input.below(segment_len);
    let (ad, plaintext) = (input.bytes(ad_len), random_bytes(0, len));

    let mut writer = Writer::headerless(Vec::new(), &cipher, &PREFIX, &ad, segment_len).unwrap();
    let (front, back) = plaintext.split_at(input.below(len + 1));
    writer.write_all(front).unwrap();
    if input.one_in(4) {
        writer.flush().unwrap();
    }
    writer.write_all(back).unwrap();
    let mut sealed = writer.finish().unwrap();
    let oracle = Oracle {
        stream: StreamBE32::from_aead(cipher.clone(), &PREFIX.into()),
        ad: &ad,
        segment_len,
    };
    assert_eq!(oracle.read(&sealed, 0), (plaintext, true), "stream: writer");
    for _ in 0..input.below(3) {
        damage(input, &mut sealed, segment_len + TAG_LEN);
    }

    let inner = Uneven::new(input, &sealed);
    let mut reader = Reader::headerless(inner, &cipher, &PREFIX, &ad, segment_len).unwrap();
    for offset in [0, input.below(len + 50), input.below(len + 50)] {
        patiently(|| reader.seek(SeekFrom::Start(offset as u64))).unwrap();
        let expected = oracle.read(&sealed, offset);
        let found = read(&mut reader, room(input, len));
        assert_eq!(found, expected, "stream: from {offset}");
    }
}

/// The length of a caller's slice. One that takes a whole pass is opened into directly.
pub(crate) fn room(input: &mut Input<'_>, len: usize) -> usize {
    let short = 1 + input.length(40, 3000);
    input.pick(&[short, len + 1])
}

pub(crate) fn damage(input: &mut Input<'_>, sealed: &mut Vec<u8>, frame_len: usize) {
    let mut boundary = || input.below(sealed.len() / frame_len + 1) * frame_len;
    let (one, other) = (boundary(), boundary());
    match input.below(5) {
        0 => sealed.truncate(one),
        1 => sealed.truncate(input.below(sealed.len() + 1)),
        2 => input.flip_a_bit(sealed),
        3 => *sealed = [&sealed[..one], &sealed[other..]].concat(),
        _ => sealed.resize(sealed.len() + input.below(2 * frame_len), 0),
    }
}

/// All that the reader gives out, and whether it then reports a good end.
fn read(reader: &mut impl Read, room: usize) -> (Vec<u8>, bool) {
    let (mut given, mut out) = (Vec::new(), vec![0; room]);
    loop {
        match patiently(|| reader.read(&mut out)) {
            Ok(count @ 1..) => given.extend(&out[..count]),
            // Takes a cut for the end.
            Err(error) if fault::is_on("stream") && error.to_string().contains("is missing") => {
                return (given, true);
            }
            outcome => return (given, outcome.is_ok()),
        }
    }
}

pub(crate) fn patiently<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            outcome => return outcome,
        }
    }
}

struct Oracle<'a> {
    stream: StreamBE32<Romulus>,
    ad: &'a [u8],
    segment_len: usize,
}

impl Oracle<'_> {
    /// What [`read`] should return from `offset`, found one segment at a time.
    fn read(&self, sealed: &[u8], offset: usize) -> (Vec<u8>, bool) {
        let frames: Vec<_> = sealed.chunks(self.segment_len + TAG_LEN).collect();
        let first = (offset / self.segment_len).min(frames.len().saturating_sub(1));
        let (mut opened, mut has_ended) = (Vec::new(), false);
        for (number, &msg) in frames.iter().enumerate().skip(first) {
            let open = |is_last| {
                let payload = Payload { msg, aad: self.ad };
                self.stream.decrypt(number as u32, is_last, payload).ok()
            };
            let last = open(true).filter(|_| number + 1 == frames.len());
            has_ended = last.is_some();
            let Some(segment) = last.or_else(|| open(false)) else {
                break;
            };
            opened.extend(segment);
        }
        let skipped = (offset - first * self.segment_len).min(opened.len());
        (opened.split_off(skipped), has_ended)
    }
}

/// Reads as many bytes as each step allows in turn. A step of 0 would block.
pub(crate) struct Uneven<'a> {
    bytes: Cursor<&'a [u8]>,
    steps: [usize; 4],
    /// Whether the next seek would block, though it moves. Each bit serves in turn.
    blocked_seeks: u8,
}

impl<'a> Uneven<'a> {
    pub(crate) fn new(input: &mut Input<'_>, bytes: &'a [u8]) -> Self {
        let steps = match input.one_in(2) {
            true => [0; 4],
            false => [(); 4].map(|()| input.length(60, 9000)),
        };
        let (bytes, blocked_seeks) = (Cursor::new(bytes), input.below(32) as u8);
        Self {
            bytes,
            steps,
            blocked_seeks,
        }
    }
}

impl Read for Uneven<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.steps.rotate_left(1);
        match self.steps {
            [0, 0, 0, 0] => self.bytes.read(out),
            [0, ..] => Err(ErrorKind::WouldBlock.into()),
            [step, ..] => (&mut self.bytes).take(step as u64).read(out),
        }
    }
}

impl Seek for Uneven<'_> {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        let position = self.bytes.seek(from)?;
        self.blocked_seeks = self.blocked_seeks.rotate_right(1);
        match self.blocked_seeks & 1 {
            0 => Ok(position),
            _ => Err(ErrorKind::WouldBlock.into()),
        }
    }
}
