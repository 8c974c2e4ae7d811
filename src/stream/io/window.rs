//! The sealed bytes that a reader holds, and how it gets others from the inner reader.
//!
//! Positions count from the start of the stream, wherever that lies in the inner reader. The inner
//! reader is moved only when the next bytes that are wanted are not the next that it would give.

use super::buffer::Buffer;
use core::ops::Range;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

/// Repeats a call on the inner stream for as long as a signal interrupts it.
pub(super) fn uninterrupted<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

/// The error of an inner reader that must be moved, and is not known to be able to seek.
pub(super) fn needs_a_seek() -> io::Error {
    io::Error::other("an earlier call failed half-way, so the stream needs a seek")
}

pub(super) struct Window {
    pub(super) buffer: Buffer,
    /// The position of the buffer's first byte.
    start: u64,
    /// The part of the buffer that has not been opened or passed over.
    unspent: Range<usize>,
    /// The position of the next byte that the inner reader will give. After a seek that failed or a read
    /// that panicked, it is unknown.
    inner_at: Option<u64>,
    /// Where the stream starts in the inner reader, and its length. The first seek finds them out.
    origin: Option<u64>,
    len: Option<u64>,
}

impl Window {
    pub(super) fn new() -> Self {
        Self {
            buffer: Buffer::default(),
            start: 0,
            unspent: 0..0,
            inner_at: Some(0),
            origin: None,
            len: None,
        }
    }

    /// The length of the sealed stream. It is not authentic, so it only ever chooses where to look.
    pub(super) fn measure(&mut self, inner: &mut impl Seek) -> io::Result<u64> {
        if let Some(len) = self.len {
            return Ok(len);
        }
        let origin = self.origin(inner)?;
        self.inner_at = None;
        let len = uninterrupted(|| inner.seek(SeekFrom::End(0)))?.saturating_sub(origin);
        Ok(*self.len.insert(len))
    }

    fn origin(&mut self, inner: &mut impl Seek) -> io::Result<u64> {
        if let Some(origin) = self.origin {
            return Ok(origin);
        }
        let here = uninterrupted(|| inner.stream_position())?;
        let origin = (self.inner_at.and_then(|at| here.checked_sub(at)))
            .ok_or_else(|| io::Error::other("the inner reader has lost its position"))?;
        Ok(*self.origin.insert(origin))
    }

    /// Reads until the buffer has `least` bytes from position `from` on, or the stream ends, and returns
    /// where they are. It takes up to `most` if they come with those. Opened bytes may be overwritten.
    ///
    /// The buffer grows only when the stream has filled it, toward a length of `longest`.
    pub(super) fn fetch(
        &mut self,
        inner: &mut (impl Read + Seek),
        from: u64,
        [least, most, longest]: [usize; 3],
    ) -> io::Result<Range<usize>> {
        let mut was_full = self.unspent.end == self.buffer.len();
        self.pass_over(from);
        if self.unspent.len() < least && self.unspent.start > 0 {
            self.buffer.copy_within(self.unspent.clone(), 0);
            (self.start, self.unspent) = (from, 0..self.unspent.len());
        }
        while self.unspent.len() < least {
            if was_full {
                self.buffer
                    .grow_to(most.min(self.buffer.len() + 1), longest)?;
            }
            let room = self.unspent.end..most.min(self.buffer.len());
            let at = from + room.start as u64;
            self.move_inner(inner, at)?;
            match read(inner, &mut self.inner_at, &mut self.buffer[room])? {
                0 => break,
                count => self.unspent.end += count,
            }
            was_full = self.unspent.end == self.buffer.len();
        }
        Ok(self.unspent.clone())
    }

    /// Drops what comes before position `from`, or everything if the buffer does not reach it.
    pub(super) fn pass_over(&mut self, from: u64) {
        let (first, end) = (self.unspent.start as u64, self.unspent.end as u64);
        match from.checked_sub(self.start) {
            Some(index) if (first..=end).contains(&index) => self.unspent.start = index as usize,
            _ => (self.start, self.unspent) = (from, 0..0),
        }
    }

    /// Whether the stream goes on at position `at`. This leaves the buffer as it is.
    pub(super) fn has_byte_at(
        &mut self,
        inner: &mut (impl Read + Seek),
        at: u64,
    ) -> io::Result<bool> {
        if (self.start..self.start + self.unspent.end as u64).contains(&at) {
            return Ok(true);
        }
        self.move_inner(inner, at)?;
        Ok(read(inner, &mut self.inner_at, &mut [0])? > 0)
    }

    /// Gives up the memory of what has been opened, for a stream that may now be idle.
    pub(super) fn shrink(&mut self) {
        if self.buffer.shrink_to(self.unspent.clone()) {
            (self.start, self.unspent) = (
                self.start + self.unspent.start as u64,
                0..self.unspent.len(),
            );
        }
    }

    fn move_inner(&mut self, inner: &mut impl Seek, to: u64) -> io::Result<()> {
        if self.inner_at != Some(to) {
            let target = SeekFrom::Start(self.origin(inner)?.saturating_add(to));
            self.inner_at = None;
            uninterrupted(|| inner.seek(target))?;
            self.inner_at = Some(to);
        }
        Ok(())
    }
}

/// One read of the inner reader. If that panics, it may have taken any number of bytes.
///
/// TLS reports a connection that was cut as `UnexpectedEof`. Here that is an end like any other, since
/// the stream itself shows whether it is whole.
fn read(inner: &mut impl Read, at: &mut Option<u64>, room: &mut [u8]) -> io::Result<usize> {
    let before = at.take();
    let count = match uninterrupted(|| inner.read(room)) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(0),
        count => count,
    };
    *at = before.map(|at| at + *count.as_ref().unwrap_or(&0) as u64);
    count
}
