//! A writer and a reader made from "The format" in docs/stream.md, with nothing from `stream`.

use crate::reference::{Aead as _, romulus};
use skinny_romulus::aead::{Aead as _, Payload};
use skinny_romulus::{Member, Romulus, RomulusH};
use std::ops::Range;

pub(crate) const HEADER_LEN: usize = 70;
pub(crate) const HEAD_LEN: usize = 12;
pub(crate) const TAG_LEN: usize = 16;
pub(crate) const LAST: u32 = 1 << 31;

pub(crate) fn block_len(segment_len: usize) -> usize {
    HEAD_LEN + 128 * (segment_len + TAG_LEN)
}

/// What a header and a key fix.
#[derive(Clone)]
pub(crate) struct Model {
    pub(crate) header: Vec<u8>,
    pub(crate) segment_len: usize,
    member: Member,
    key: [u8; 16],
    prefix: [u8; 8],
    is_naive: bool,
}

impl Model {
    pub(crate) fn new(key: &[u8], ad: &[u8], member: Member, len: usize, salt: &[u8]) -> Self {
        let letter = match member {
            Member::N => b"N",
            Member::M => b"M",
            _ => b"T",
        };
        let len = (len as u32).to_be_bytes();
        let fields = [&b"ROMCRYPT\x02"[..], letter, &len, salt].concat();
        Self::of_fields(key, ad, &fields)
    }

    /// Derives a right key check for any 38 bytes, whether or not the format allows them.
    pub(crate) fn of_fields(key: &[u8], ad: &[u8], fields: &[u8]) -> Self {
        let prk = [key, b"ROMCRYPT stream2"].concat();
        let hashed = <RomulusH as skinny_romulus::digest::Digest>::digest(ad);
        let mut derived = [0; 56];
        let hkdf = hkdf::SimpleHkdf::<RomulusH>::from_prk(&prk).unwrap();
        hkdf.expand_multi_info(&[fields, &hashed], &mut derived)
            .unwrap();
        Self {
            header: [fields, &derived[24..]].concat(),
            segment_len: u32::from_be_bytes(fields[10..14].try_into().unwrap()) as usize,
            member: match fields[9] {
                b'M' => Member::M,
                b'T' => Member::T,
                _ => Member::N,
            },
            key: derived[..16].try_into().unwrap(),
            prefix: derived[16..24].try_into().unwrap(),
            is_naive: false,
        }
    }

    /// The model of a stream whose header is good.
    pub(crate) fn of_stream(key: &[u8], ad: &[u8], stream: &[u8]) -> Option<Self> {
        let header = stream.get(..HEADER_LEN)?;
        let model = Self::of_fields(key, ad, &header[..38]);
        let is_good = model.header == header
            && header.starts_with(b"ROMCRYPT\x02")
            && b"NMT".contains(&header[9])
            && (1..=65_536).contains(&model.segment_len);
        is_good.then_some(model)
    }

    /// Uses the reference Romulus, which is too slow for most tests, in place of the library's.
    pub(crate) fn naive(mut self) -> Self {
        self.is_naive = true;
        self
    }

    fn mode(&self) -> romulus::Mode {
        match self.member {
            Member::N => romulus::ROMULUS_N,
            Member::M => romulus::ROMULUS_M,
            _ => romulus::ROMULUS_T,
        }
    }

    fn nonce(&self, offset: u64) -> [u8; 16] {
        let nonce = [self.prefix, offset.to_be_bytes()];
        nonce.as_flattened().try_into().unwrap()
    }

    fn seal_segment(&self, offset: u64, aad: &[u8], msg: &[u8]) -> Vec<u8> {
        let nonce = self.nonce(offset);
        if self.is_naive {
            return self.mode().seal(&self.key, &nonce, aad, msg);
        }
        let cipher = Romulus::new(self.member, &self.key.into());
        cipher.encrypt(&nonce.into(), Payload { msg, aad }).unwrap()
    }

    fn open_segment(&self, offset: u64, aad: &[u8], msg: &[u8]) -> Option<Vec<u8>> {
        let nonce = self.nonce(offset);
        if self.is_naive {
            return self.mode().open(&self.key, &nonce, aad, msg);
        }
        let cipher = Romulus::new(self.member, &self.key.into());
        cipher.decrypt(&nonce.into(), Payload { msg, aad }).ok()
    }

