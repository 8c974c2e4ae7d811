//! Where the runs of a sealed stream lie.
//!
//! After the header, a stream is a grid of *blocks*, each the size of one full run. No run crosses a
//! grid line, so a run begins on every one, and a seek can start reading there.
//!
//! Lengths within a block are `u32`, which a 16-bit processor needs and a 32-bit one divides quickly.

use super::Error;
use core::num::NonZeroU32;

pub(super) const TAG_LEN: usize = 16;
pub(super) const HEAD_LEN: usize = 12;
const MAX_SEGMENT_LEN: u32 = 64 << 10;

/// Enough to fill the widest kernel.
pub(super) const SEGMENTS_IN_A_BLOCK: u32 = 128;

/// The shortest run that holds a byte. Less than this of a block is filled with zeros.
const SHORTEST_RUN: u32 = (HEAD_LEN + 1 + TAG_LEN) as u32;

/// The most that can come before a run's segments: those zeros, and its head.
pub(super) const MAX_LEAD_LEN: usize = SHORTEST_RUN as usize - 1 + HEAD_LEN;

const LAST: u32 = 1 << 31;

/// What a run says of itself. It is the associated data of each of its segments.
#[derive(Clone, Copy)]
pub(super) struct Head {
    /// That of its plaintext.
    pub(super) offset: u64,
    pub(super) len: u32,
    pub(super) is_last: bool,
}

impl Head {
    #[inline]
    pub(super) fn to_bytes(self) -> [u8; HEAD_LEN] {
        let flagged = self.len | if self.is_last { LAST } else { 0 };
        let [_, _, _, _, bytes @ ..] =
            (u128::from(self.offset) << 32 | u128::from(flagged)).to_be_bytes();
        bytes
    }

    #[inline]
    fn from_bytes(bytes: &[u8]) -> Self {
        let all = bytes
            .iter()
            .fold(0, |all, &byte| all << 8 | u128::from(byte));
        let (offset, flagged) = ((all >> 32) as u64, all as u32);
        Self {
            offset,
            len: flagged & !LAST,
            is_last: flagged & LAST != 0,
        }
    }

    /// The offset at which its plaintext ends.
    #[inline]
    pub(super) fn end(self) -> u64 {
        self.offset + u64::from(self.len)
    }
}

/// A place between two runs.
#[derive(Clone, Copy)]
pub(super) struct Place {
    segment_len: NonZeroU32,
    /// The blocks that are behind it, and the bytes of the next.
    block: u64,
    in_block: u32,
    /// The plaintext that is behind it.
    pub(super) offset: u64,
}

impl Place {
    #[inline]
    pub(super) fn start(segment_len: usize) -> Result<Self, Error> {
        // A 16-bit processor could not count the longest segments with their tags.
        let is_allowed = |len: &u32| *len <= MAX_SEGMENT_LEN && segment_len <= usize::MAX - TAG_LEN;
        let allowed = u32::try_from(segment_len)
            .ok()
            .filter(is_allowed)
            .and_then(NonZeroU32::new);
        let segment_len = allowed.ok_or(Error::SegmentLen(segment_len))?;
        Ok(Self {
            segment_len,
            block: 0,
            in_block: 0,
            offset: 0,
        })
    }

    #[inline]
    pub(super) fn segment_len(self) -> u32 {
        self.segment_len.get()
    }

    /// A *frame* is a segment and its tag.
    #[inline]
    pub(super) fn frame_len(self) -> NonZeroU32 {
        self.segment_len.saturating_add(TAG_LEN as u32)
    }

    #[inline]
    pub(super) fn block_len(self) -> u32 {
        HEAD_LEN as u32 + SEGMENTS_IN_A_BLOCK * self.frame_len().get()
    }

    /// The frames of `len` bytes of plaintext. An empty run has one empty segment.
    #[inline]
    pub(super) fn frames_len(self, len: u32) -> u32 {
        len + TAG_LEN as u32 * (len.saturating_sub(1) / self.segment_len + 1)
    }

    /// The zeros that come first, and the place after them.
    #[inline]
    fn padded(self) -> (u32, Self) {
        match self.block_len() - self.in_block {
            zeros @ ..SHORTEST_RUN => (
                zeros,
                Self {
                    block: self.block + 1,
                    in_block: 0,
                    ..self
                },
            ),
            _ => (0, self),
        }
    }

