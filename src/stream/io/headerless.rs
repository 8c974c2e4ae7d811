//! The stream without a header, whose bytes are those of `aead_stream::StreamBE32`.

use crate::batch::Cipher;
use crate::romulus::run::Nonces;
use crate::stream::grid::{SEGMENTS_IN_A_BLOCK, TAG_LEN};
use crate::stream::segments::{self, Segments, Sides};
use crate::{Key, Romulus};
use std::io::{self, ErrorKind};
use std::{boxed::Box, format};

/// The highest number that fits the nonce. Only a last segment may have it.
pub(super) const MAX_NUMBER: u64 = u32::MAX as u64;

const MAX_SEGMENT_LEN: usize = 16 << 20;

/// A pass has at most one segment more than fits in this. Since a growing buffer briefly takes a
/// sixteenth more, that keeps the promise of 16 MiB and two segments.
const PASS_BUDGET: usize = 14 << 20;

/// All that the two ends of a stream must agree on.
pub(super) struct Headerless {
    /// A writer or a reader is moved as a matter of course, so its key is on the heap, where it stays.
    cipher: Box<Romulus>,
    prefix: [u8; 11],
    associated_data: Box<[u8]>,
    pub(super) segment_len: usize,
}

impl Headerless {
    pub(super) fn new(
        cipher: &impl Cipher,
        prefix: &[u8; 11],
        associated_data: &[u8],
        segment_len: usize,
    ) -> io::Result<Self> {
        if !(1..=MAX_SEGMENT_LEN).contains(&segment_len) {
            let message = format!("a segment length is 1 byte to 16 MiB, not {segment_len} bytes");
            return Err(io::Error::new(ErrorKind::InvalidInput, message));
        }
        let (member, keyed) = cipher.parts();
        let mut cipher = Box::new(Romulus::with_backend(
            member,
            &Key::default(),
            keyed.backend,
        ));
        (keyed.backend).copy_secret(&keyed.key, |key| cipher.0.key = *key);
        let (prefix, associated_data) = (*prefix, associated_data.into());
        Ok(Self {
            cipher,
            prefix,
            associated_data,
            segment_len,
        })
    }

    pub(super) fn frame_len(&self) -> usize {
        self.segment_len + TAG_LEN
    }

    /// The segments that are sealed or opened together.
    pub(super) fn pass_size(&self) -> usize {
        (PASS_BUDGET / self.segment_len + 1).min(SEGMENTS_IN_A_BLOCK as usize)
    }

    /// Seals or opens `len` bytes, from segment `first` on. If they `end` the stream, the final segment
    /// is its last. See [`segments::process`].
    #[inline]
    pub(super) fn process(
        &self,
        first: u64,
        len: usize,
        ends: bool,
        sides: Sides<'_>,
    ) -> Result<(), usize> {
        let after = first + len.div_ceil(self.segment_len).max(1) as u64;
        debug_assert!(
            after <= MAX_NUMBER + u64::from(ends),
            "a nonce would repeat"
        );
        let [ref prefix @ .., a, b, c] = self.prefix;
        let first = u64::from_be_bytes([a, b, c, 0, 0, 0, 0, 0]) | first << 8;
        let nonces = Nonces {
            prefix,
            first,
            step: 1 << 8,
            last_flag: ends,
        };
        let (ad, segment_len) = (&*self.associated_data, self.segment_len);
        segments::process::<Romulus>(
            &self.cipher,
            Segments {
                ad,
                nonces,
                segment_len,
                len,
            },
            sides,
        )
    }
}

/// Why a reader refuses a segment.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    /// The stream ends before the segment, or has less of it than a tag.
    Truncated,
    /// The segment is authentic as the last, and data follows it.
    Extended,
    /// A full segment is not authentic, as the last or otherwise.
    Altered,
    /// A short segment is not authentic. Only the end of the stream shows where its tag is, so a cut
    /// or an addition looks like any other change.
    BadEnd,
}

impl Cause {
    /// Until some segment has opened, the fault may lie with the reader's own arguments.
    pub(super) fn at(self, number: u64, any_opened: bool) -> io::Error {
        let cause = match self {
            Self::Truncated => "is missing: the stream is truncated",
            Self::Extended => "is the last, but data follows it: the stream is extended",
            Self::Altered if number == MAX_NUMBER => {
                "has the highest number, but is not the last: the stream is too long, or altered"
            }
            Self::Altered => "is not authentic: it was altered or moved",
            Self::BadEnd => {
                "is not authentic: it was altered, or the stream is truncated or extended there"
            }
        };
        let doubt = match self {
            Self::Altered | Self::BadEnd if !any_opened => {
                ", unless the key, prefix, associated data or segment length is wrong"
            }
            _ => "",
        };
        io::Error::new(
            ErrorKind::InvalidData,
            format!("segment {number} {cause}{doubt}"),
        )
    }
}
