//! Gathering plaintext into batches, and writing them out sealed.

use super::buffer::Buffer;
use super::format::{Format, MAX_NUMBER, TAG_LEN};
use super::uninterrupted;
use crate::batch::Cipher;
use core::{fmt, marker::PhantomData, mem, ops::Range};
use std::io::{self, ErrorKind, Write};
use std::{format, string::String};

/// Encrypts what is written to it. **End it with [`finish`](Self::finish).**
///
/// Dropping it writes nothing more, so a writer that fails or panics half-way leaves a stream that
/// is refused as truncated.
///
/// It holds data back until it has a batch, and needs no `BufWriter`. [`flush`](Write::flush) sends
/// every segment that is known not to be the last. Up to one segment stays behind, since the format
/// has no short segment but the last.
///
/// # Errors of the inner writer
///
/// `Interrupted` is retried. After `WouldBlock` or `TimedOut`, `write`, `flush` and `try_finish` can
/// be repeated, and nothing is lost. Any other error is final, and so is a panic, or any error of
/// `write_all` or `write_fmt`, which cannot say how much they took. Every later call then fails, so
/// that a stream with a hole in it cannot be finished. No segment is ever sealed twice.
#[must_use = "a stream is truncated unless it is finished"]
pub struct Writer<W, C> {
    inner: W,
    format: Format,
    /// Frames: first any that are sealed, and then those that are being filled.
    buffer: Buffer,
    /// The part of the sealed frames that `inner` has yet to take.
    unsent: Range<usize>,
    /// The number of the first segment that is not sealed.
    next: u64,
    /// The bytes of plaintext that are not sealed. Once there are any, one always stays until the
    /// end, so that the last segment is not empty.
    waiting: usize,
    state: State,
    cipher: PhantomData<C>,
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
        let kind = match is_passing(cause) {
            true => ErrorKind::Other,
            false => cause.kind(),
        };
        Self::Failed(kind, format!("the stream has already failed: {cause}"))
    }
}

#[inline]
fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}

/// Fails the writer if it is dropped, which only a panic does: every other path forgets it.
struct FailOnPanic<'a, W, C>(&'a mut Writer<W, C>);

impl<W, C> Drop for FailOnPanic<'_, W, C> {
    fn drop(&mut self) {
        self.0.state = State::failed(&io::Error::other("a write has panicked"));
    }
}

/// A writer with only the required methods, through which to reach the standard library's others.
struct Plain<'a, W>(&'a mut W);

impl<W: Write> Write for Plain<'_, W> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.0.write(data)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<W: Write, C: Cipher> Writer<W, C> {
    /// Starts a stream whose segments hold `segment_len` bytes of plaintext. 16 KiB is a good length.
    ///
    /// **Never use a `prefix` twice under one key**, not even for a stream that was abandoned. Every
    /// segment authenticates `associated_data`. Neither is written, nor is the length.
    ///
    /// # Errors
    ///
    /// `InvalidInput` if `segment_len` is 0 or over 16 MiB.
    pub fn new(
        inner: W,
        cipher: C,
        prefix: &[u8; 11],
        associated_data: &[u8],
        segment_len: usize,
    ) -> io::Result<Self> {
        let format = Format::new(&cipher, prefix, associated_data, segment_len)?;
        Ok(Self {
            inner,
            // The byte after a batch shows that the batch does not end the stream.
            buffer: Buffer::new(format.batch_size() * format.frame_len() + 1 + TAG_LEN),
            format,
            unsent: 0..0,
            next: 0,
            waiting: 0,
            state: State::Open,
            cipher: PhantomData,
        })
    }

    /// Writes the rest of the stream, flushes the inner writer and returns it.
    ///
    /// # Errors
    ///
    /// Those of the inner writer, now or earlier. The stream may then be incomplete. If the inner
    /// writer can return `WouldBlock`, call [`try_finish`](Self::try_finish) first.
    pub fn finish(mut self) -> io::Result<W> {
        self.try_finish()?;
        Ok(self.inner)
    }

    /// Like [`finish`](Self::finish), but it can be called again after `WouldBlock` or `TimedOut`.
    /// No more can be written once the last segment is sealed.
    ///
    /// # Errors
    ///
    /// Those of the inner writer, now or earlier.
    pub fn try_finish(&mut self) -> io::Result<()> {
        self.attempt(|this| {
            this.send()?;
            if matches!(this.state, State::Open) {
                this.seal(this.waiting, true)?;
                this.state = State::Ended;
            }
            Ok(())
        })?;
        self.flush()
    }

    /// The inner writer.
    pub fn get_ref(&self) -> &W {
        &self.inner
    }

    /// Runs `step` unless the writer has failed, and remembers an error that is final.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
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

    /// Runs `writes`, after whose failure the caller cannot know where to go on. That holds even if
    /// they took nothing, since a caller such as `io::copy` drops the bytes that it had read.
    fn all_or_fail(
        &mut self,
        writes: impl FnOnce(&mut Plain<'_, Self>) -> io::Result<()>,
    ) -> io::Result<()> {
        if matches!(self.state, State::Ended) {
            return writes(&mut Plain(self));
        }
        self.attempt(|this| {
            writes(&mut Plain(this)).inspect_err(|error| this.state = State::failed(error))
        })
    }

    /// Seals the first `len` waiting bytes. Their numbers are spent before anything is sent, so a
    /// retry can only send the same bytes again.
    fn seal(&mut self, len: usize, end: bool) -> io::Result<()> {
        debug_assert_eq!(self.unsent, 0..0);
        let sealed_len = self.format.sealed_len(len);
        self.buffer.grow_to(sealed_len)?;
        (self.format)
            .seal(self.next, &mut self.buffer[..sealed_len], end)
            .map_err(|_| io::Error::other("the associated data is too long"))?;
        self.next += len.div_ceil(self.format.segment_len) as u64;
        self.waiting -= len;
        self.unsent = 0..sealed_len;
        Ok(())
    }

    /// Sends what is sealed, and moves what waits behind it to the front.
    fn send(&mut self) -> io::Result<()> {
        if self.unsent.end == 0 {
            return Ok(());
        }
        while !self.unsent.is_empty() {
            match uninterrupted(|| self.inner.write(&self.buffer[self.unsent.clone()]))? {
                0 => return Err(ErrorKind::WriteZero.into()),
                count => self.unsent.start += count,
            }
        }
        let sent = self.unsent.end;
        self.buffer.copy_within(sent..sent + self.waiting, 0);
        self.unsent = 0..0;
        Ok(())
    }

    /// Seals and sends every segment that has a byte after it.
    fn send_all_but_last(&mut self) -> io::Result<()> {
        self.send()?;
        let segment_len = self.format.segment_len;
        if self.waiting > segment_len {
            self.seal((self.waiting - 1) / segment_len * segment_len, false)?;
        }
        self.send()
    }

    /// How many more bytes the buffer and the segment numbers allow.
    fn room(&self) -> usize {
        let segment_len = self.format.segment_len;
        let in_buffer = self.format.batch_size() * segment_len + 1;
        let in_stream = (MAX_NUMBER + 1 - self.next) * segment_len as u64;
        in_stream.min(in_buffer as u64) as usize - self.waiting
    }
}

