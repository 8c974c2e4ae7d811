//! STREAM's segments: their sizes and nonces, and sealing or opening a run of them as one batch.
//!
//! A *frame* is a segment followed by its tag, or by room for it.

use crate::backend::skinny::MAX_LANES;
use crate::batch::{self, Cipher, Decrypt, Encrypt};
use crate::{Key, Nonce, Romulus};
use std::{boxed::Box, format, io, vec::Vec};

pub(super) const TAG_LEN: usize = 16;

/// The highest number that fits the nonce. Only a last segment may have it.
pub(super) const MAX_NUMBER: u64 = u32::MAX as u64;

const MAX_SEGMENT_LEN: usize = 16 << 20;

/// A batch has at most one segment more than fits in this. Since a growing buffer briefly takes a
/// sixteenth more, that keeps the promise of 16 MiB and two segments.
const BATCH_BUDGET: usize = 14 << 20;

/// All that the two ends of a stream must agree on.
pub(super) struct Format {
    /// A writer or a reader is moved as a matter of course, so its key is on the heap, where it stays.
    cipher: Box<Romulus>,
    prefix: [u8; 11],
    associated_data: Box<[u8]>,
    pub(super) segment_len: usize,
}

impl Format {
    pub(super) fn new(
        cipher: &impl Cipher,
        prefix: &[u8; 11],
        associated_data: &[u8],
        segment_len: usize,
    ) -> io::Result<Self> {
        if !(1..=MAX_SEGMENT_LEN).contains(&segment_len) {
            let message = format!("a segment length is 1 byte to 16 MiB, not {segment_len} bytes");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let (member, keyed) = cipher.parts();
        let mut cipher = Box::new(Romulus::with_backend(
            member,
            &Key::default(),
            keyed.backend,
        ));
        (keyed.backend).copy_secret(&keyed.key, |key| cipher.0.key = *key);
        Ok(Self {
            cipher,
            prefix: *prefix,
            associated_data: associated_data.into(),
            segment_len,
        })
    }

    /// The length of a full frame.
    #[inline]
    pub(super) fn frame_len(&self) -> usize {
        self.segment_len + TAG_LEN
    }

    /// The segments in a full batch.
    #[inline]
    pub(super) fn batch_size(&self) -> usize {
        (BATCH_BUDGET / self.segment_len + 1).min(MAX_LANES)
    }

    /// Where a byte of plaintext lies among frames, both counted from the start of a segment.
    #[inline]
    pub(super) fn place_of(&self, offset: usize) -> usize {
        offset + offset / self.segment_len * TAG_LEN
    }

    /// The length of the frames that hold `len` bytes of plaintext.
    #[inline]
    pub(super) fn sealed_len(&self, len: usize) -> usize {
        len + len.div_ceil(self.segment_len).max(1) * TAG_LEN
    }

    /// Seals `frames`, numbered from `first`. If they `end` the stream, the final one is its last.
    #[inline]
    pub(super) fn seal(&self, first: u64, frames: &mut [u8], end: bool) -> aead::Result<()> {
        let mut jobs: Vec<_> = (self.with_nonces(first, frames, end))
            .map(|(nonce, frame)| {
                Encrypt::attached(&self.cipher, &nonce, &self.associated_data, frame)
            })
            .collect();
        batch::encrypt(&mut jobs)
    }

    /// The reverse of [`Self::seal`]. Returns how many frames come before the first that is not
    /// authentic. That one keeps its ciphertext, so it can be tried in another way.
    #[inline]
    pub(super) fn open(&self, first: u64, frames: &mut [u8], end: bool) -> usize {
        let mut jobs: Vec<_> = (self.with_nonces(first, frames, end))
            .map(|(nonce, frame)| {
                Decrypt::attached(&self.cipher, &nonce, &self.associated_data, frame)
            })
            .collect();
        match batch::decrypt(&mut jobs) {
            Ok(()) => jobs.len(),
            Err(_) => jobs.iter().take_while(|job| job.is_authentic()).count(),
        }
    }

    #[inline]
    fn with_nonces<'a>(
        &self,
        first: u64,
        frames: &'a mut [u8],
        end: bool,
    ) -> impl Iterator<Item = (Nonce, &'a mut [u8])> {
        let frames = frames.chunks_mut(self.frame_len());
        let after = first + frames.len() as u64;
        debug_assert!(after <= MAX_NUMBER + u64::from(end), "a nonce would repeat");
        (first..after).zip(frames).map(move |(number, frame)| {
            let mut nonce = Nonce::default();
            nonce[..11].copy_from_slice(&self.prefix);
            nonce[11..15].copy_from_slice(&(number as u32).to_be_bytes());
            nonce[15] = u8::from(end && number + 1 == after);
            (nonce, frame)
        })
    }
}
