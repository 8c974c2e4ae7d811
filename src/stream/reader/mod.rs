//! Opening segments as they arrive, and giving out those that are authentic.

mod read;
mod seek;

use super::buffer::Buffer;
use super::fault::Fault;
use super::format::{Format, MAX_NUMBER, TAG_LEN};
use super::uninterrupted;
use crate::batch::Cipher;
use core::{fmt, marker::PhantomData, mem};
use std::io::{self, ErrorKind, Read};

/// While reading goes on after a seek, each batch is this many times as large as the one before.
const READ_AHEAD_GROWTH: usize = 4;

/// Decrypts a stream. It gives out every byte before the first bad segment, and none from there on.
///
/// Only an end that has been authenticated makes `read` return 0, or `read_exact` give
/// `UnexpectedEof`. Until then, what has been read is authentic, but may be the start of a stream
/// that was cut or altered further on.
///
/// It never waits for the inner reader while it has a segment to give out. So its batches are as
/// large as the inner reader's reads, and it needs no `BufReader`. The last segment is given out
/// once the inner reader has ended.
///
/// # Errors
///
/// `InvalidData` if the stream is truncated, extended or altered. The message names the segment,
/// counted from 0, and the cause as far as it is known. Every later read repeats the error, until a
/// seek. `UnexpectedEof` from the inner reader counts as truncation.
///
/// `Interrupted` is retried. Any other error of the inner reader is passed on and loses nothing, so
/// the call can be repeated. But if the call was a `read_exact` that had been given some bytes, or a
/// read of text that had been given part of a character, reads fail until a seek; the position is
/// then that of the first byte that the caller lacks. They also do after a panic.
pub struct Reader<R, C> {
    inner: R,
    format: Format,
    /// Frames: first any that are open, and then what else has arrived.
    buffer: Buffer,
    /// The number of the buffer's first segment.
    first: u64,
    /// The bytes of plaintext in the buffer that may be given out.
    opened: usize,
    next: Next,
    /// The offset in the plaintext of the next byte to give out.
    position: u64,
    /// The offset in the sealed stream of the next byte that `inner` will give.
    inner_position: u64,
    /// Where the stream starts in `inner`. The first seek finds out.
    origin: Option<u64>,
    /// How many segments to take in a batch, unless the caller asks for more.
    read_ahead: usize,
    any_opened: bool,
    cipher: PhantomData<C>,
}

/// What follows the opened plaintext.
#[derive(Clone, Copy)]
enum Next {
    Unread,
    /// A full segment that has opened as the last. It counts only if nothing follows it.
    Last,
    End,
    Bad(Fault),
    /// A seek failed or a read panicked, and left the inner reader at an unknown place.
    Lost,
}

impl<R: Read, C: Cipher> Reader<R, C> {
    /// Opens the stream that runs from the current position of `inner` to its end. The other
    /// arguments are those of its [`Writer`](super::Writer). Nothing is read yet.
    ///
    /// # Errors
    ///
    /// `InvalidInput` if `segment_len` is 0 or over 16 MiB.
    pub fn new(
        inner: R,
        cipher: C,
        prefix: &[u8; 11],
        associated_data: &[u8],
        segment_len: usize,
    ) -> io::Result<Self> {
        let format = Format::new(&cipher, prefix, associated_data, segment_len)?;
        Ok(Self {
            inner,
            buffer: Buffer::new(format.batch_size() * format.frame_len()),
            read_ahead: format.batch_size(),
            format,
            first: 0,
            opened: 0,
            next: Next::Unread,
            position: 0,
            inner_position: 0,
            origin: None,
            any_opened: false,
            cipher: PhantomData,
        })
    }

    /// The inner reader.
    pub fn get_ref(&self) -> &R {
        &self.inner
    }

    /// Gives back the inner reader. What has been read ahead from it is lost.
    pub fn into_inner(self) -> R {
        self.inner
    }

    /// The offset in the plaintext at which the buffer starts.
    fn start(&self) -> u64 {
        self.first * self.format.segment_len as u64
    }

    /// The offset in the plaintext at which its opened part ends.
    fn end(&self) -> u64 {
        self.start() + self.opened as u64
    }

    /// The bytes in the buffer, opened or not.
    fn filled(&self) -> usize {
        (self.inner_position - self.first * self.format.frame_len() as u64) as usize
    }

    /// The opened plaintext from the position to the end of its segment.
    fn available(&self) -> &[u8] {
        if !(self.start()..self.end()).contains(&self.position) {
            return &[];
        }
        let offset = (self.position - self.start()) as usize;
        let in_segment = self.format.segment_len - offset % self.format.segment_len;
        &self.buffer[self.format.place_of(offset)..][..in_segment.min(self.opened - offset)]
    }

