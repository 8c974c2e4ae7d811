//! An inner stream that is as awkward as the traits allow.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};

pub(super) struct Faulty<T> {
    pub(super) inner: T,
    /// What each call does, over and over: it moves at most so many bytes, or fails.
    script: Vec<Result<usize, ErrorKind>>,
    calls: usize,
    pub(super) bytes_read: Cell<usize>,
}

impl<T> Faulty<T> {
    pub(super) fn new(inner: T, script: &[Result<usize, ErrorKind>]) -> Self {
        Self {
            inner,
            script: script.to_vec(),
            calls: 0,
            bytes_read: Cell::new(0),
        }
    }

    fn step(&mut self, len: usize) -> io::Result<usize> {
        let step = self.script[self.calls % self.script.len()];
        self.calls += 1;
        Ok(step?.min(len))
    }
}

impl<T: Read> Read for Faulty<T> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.step(out.len())?;
        let count = self.inner.read(&mut out[..len])?;
        *self.bytes_read.get_mut() += count;
        Ok(count)
    }
}

impl<T: Write> Write for Faulty<T> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        let len = self.step(data.len())?;
        self.inner.write(&data[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.step(0).map(drop)
    }
}

/// It moves even when it fails, which is the worst that a seek can do.
impl<T: Seek> Seek for Faulty<T> {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        let position = self.inner.seek(from)?;
        self.step(0).map(|_| position)
    }
}
