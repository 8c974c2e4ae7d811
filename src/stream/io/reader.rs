//! The blocking reader.

use super::reading::{Format, Reading};
use super::{headerless::Headerless, locate::Locator, window::needs_a_seek};
use crate::{Key, Romulus, batch::Cipher};
use core::marker::PhantomData;
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::string::String;

/// Decrypts a stream. It gives out every byte before the first bad segment, and none from there on.
///
/// Only an end that has been authenticated makes `read` return 0, or `read_exact` give
/// `UnexpectedEof`. Until then, what has been read is authentic, but may be the start of a stream
/// that was cut or altered further on. That end also waits for the inner reader's, to show that nothing
/// follows; all the plaintext comes first.
///
/// It needs no `BufReader`, and never waits for more than its writer has sent. With a slice that takes a
/// whole run, 128 KiB by default, `read` opens straight into that slice. `C` is the cipher that
/// [`headerless`](Self::headerless) was given.
///
/// # Errors
///
/// `InvalidData` if the stream is refused. For a sealed stream it holds a [`stream::Error`](super::super::Error)
/// with the cause. Every later read repeats the error, until a seek.
///
/// `Interrupted` is retried. Any other error of the inner reader is passed on and loses nothing, so
/// the call can be repeated. But if the call was a `read_exact` that had been given some bytes, or a
/// read of text that had been given part of a character, the position goes back to the first byte that
/// the caller lacks. Unless the reader has been seeking, reads may then fail until a seek. They also do
/// after a panic.
pub struct Reader<R, C = Romulus> {
    source: Source<R>,
    reading: Reading,
    cipher: PhantomData<C>,
}

/// The inner reader. A read may have to move it, but only a seek can show that it is able to.
struct Source<R> {
    inner: R,
    seek: Option<fn(&mut R, SeekFrom) -> io::Result<u64>>,
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.inner.read(out)
    }
}

impl<R> Seek for Source<R> {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        self.seek.ok_or_else(needs_a_seek)?(&mut self.inner, from)
    }
}

impl<R: Read> Reader<R> {
    /// Opens the sealed stream that runs from the current position of `inner` to its end. Nothing is read
    /// yet, so a wrong key shows at the first read.
    ///
    /// # Errors
    ///
    /// None today.
    pub fn new(inner: R, key: &Key, associated_data: &[u8]) -> io::Result<Self> {
        Ok(Self::of(
            inner,
            Format::Sealed(Locator::new(key, associated_data)),
        ))
    }
}

impl<R: Read, C: Cipher> Reader<R, C> {
    /// Opens a stream that has no header. The arguments are those of its
    /// [`Writer::headerless`](super::Writer::headerless).
    ///
    /// That format does not say how much is coming, so a pass takes only the segments that one inner read
    /// brings. An error's message names the segment, counted from 0, and the cause as far as it is known.
    ///
    /// # Errors
    ///
    /// `InvalidInput` if `segment_len` is 0 or over 16 MiB.
    pub fn headerless(
        inner: R,
        cipher: C,
        prefix: &[u8; 11],
        associated_data: &[u8],
        segment_len: usize,
    ) -> io::Result<Self> {
        let format = Headerless::new(&cipher, prefix, associated_data, segment_len)?;
        Ok(Self::of(inner, Format::Headerless(format, None)))
    }

    fn of(inner: R, format: Format) -> Self {
        let source = Source { inner, seek: None };
        Self {
            source,
            reading: Reading::new(format),
            cipher: PhantomData,
        }
    }

    /// The inner reader.
    pub fn get_ref(&self) -> &R {
        &self.source.inner
    }

    /// The inner reader, to set a timeout, say. Bytes that are read from it would be missed.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.source.inner
    }

    /// Gives back the inner reader. What has been read ahead from it is lost.
    pub fn into_inner(self) -> R {
        self.source.inner
    }

    /// Runs one of the standard library's loops, which drop what they have read if a later read
    /// fails. `reads` also says how many bytes its caller keeps in that case.
    ///
    /// The position goes back to the first byte that was dropped, so a repeated call never skips anything.
    fn without_gaps<T>(
        &mut self,
        reads: impl FnOnce(&mut Plain<'_, Self>) -> (io::Result<T>, usize),
    ) -> io::Result<T> {
        let (start, has_failed) = (self.reading.position, false);
        let plain = &mut Plain {
            reader: self,
            has_failed,
        };
        let (outcome, kept) = reads(plain);
        // A bad segment stops every later read anyway, and with a better message.
        if plain.has_failed && !self.reading.is_refused() {
            self.reading.position = start + kept as u64;
        }
        outcome
    }
}

impl<R: Read, C: Cipher> Read for Reader<R, C> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if out.is_empty() {
            return Ok(0);
        }
        match self.reading.fill(&mut self.source, out.len(), out)? {
            0 => Ok((self.reading).give(out.len(), |at, bytes| {
                out[at..][..bytes.len()].copy_from_slice(bytes)
            })),
            given => Ok(given),
        }
    }

    fn read_exact(&mut self, out: &mut [u8]) -> io::Result<()> {
        self.without_gaps(|reader| (reader.read_exact(out), 0))
    }

    fn read_to_string(&mut self, text: &mut String) -> io::Result<usize> {
        let before = text.len();
        self.without_gaps(|reader| (reader.read_to_string(text), text.len() - before))
    }
}

impl<R: Read, C: Cipher> BufRead for Reader<R, C> {
    /// Gives at most the rest of one segment.
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.reading.fill(&mut self.source, 1, &mut [])?;
        Ok(self.reading.available())
    }

    fn consume(&mut self, amount: usize) {
        self.reading.position += amount.min(self.reading.available().len()) as u64;
    }

    fn read_line(&mut self, text: &mut String) -> io::Result<usize> {
        let before = text.len();
        self.without_gaps(|reader| (reader.read_line(text), text.len() - before))
    }
}

/// Offsets are those of the plaintext. The segments that are passed over are not checked.
///
/// The first `SeekFrom::End` authenticates the last segment and checks that nothing follows it, and so
/// does a read at or past the end before it returns 0. A seek that fails leaves the position as it was, and goes on where it stopped if it is
/// repeated.
impl<R: Read + Seek, C: Cipher> Seek for Reader<R, C> {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        self.source.seek = Some(R::seek);
        self.reading.seek(&mut self.source, from)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.reading.position)
    }
}

/// A reader with only the required methods, through which to reach the standard library's others.
struct Plain<'a, R> {
    reader: &'a mut R,
    /// Tells its errors from those that a loop makes itself, at the end or on text that is not UTF-8.
    has_failed: bool,
}

impl<R: Read> Read for Plain<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        (self.reader.read(out)).inspect_err(|_| self.has_failed = true)
    }
}

impl<R: BufRead> BufRead for Plain<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        (self.reader.fill_buf()).inspect_err(|_| self.has_failed = true)
    }

    fn consume(&mut self, amount: usize) {
        self.reader.consume(amount);
    }
}

opaque_debug!([R, C] Reader<R, C>);