    /// Opens the segment at the position, or else authenticates an end that comes before it. The
    /// caller has room for `wanted` bytes.
    fn reach_position(&mut self, wanted: usize) -> io::Result<()> {
        let lost =
            || io::Error::other("an earlier call failed half-way, so the stream needs a seek");
        if self.position < self.start() {
            return Err(lost());
        }
        while self.position >= self.end() {
            let step = match self.next {
                Next::Unread => self.open_batch(wanted),
                Next::Last => self.confirm_last(),
                Next::End => break,
                Next::Bad(fault) => {
                    let number = self.end() / self.format.segment_len as u64;
                    return Err(fault.at(number, self.any_opened));
                }
                Next::Lost => return Err(lost()),
            };
            match step {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                    self.next = Next::Bad(Fault::Truncated);
                }
                step => step?,
            }
        }
        Ok(())
    }

    fn open_batch(&mut self, wanted: usize) -> io::Result<()> {
        let (segment_len, frame_len) = (self.format.segment_len, self.format.frame_len());
        let (filled, spent) = (self.filled(), self.opened / segment_len);
        let was_full = filled == self.buffer.len();
        self.buffer.copy_within(spent * frame_len..filled, 0);
        (self.first, self.opened) = (self.first + spent as u64, 0);

        let skipped = (self.position % segment_len as u64) as usize;
        let asked_for = wanted.saturating_add(skipped).div_ceil(segment_len);
        let size = (asked_for.max(self.read_ahead)).min(self.format.batch_size());
        if !self.receive(size * frame_len, was_full)? {
            self.open_short_segment();
            return Ok(());
        }
        let count = self.filled() / frame_len;
        if count == size {
            self.read_ahead = size * READ_AHEAD_GROWTH;
        }
        self.open_full_segments(count);
        Ok(())
    }

    /// Reads until there is a full frame, taking up to `limit` bytes if they come with it. Returns
    /// false if the inner reader ends first.
    fn receive(&mut self, limit: usize, mut was_full: bool) -> io::Result<bool> {
        while self.filled() < self.format.frame_len() {
            // Only a stream that has filled its buffer earns a larger one.
            if was_full {
                self.buffer.grow_to(limit.min(self.buffer.len() + 1))?;
            }
            let room = self.filled()..limit.min(self.buffer.len());
            match read_inner(&mut self.inner, &mut self.next, &mut self.buffer[room])? {
                0 => return Ok(false),
                count => self.inner_position += count as u64,
            }
            was_full = self.filled() == self.buffer.len();
        }
        Ok(true)
    }

    /// Learning whether a full segment is the last by reading on could block. So each is first taken
    /// not to be, and one that fails is tried again as the last.
    fn open_full_segments(&mut self, count: usize) {
        let frame_len = self.format.frame_len();
        let before_highest = (MAX_NUMBER - self.first).min(count as u64) as usize;
        let frames = &mut self.buffer[..before_highest * frame_len];
        let good = self.format.open(self.first, frames, false);
        self.opened = good * self.format.segment_len;
        self.any_opened |= good > 0;
        if good < count {
            let frame = &mut self.buffer[good * frame_len..][..frame_len];
            self.next = match self.format.open(self.first + good as u64, frame, true) {
                0 => Next::Bad(Fault::Altered),
                _ if self.filled() > (good + 1) * frame_len => Next::Bad(Fault::Extended),
                _ => Next::Last,
            };
        }
    }

    fn confirm_last(&mut self) -> io::Result<()> {
        if read_inner(&mut self.inner, &mut self.next, &mut [0])? == 0 {
            self.end_with(self.format.segment_len);
        } else {
            self.inner_position += 1;
            self.next = Next::Bad(Fault::Extended);
        }
        Ok(())
    }

    fn open_short_segment(&mut self) {
        let filled = self.filled();
        if filled < TAG_LEN {
            self.next = Next::Bad(Fault::Truncated);
        } else if self
            .format
            .open(self.first, &mut self.buffer[..filled], true)
            == 0
        {
            self.next = Next::Bad(Fault::BadEnd);
        } else {
            self.end_with(filled - TAG_LEN);
        }
    }

    fn end_with(&mut self, last_len: usize) {
        self.opened += last_len;
        (self.next, self.any_opened) = (Next::End, true);
    }
}

/// One read of the inner reader. If that panics, it may have taken any number of bytes.
fn read_inner(inner: &mut impl Read, next: &mut Next, room: &mut [u8]) -> io::Result<usize> {
    let before = mem::replace(next, Next::Lost);
    let count = uninterrupted(|| inner.read(room));
    *next = before;
    count
}

/// It leaves out the inner reader too, so that any reader will do.
impl<R, C> fmt::Debug for Reader<R, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("segment_len", &self.format.segment_len)
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}