    /// The *lead* of the next run: any zeros, and its head.
    #[inline]
    pub(super) fn lead_len(self) -> usize {
        self.padded().0 as usize + HEAD_LEN
    }

    /// The most plaintext that the next run can hold.
    #[inline]
    pub(super) fn room(self) -> u32 {
        let frames = self.block_len() - self.padded().1.in_block - HEAD_LEN as u32;
        let short = (frames % self.frame_len()).saturating_sub(TAG_LEN as u32);
        frames / self.frame_len() * self.segment_len() + short
    }

    /// The next run of a writer that has `len` bytes, and perhaps no more to come. A run that fills its
    /// room is never the last, so a writer need not know what follows before it sends one.
    #[inline]
    pub(super) fn head_for(self, len: usize, ends: bool) -> Head {
        let (offset, len) = (
            self.offset,
            self.room().min(len.try_into().unwrap_or(u32::MAX)),
        );
        Head {
            offset,
            len,
            is_last: ends && len < self.room(),
        }
    }

    /// The place after the next run.
    #[inline]
    pub(super) fn after(self, head: Head) -> Self {
        let (_, start) = self.padded();
        let in_block = start.in_block + HEAD_LEN as u32 + self.frames_len(head.len);
        Self {
            in_block,
            offset: head.end(),
            ..start
        }
    }

    /// The length of the runs that hold `len` more bytes and end the stream, or else `usize::MAX`.
    #[inline]
    pub(super) fn sealed_len(mut self, mut len: usize) -> usize {
        let mut sealed_len = 0usize;
        loop {
            let head = self.head_for(len, true);
            let run_len = self.lead_len() as u32 + self.frames_len(head.len);
            // Full blocks are all alike, and leave the place as it was.
            let is_block = run_len == self.block_len() && self.in_block == run_len;
            let repeats = if is_block {
                len.checked_div(head.len as usize).unwrap_or(1)
            } else {
                1
            };
            let run_len = usize::try_from(run_len).unwrap_or(usize::MAX);
            sealed_len = sealed_len.saturating_add(run_len.saturating_mul(repeats));
            if head.is_last {
                return sealed_len;
            }
            (self, len) = (self.after(head), len - repeats * head.len as usize);
        }
    }

    /// Checks the `lead` of the next run. Its offset must be this place's, or after a seek, at most
    /// that. The head is not authentic until one of its segments is.
    #[inline]
    pub(super) fn read_head(self, lead: &[u8], is_sought: bool) -> Result<Head, Error> {
        let (zeros, head) = lead.split_at(lead.len().saturating_sub(HEAD_LEN));
        let head = Head::from_bytes(head);
        let is_placed = head.offset == self.offset || is_sought && head.offset < self.offset;
        let fits = head.len <= self.room() && head.offset.checked_add(head.len.into()).is_some();
        match zeros.iter().all(|&byte| byte == 0)
            && is_placed
            && fits
            && (head.len > 0 || head.is_last)
        {
            true => Ok(head),
            false => Err(Error::Altered {
                offset: self.offset,
            }),
        }
    }
}

/// What only a reader that seeks needs.
#[cfg(feature = "std")]
impl Place {
    /// The bytes between the header and here.
    pub(super) fn position(self) -> u64 {
        self.block * u64::from(self.block_len()) + u64::from(self.in_block)
    }

    /// The block of the next run.
    pub(super) fn next_block(self) -> u64 {
        self.padded().1.block
    }

    /// The earliest block that can hold the plaintext at `offset`, which is from here on.
    pub(super) fn earliest_block_of(self, offset: u64) -> u64 {
        let most_in_a_block = SEGMENTS_IN_A_BLOCK * self.segment_len();
        self.next_block() + (offset - self.offset) / u64::from(most_in_a_block)
    }

    /// The start of a block, whose first run must begin by `offset`.
    pub(super) fn at_block(self, block: u64, offset: u64) -> Self {
        Self {
            block,
            in_block: 0,
            offset,
            ..self
        }
    }

    pub(super) fn at_offset(self, offset: u64) -> Self {
        Self { offset, ..self }
    }

    pub(super) fn left_in_block(self) -> usize {
        let (zeros, start) = self.padded();
        (zeros + self.block_len() - start.in_block) as usize
    }
}
