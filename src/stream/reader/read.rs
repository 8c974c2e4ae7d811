//! Giving out the opened plaintext, through `Read` and `BufRead`.

use super::{Next, Reader};
use crate::batch::Cipher;
use std::io::{self, BufRead, Read};
use std::string::String;

impl<R: Read, C: Cipher> Read for Reader<R, C> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if !out.is_empty() {
            self.reach_position(out.len())?;
        }
        let mut given = 0;
        loop {
            let available = self.available();
            let count = available.len().min(out.len() - given);
            if count == 0 {
                return Ok(given);
            }
            out[given..][..count].copy_from_slice(&available[..count]);
            self.position += count as u64;
            given += count;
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
        self.reach_position(1)?;
        Ok(self.available())
    }

    fn consume(&mut self, amount: usize) {
        self.position += amount.min(self.available().len()) as u64;
    }

    fn read_line(&mut self, text: &mut String) -> io::Result<usize> {
        let before = text.len();
        self.without_gaps(|reader| (reader.read_line(text), text.len() - before))
    }
}

impl<R: Read, C: Cipher> Reader<R, C> {
    /// Runs one of the standard library's loops, which drop what they have read if a later read
    /// fails. `reads` also says how many bytes its caller keeps in that case.
    ///
    /// The position goes back to the first byte that was dropped. If the buffer no longer has that,
    /// reads fail until a seek, so a repeated call never skips anything.
    fn without_gaps<T>(
        &mut self,
        reads: impl FnOnce(&mut Plain<'_, Self>) -> (io::Result<T>, usize),
    ) -> io::Result<T> {
        let (start, has_failed) = (self.position, false);
        let plain = &mut Plain {
            reader: self,
            has_failed,
        };
        let (outcome, kept) = reads(plain);
        // A bad segment stops every later read anyway, and with a better message.
        if plain.has_failed && !matches!(self.next, Next::Bad(_)) {
            self.position = start + kept as u64;
        }
        outcome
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
