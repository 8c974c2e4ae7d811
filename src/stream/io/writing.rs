//! Gathering plaintext into runs, and sending them sealed.

use super::buffer::Buffer;
use super::headerless::{Headerless, MAX_NUMBER};
use super::window::uninterrupted;
use crate::stream::{Error, Sealer, grid::TAG_LEN, header::HEADER_LEN, segments::Sides};
use core::{mem, ops::Range};
use std::io::{self, ErrorKind, Write};
use std::{boxed::Box, format, string::String};

pub(super) enum Format {
    /// On the heap, so that moving a writer leaves no key behind.
    #[cfg_attr(not(feature = "getrandom"), allow(dead_code))]
    Sealed(Box<Sealer>),
    /// With the number of the first segment that is not sealed.
    Headerless(Headerless, u64),
}

/// The next run, or the next pass of a stream that has no runs.
struct Layout {
    /// The bytes that come before its first frame.
    lead: usize,
    segment_len: usize,
    /// The most plaintext that it holds.
    room: usize,
    /// The most bytes that this or any later one takes in the buffer.
    longest: usize,
}

impl Layout {
    /// Where a byte of its plaintext lies.
    fn place_of(&self, offset: usize) -> usize {
        self.lead + offset + offset / self.segment_len * TAG_LEN
    }

    fn sealed_len(&self, len: usize) -> usize {
        self.lead + len + len.div_ceil(self.segment_len).max(1) * TAG_LEN
    }
}

pub(super) struct Writing {
    pub(super) format: Format,
    /// First any sealed bytes, and then the frames that are being filled.
    buffer: Buffer,
    /// The part of the sealed bytes that the inner writer has yet to take.
    unsent: Range<usize>,
    /// The bytes of plaintext that are not sealed. Without a header, once there are any, one stays
    /// between calls until the end, so that the last segment is not empty.
    waiting: usize,
    state: State,
}

enum State {
    Open,
    /// The last segment is sealed, though perhaps not sent.
    Ended,
    Failed(ErrorKind, String),
}

impl State {
    /// The kind is never one that invites the caller to try again.
    #[cold]
    fn failed(cause: &io::Error) -> Self {
        let kind = if is_passing(cause) {
            ErrorKind::Other
        } else {
            cause.kind()
        };
        Self::Failed(kind, format!("the stream has already failed: {cause}"))
    }
}

#[inline]
fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}

/// Fails the writer if it is dropped, which only a panic does: every other path forgets it.
struct FailOnPanic<'a>(&'a mut Writing);

impl Drop for FailOnPanic<'_> {
    fn drop(&mut self) {
        self.0.state = State::failed(&io::Error::other("a write has panicked"));
    }
}

