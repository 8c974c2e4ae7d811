//! Moving a reader to any offset of the plaintext.
//!
//! The length of the inner stream is not authenticated. It only chooses which segment to open, and
//! the end of the plaintext is always taken from a segment that has opened as the last.

use super::{Next, Reader};
use crate::batch::Cipher;
use crate::stream::format::{MAX_NUMBER, TAG_LEN};
use crate::stream::uninterrupted;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

/// Offsets are those of the plaintext. The segments that are passed over are not checked.
///
/// `SeekFrom::End` authenticates the last segment, and so does a read at or past the end before it
/// returns 0. A seek that fails leaves the position as it was. If the inner reader cannot be put
/// back either, reads fail until a seek succeeds.
impl<R: Read + Seek, C: Cipher> Seek for Reader<R, C> {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        let before = self.position;
        self.try_seek(from).inspect_err(|_| {
            // The first error is the one to report. The next read will notice a second.
            let _ = self.move_to(before);
            self.position = before;
        })
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position)
    }
}

impl<R: Read + Seek, C: Cipher> Reader<R, C> {
    fn try_seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        let target = match from {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => {
                self.move_to(u64::MAX)?;
                self.reach_position(0)?;
                self.end().checked_add_signed(offset)
            }
        };
        let message = "cannot seek to a negative or overflowing offset";
        let target = target.ok_or_else(|| io::Error::new(ErrorKind::InvalidInput, message))?;
        self.move_to(target)?;
        Ok(target)
    }

    fn move_to(&mut self, target: u64) -> io::Result<()> {
        let is_near = match self.next {
            Next::End => true,
            Next::Unread | Next::Last => target <= self.end(),
            Next::Bad(_) => target < self.end(),
            Next::Lost => false,
        };
        if !is_near || target < self.start() {
            self.restart_at(target / self.format.segment_len as u64)?;
        }
        self.position = target;
        Ok(())
    }

    /// Empties the buffer, and puts the inner reader at a segment, or at the final one if there are
    /// not that many.
    fn restart_at(&mut self, number: u64) -> io::Result<()> {
        let origin = self.origin()?;
        (self.opened, self.next) = (0, Next::Lost);
        let inner_end = uninterrupted(|| self.inner.seek(SeekFrom::End(0)))?;
        // A final scrap that is shorter than a tag counts with the segment before it, which can tell
        // whether the stream was cut or extended.
        let frame_len = self.format.frame_len() as u64;
        let sealed_len = inner_end.saturating_sub(origin);
        let final_number = sealed_len.saturating_sub(TAG_LEN as u64) / frame_len;

        let first = number.min(final_number).min(MAX_NUMBER);
        uninterrupted(|| self.inner.seek(SeekFrom::Start(origin + first * frame_len)))?;
        (self.first, self.inner_position) = (first, first * frame_len);
        (self.next, self.read_ahead) = (Next::Unread, 1);
        Ok(())
    }

    fn origin(&mut self) -> io::Result<u64> {
        if let Some(origin) = self.origin {
            return Ok(origin);
        }
        let here = uninterrupted(|| self.inner.stream_position())?;
        let origin = (here.checked_sub(self.inner_position))
            .ok_or_else(|| io::Error::other("the inner reader does not keep its position"))?;
        Ok(*self.origin.insert(origin))
    }
}