impl<W: Write, C: Cipher> Write for Writer<W, C> {
    /// A stream has at most 2^32 segments. Beyond that the error is `FileTooLarge`, and what this
    /// has accepted can still be finished.
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        if matches!(self.state, State::Ended) {
            let message = "the stream is already finished";
            return Err(io::Error::new(ErrorKind::InvalidInput, message));
        }
        // All that can fail comes first, since an error promises that none of `data` was taken.
        self.attempt(|this| {
            match this.room() {
                0 => this.send_all_but_last()?,
                _ => this.send()?,
            }
            let waiting = this.waiting + data.len().min(this.room());
            this.buffer.grow_to(this.format.sealed_len(waiting))
        })?;
        let taken = data.len().min(self.room());
        if taken == 0 && !data.is_empty() {
            let message = "the stream is too long: it has used all 2^32 segment numbers";
            return Err(io::Error::new(ErrorKind::FileTooLarge, message));
        }
        let (segment_len, mut rest) = (self.format.segment_len, &data[..taken]);
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(rest.len().min(segment_len - self.waiting % segment_len));
            self.buffer[self.format.place_of(self.waiting)..][..piece.len()].copy_from_slice(piece);
            self.waiting += piece.len();
        }
        Ok(taken)
    }

    fn write_all(&mut self, data: &[u8]) -> io::Result<()> {
        self.all_or_fail(|writer| writer.write_all(data))
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> io::Result<()> {
        self.all_or_fail(|writer| writer.write_fmt(arguments))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|this| {
            this.send_all_but_last()?;
            uninterrupted(|| this.inner.flush())
        })
    }
}

/// It leaves out the inner writer too, so that any writer will do.
impl<W, C> fmt::Debug for Writer<W, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer")
            .field("segment_len", &self.format.segment_len)
            .finish_non_exhaustive()
    }
}

/// Only from in here can a stream start near the end of its numbers.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::{RomulusN, aead::KeyInit};
    use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
    use std::vec::Vec;

    #[test]
    fn the_counter_ends_with_an_error_and_the_stream_can_be_finished() {
        let cipher = RomulusN::new(&[1; 16].into());
        let oracle = StreamBE32::from_aead(cipher.clone(), &[2; 11].into());
        for count in [1, 2, 64, 65, 66] {
            let first = u32::MAX - (count - 1);
            let mut writer = Writer::new(Vec::new(), &cipher, &[2; 11], b"", 3).unwrap();
            writer.next = first.into();
            writer.write_all(&b"abc".repeat(count as usize)).unwrap();
            for _ in 0..2 {
                let error = writer.write(b"d").unwrap_err();
                assert_eq!(error.kind(), ErrorKind::FileTooLarge);
            }
            let seal = |number| oracle.encrypt(number, number == u32::MAX, &b"abc"[..]);
            let expected: Vec<_> = (first..=u32::MAX).flat_map(|n| seal(n).unwrap()).collect();
            assert_eq!(writer.finish().unwrap(), expected);
        }
    }
}
