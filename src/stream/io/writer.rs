//! The blocking writer.

use super::headerless::Headerless;
use super::writing::{Format, Writing};
#[cfg(feature = "getrandom")]
use crate::{Key, stream::Options};
use crate::{Romulus, batch::Cipher};
use core::{fmt, marker::PhantomData};
use std::io::{self, Write};

/// Encrypts what is written to it. **End it with [`finish`](Self::finish).**
///
/// ```
/// # #[cfg(feature = "getrandom")] {
/// use skinny_romulus::{Key, aead::Generate, stream};
/// use std::io::{self, Write};
///
/// let key = Key::generate();
/// let mut writer = stream::Writer::new(Vec::new(), &key, b"log 7")?;
/// writeln!(writer, "21.5 C")?;
/// let sealed = writer.finish()?;
///
/// let reader = stream::Reader::new(&sealed[..], &key, b"log 7")?;
/// assert_eq!(io::read_to_string(reader)?, "21.5 C\n");
/// # }
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// It holds up to one run back, 128 KiB by default, and needs no `BufWriter`. [`flush`](Write::flush) sends all
/// that was written, and the peer can read that at once. Dropping it writes nothing more, so a writer
/// that fails or panics half-way leaves a stream that is refused as truncated.
///
/// `C` is the cipher that [`headerless`](Self::headerless) was given.
///
/// # Errors of the inner writer
///
/// `Interrupted` is retried. After `WouldBlock` or `TimedOut`, `write`, `flush` and `try_finish` can
/// be repeated, and nothing is lost. Any other error is final, and so is a panic, or any error of
/// `write_all` or `write_fmt`, which cannot say how much they took. Every later call then fails, so
/// that a stream with a hole in it cannot be finished. No segment is ever sealed twice.
#[must_use = "a stream is truncated unless it is finished"]
pub struct Writer<W, C = Romulus> {
    inner: W,
    writing: Writing,
    cipher: PhantomData<C>,
}

#[cfg(feature = "getrandom")]
impl<W: Write> Writer<W> {
    /// Starts a sealed stream with the default [`Options`]. Nothing is written yet.
    ///
    /// `associated_data` is authenticated but not written, and the reader must give the same. Let it say
    /// what the stream is, and on a socket, which way it goes: otherwise another stream under the same
    /// key can be passed off as this one.
    ///
    /// # Errors
    ///
    /// If the operating system gives no random bytes.
    pub fn new(inner: W, key: &Key, associated_data: &[u8]) -> io::Result<Self> {
        Self::with_options(inner, key, associated_data, Options::new())
    }

    /// Like `new`, with another member or segment length.
    ///
    /// # Errors
    ///
    /// Those of `new`, and `InvalidInput` if the segment length is 0 or over 64 KiB.
    pub fn with_options(
        inner: W,
        key: &Key,
        associated_data: &[u8],
        options: Options,
    ) -> io::Result<Self> {
        let writing = Writing::sealed(key, associated_data, options)?;
        Ok(Self {
            inner,
            writing,
            cipher: PhantomData,
        })
    }
}

impl<W: Write, C: Cipher> Writer<W, C> {
    /// Starts a stream with the bytes of `aead_stream::StreamBE32`, for a peer that needs them. Its
    /// segments hold `segment_len` bytes of plaintext. It keeps its own copy of the key, so pass `&cipher`: moving
    /// a cipher, here as anywhere, leaves a copy that is not wiped.
    ///
    /// **Never use a `prefix` twice under one key**, not even for a stream that was abandoned. Every
    /// segment authenticates `associated_data`. Neither is written, nor is the length.
    ///
    /// This format has no short segment but the last, so `flush` leaves up to one segment behind. It has
    /// at most 2^32 segments; beyond that `write` gives `FileTooLarge`.
    ///
    /// # Errors
    ///
    /// `InvalidInput` if `segment_len` is 0 or over 16 MiB.
    pub fn headerless(
        inner: W,
        cipher: C,
        prefix: &[u8; 11],
        associated_data: &[u8],
        segment_len: usize,
    ) -> io::Result<Self> {
        let format = Headerless::new(&cipher, prefix, associated_data, segment_len)?;
        let writing = Writing::new(Format::Headerless(format, 0));
        Ok(Self {
            inner,
            writing,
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
        self.writing.finish(&mut self.inner)
    }

    /// The inner writer.
    pub fn get_ref(&self) -> &W {
        &self.inner
    }

    /// The inner writer, to set a timeout, say. Bytes that are written to it would alter the stream.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.inner
    }
}

/// A writer with only the required methods, through which to reach the standard library's others. It is
/// used only where an error fails the stream.
struct Bound<'a, W>(&'a mut Writing, &'a mut W);

impl<W: Write> Write for Bound<'_, W> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.0.write(self.1, data, true)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush(self.1)
    }
}

impl<W: Write, C: Cipher> Write for Writer<W, C> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.writing.write(&mut self.inner, data, false)
    }

    fn write_all(&mut self, data: &[u8]) -> io::Result<()> {
        (self.writing).all_or_fail(|writing| Bound(writing, &mut self.inner).write_all(data))
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> io::Result<()> {
        (self.writing).all_or_fail(|writing| Bound(writing, &mut self.inner).write_fmt(arguments))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writing.flush(&mut self.inner)
    }
}

opaque_debug!([W, C] Writer<W, C>);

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
        for count in [1, 2, 64, 65, 66, 128, 129] {
            let first = u32::MAX - (count - 1);
            let mut writer = Writer::headerless(Vec::new(), &cipher, &[2; 11], b"", 3).unwrap();
            if let Format::Headerless(_, next) = &mut writer.writing.format {
                *next = first.into();
            }
            writer.write_all(&b"abc".repeat(count as usize)).unwrap();
            for _ in 0..2 {
                let error = writer.write(b"d").unwrap_err();
                assert_eq!(error.kind(), io::ErrorKind::FileTooLarge);
            }
            let seal = |number| oracle.encrypt(number, number == u32::MAX, &b"abc"[..]);
            let expected: Vec<_> = (first..=u32::MAX).flat_map(|n| seal(n).unwrap()).collect();
            assert_eq!(writer.finish().unwrap(), expected);
        }
    }
}