    /// The plaintext of each segment, in a run of `len` bytes.
    fn segments(&self, len: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let step = self.segment_len;
        let starts = (0..len.max(1)).step_by(step);
        starts.map(move |start| start..len.min(start + step))
    }

    /// A run that authenticates, even if its head is false: `word` is the length and the mark.
    pub(crate) fn run(&self, offset: u64, word: u32, plaintext: &[u8]) -> Vec<u8> {
        let head = [&offset.to_be_bytes()[..], &word.to_be_bytes()].concat();
        let mut run = head.clone();
        for range in self.segments(plaintext.len()) {
            let offset = offset.wrapping_add(range.start as u64);
            run.extend(self.seal_segment(offset, &head, &plaintext[range]));
        }
        run
    }

    /// The bytes from `position` in the stream to the next grid line.
    pub(crate) fn room(&self, position: usize) -> usize {
        let block_len = block_len(self.segment_len);
        block_len - (position - HEADER_LEN) % block_len
    }

    /// The zeros before a run that would begin at `position`.
    pub(crate) fn zeros(&self, position: usize) -> usize {
        let room = self.room(position);
        if room < 29 { room } else { 0 }
    }

    pub(crate) fn run_len(&self, len: usize) -> usize {
        HEAD_LEN + len + TAG_LEN * len.div_ceil(self.segment_len).max(1)
    }

    /// The most plaintext that a run at `position` can hold.
    pub(crate) fn capacity(&self, position: usize) -> usize {
        let fits = |&len: &usize| self.run_len(len) <= self.room(position);
        let mut len = 0;
        for bit in (0..24).rev() {
            len = Some(len | 1 << bit).filter(fits).unwrap_or(len);
        }
        len
    }

    /// What this library writes, with a flush at each of `flushes`, which ascend.
    pub(crate) fn seal(&self, plaintext: &[u8], flushes: &[usize]) -> Vec<u8> {
        let (mut stream, mut offset) = (self.header.clone(), 0);
        loop {
            stream.resize(stream.len() + self.zeros(stream.len()), 0);
            let full = offset + self.capacity(stream.len());
            let flush = flushes.iter().copied().find(|&flush| flush > offset);
            let end = full.min(flush.unwrap_or(usize::MAX));
            let mark = if end > plaintext.len() { LAST } else { 0 };
            let piece = &plaintext[offset..end.min(plaintext.len())];
            stream.extend(self.run(offset as u64, piece.len() as u32 | mark, piece));
            if mark == LAST {
                return stream;
            }
            offset = end;
        }
    }

    /// Reads from the first run to the end or the first fault.
    pub(crate) fn open(&self, stream: &[u8]) -> Opened {
        let mut opened = Opened::default();
        opened.is_whole = self.read_runs(stream, &mut opened).is_some();
        opened
    }

    fn read_runs(&self, stream: &[u8], opened: &mut Opened) -> Option<()> {
        let mut position = HEADER_LEN;
        loop {
            let start = position + self.zeros(position);
            let zeros = stream.get(position..start)?;
            let head = stream.get(start..start + HEAD_LEN)?;
            let offset = u64::from_be_bytes(head[..8].try_into().unwrap());
            let word = u32::from_be_bytes(head[8..].try_into().unwrap());
            let len = (word & !LAST) as usize;
            let is_in_place = zeros.iter().all(|&byte| byte == 0)
                && offset == opened.plaintext.len() as u64
                && len <= self.capacity(start)
                && word != 0;
            is_in_place.then_some(())?;
            position = start + HEAD_LEN;
            for range in self.segments(len) {
                let segment = stream.get(position..position + range.len() + TAG_LEN)?;
                let plaintext = self.open_segment(offset + range.start as u64, head, segment)?;
                opened.plaintext.extend(plaintext);
                position += segment.len();
            }
            opened.runs.push(start..position);
            if word & LAST != 0 {
                return (position == stream.len()).then_some(());
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Opened {
    /// Every byte before the first bad segment.
    pub(crate) plaintext: Vec<u8>,
    /// Where the good runs lie in the stream.
    pub(crate) runs: Vec<Range<usize>>,
    pub(crate) is_whole: bool,
}

pub(crate) fn open(key: &[u8], ad: &[u8], stream: &[u8]) -> Opened {
    Model::of_stream(key, ad, stream).map_or_else(Opened::default, |model| model.open(stream))
}
