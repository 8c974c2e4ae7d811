//! A file or a socket whose every call is planned by the test, and counted.

use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Call {
    Read,
    Write,
    Flush,
    Seek,
}

pub(super) const ALL: Result<usize, ErrorKind> = Ok(usize::MAX);
pub(super) const BLOCKS: Result<usize, ErrorKind> = Err(ErrorKind::WouldBlock);

pub(super) struct Device {
    pub(super) file: Cursor<Vec<u8>>,
    /// Says how many bytes a call may move, or how it fails.
    pub(super) plan: Box<dyn FnMut(Call) -> Result<usize, ErrorKind>>,
    /// Whether a read at the end would block, as on a socket whose peer is silent.
    pub(super) is_live: bool,
    pub(super) reads: usize,
    pub(super) bytes_read: usize,
    pub(super) bytes_flushed: usize,
}

impl Device {
    pub(super) fn new(
        bytes: &[u8],
        plan: impl FnMut(Call) -> Result<usize, ErrorKind> + 'static,
    ) -> Self {
        Self {
            file: Cursor::new(bytes.to_vec()),
            plan: Box::new(plan),
            is_live: false,
            reads: 0,
            bytes_read: 0,
            bytes_flushed: 0,
        }
    }

    pub(super) fn sound(bytes: &[u8]) -> Self {
        Self::new(bytes, |_| ALL)
    }

    /// Every other call fails with `kind`, and the rest move at most `step` bytes.
    pub(super) fn halting(bytes: &[u8], kind: ErrorKind, step: usize) -> Self {
        let mut fails = false;
        Self::new(bytes, move |_| {
            fails = !fails;
            if fails { Err(kind) } else { Ok(step) }
        })
    }

    /// Calls move at most `step` bytes, and `fault` decides the one that has this `number`.
    pub(super) fn failing_once(
        bytes: &[u8],
        step: usize,
        number: usize,
        fault: fn() -> Result<usize, ErrorKind>,
    ) -> Self {
        let mut calls = 0..;
        Self::new(bytes, move |_| {
            if calls.next() == Some(number) {
                fault()
            } else {
                Ok(step)
            }
        })
    }

    pub(super) fn contents(&self) -> &[u8] {
        self.file.get_ref()
    }
}

impl Read for Device {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        assert!(!out.is_empty(), "an empty read looks like the end");
        let len = (self.plan)(Call::Read)?.min(out.len());
        let count = self.file.read(&mut out[..len])?;
        if count == 0 && self.is_live {
            return Err(ErrorKind::WouldBlock.into());
        }
        (self.reads, self.bytes_read) = (self.reads + 1, self.bytes_read + count);
        Ok(count)
    }
}

impl Write for Device {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        let len = (self.plan)(Call::Write)?.min(data.len());
        self.file.write(&data[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        (self.plan)(Call::Flush)?;
        self.bytes_flushed = self.contents().len();
        Ok(())
    }
}

/// It moves even when it fails, which is the worst that a seek can do.
impl Seek for Device {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        let position = self.file.seek(from)?;
        (self.plan)(Call::Seek)?;
        Ok(position)
    }
}

/// Repeats a call for as long as the documentation says that one may, unless it gets nowhere.
pub(super) fn patiently<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..100_000 {
        match call() {
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
            outcome => return outcome,
        }
    }
    panic!("the call never succeeds");
}