impl Writing {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            buffer: Buffer::default(),
            unsent: 0..0,
            waiting: 0,
            state: State::Open,
        }
    }

    #[cfg(feature = "getrandom")]
    #[inline]
    pub(super) fn sealed(
        key: &crate::Key,
        associated_data: &[u8],
        options: crate::stream::Options,
    ) -> io::Result<Self> {
        options.start()?;
        let sealer = crate::Backend::detect().guard(|_| {
            let salt = &crate::stream::slices::random_salt()?;
            let sealer = Sealer::with_options(key, associated_data, salt, options);
            Ok::<_, Error>(Box::new(sealer))
        })?;
        Ok(Self::new(Format::Sealed(sealer)))
    }

    /// Takes some of `data`, or else fails having taken none. If the caller `is_bound` to give the rest
    /// or to fail the stream, no byte need be held back for the last segment.
    pub(super) fn write(
        &mut self,
        inner: &mut impl Write,
        data: &[u8],
        is_bound: bool,
    ) -> io::Result<usize> {
        if matches!(self.state, State::Ended) {
            return Err(Error::Finished.into());
        }
        let is_sealed = matches!(self.format, Format::Sealed(_));
        // The byte after a pass shows that the pass does not end the stream.
        let extra = usize::from(!is_sealed && !is_bound);
        let taken = self.attempt(|this| {
            this.send(inner)?;
            let mut layout = this.layout()?;
            if this.waiting >= layout.room + extra
                && !data.is_empty()
                && this.numbers_left() > layout.room as u64
            {
                this.seal(layout.room, None, false)?;
                this.send(inner)?;
                layout = this.layout()?;
            }
            let most = (this.numbers_left() - this.waiting as u64).min(data.len() as u64) as usize;
            if this.waiting == 0 && extra == 0 && most >= layout.room + usize::from(!is_sealed) {
                this.seal(layout.room, Some(&data[..layout.room]), false)?;
                return Ok(layout.room);
            }
            let taken = most.min((layout.room + extra).saturating_sub(this.waiting));
            this.gather(&layout, &data[..taken])?;
            Ok(taken)
        })?;
        if taken == 0 && !data.is_empty() {
            let message = "the stream is too long: it has used all 2^32 segment numbers";
            return Err(io::Error::new(ErrorKind::FileTooLarge, message));
        }
        Ok(taken)
    }

    /// Runs `writes`, after whose failure the caller cannot know where to go on. That holds even if
    /// they took nothing, since a caller such as `io::copy` drops the bytes that it had read.
    pub(super) fn all_or_fail(
        &mut self,
        writes: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        if matches!(self.state, State::Ended) {
            return writes(self);
        }
        self.attempt(|this| writes(this).inspect_err(|error| this.state = State::failed(error)))
    }

    /// Sends all that the format allows, and gives up the memory that held it.
    pub(super) fn flush(&mut self, inner: &mut impl Write) -> io::Result<()> {
        self.attempt(|this| {
            this.send(inner)?;
            let len = match &this.format {
                Format::Sealed(_) => this.waiting,
                Format::Headerless(format, _) => {
                    this.waiting.saturating_sub(1) / format.segment_len * format.segment_len
                }
            };
            if len > 0 {
                this.seal(len, None, false)?;
                this.send(inner)?;
            }
            this.buffer.shrink_to(0..this.waiting);
            uninterrupted(|| inner.flush())
        })
    }

    pub(super) fn finish(&mut self, inner: &mut impl Write) -> io::Result<()> {
        self.attempt(|this| {
            while matches!(this.state, State::Open) {
                this.send(inner)?;
                this.seal(this.waiting, None, true)?;
            }
            Ok(())
        })?;
        self.flush(inner)
    }

    /// Runs `step` unless the writer has failed, and remembers an error that is final.
    fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> io::Result<T>) -> io::Result<T> {
        if let State::Failed(kind, message) = &self.state {
            return Err(io::Error::new(*kind, message.as_str()));
        }
        let watched = FailOnPanic(self);
        let outcome = step(watched.0);
        mem::forget(watched);
        outcome.inspect_err(|error| {
            if !is_passing(error) && !matches!(self.state, State::Failed(..)) {
                self.state = State::failed(error);
            }
        })
    }

    fn layout(&self) -> Result<Layout, Error> {
        Ok(match &self.format {
            Format::Sealed(sealer) => {
                let place = sealer.place()?;
                Layout {
                    lead: sealer.header().len() + place.lead_len(),
                    segment_len: place.segment_len() as usize,
                    room: place.room() as usize,
                    longest: HEADER_LEN + place.block_len() as usize,
                }
            }
            Format::Headerless(format, _) => Layout {
                lead: 0,
                segment_len: format.segment_len,
                room: format.pass_size() * format.segment_len,
                longest: format.pass_size() * format.frame_len() + 1 + TAG_LEN,
            },
        })
    }

    /// The bytes of plaintext for which there are still nonces, those that wait included.
    fn numbers_left(&self) -> u64 {
        match &self.format {
            Format::Sealed(_) => u64::MAX,
            Format::Headerless(format, next) => (MAX_NUMBER + 1 - next) * format.segment_len as u64,
        }
    }

    fn grow_for(&mut self, layout: &Layout, len: usize) -> io::Result<()> {
        self.buffer.grow_to(layout.sealed_len(len), layout.longest)
    }

    fn gather(&mut self, layout: &Layout, mut data: &[u8]) -> io::Result<()> {
        self.grow_for(layout, self.waiting + data.len())?;
        while !data.is_empty() {
            let piece;
            (piece, data) = data.split_at(
                data.len()
                    .min(layout.segment_len - self.waiting % layout.segment_len),
            );
            self.buffer[layout.place_of(self.waiting)..][..piece.len()].copy_from_slice(piece);
            self.waiting += piece.len();
        }
        Ok(())
    }

    /// Seals `plaintext`, or else the first `len` waiting bytes. Their nonces are spent before anything is
    /// sent, so a retry can only send the same bytes again.
    #[inline]
    fn seal(&mut self, len: usize, plaintext: Option<&[u8]>, mut ends: bool) -> io::Result<()> {
        debug_assert_eq!(self.unsent, 0..0);
        let layout = self.layout()?;
        self.grow_for(&layout, len)?;
        let frames = &mut self.buffer[..layout.sealed_len(len)];
        match &mut self.format {
            Format::Sealed(sealer) => {
                let head = sealer.place()?.head_for(len, ends);
                sealer.seal_frames(head, plaintext, frames)?;
                ends = head.is_last;
            }
            Format::Headerless(format, next) => {
                (format.process(*next, len, ends, Sides::Seal { plaintext, frames }))
                    .or(Err(io::ErrorKind::InvalidInput))?;
                *next += len.div_ceil(format.segment_len) as u64;
            }
        }
        self.unsent = 0..layout.sealed_len(len);
        self.waiting -= if plaintext.is_none() { len } else { 0 };
        if ends {
            self.state = State::Ended;
        }
        Ok(())
    }

    /// Sends what is sealed, and moves what waits behind it to the front.
    fn send(&mut self, inner: &mut impl Write) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match uninterrupted(|| inner.write(&self.buffer[self.unsent.clone()]))? {
                0 => return Err(ErrorKind::WriteZero.into()),
                count => self.unsent.start += count,
            }
        }
        if let sent @ 1.. = mem::take(&mut self.unsent).end {
            self.buffer.copy_within(sent..sent + self.waiting, 0);
        }
        Ok(())
    }
}
