//! A reader's position, and the authentic plaintext around it.
//!
//! A seek only sets the position. The next read finds the segment, so both can be repeated after an error.

use super::pass::{Fault, Next, Opened, Request};
use super::{
    headerless::Headerless, headerless_pass, locate::Locator, sealed_pass, window::Window,
};
use crate::stream::grid::TAG_LEN;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

/// While reading goes on after a seek, each pass is this many times as large as the one before.
const READ_AHEAD_GROWTH: usize = 4;

/// One segment alone takes as long as about this many in a full pass. So a seek that skips fewer counts as
/// reading on.
const NEAR_SEGMENTS: u64 = 24;

pub(super) enum Format {
    Sealed(Locator),
    /// With how far it has come.
    Headerless(Headerless, Option<u64>),
}

/// The end of the plaintext, from a segment that has opened as the last.
#[derive(Clone, Copy)]
struct End {
    len: u64,
    /// Where the sealed stream must end, and the fault if it goes on. Nothing once that is known not to.
    unchecked: Option<(u64, Fault)>,
}

pub(super) struct Reading {
    format: Format,
    window: Window,
    /// The offset in the plaintext of the next byte to give out.
    pub(super) position: u64,
    /// What the buffer holds. If that is nothing, its offset is where the last pass ended.
    opened: Opened,
    end: Option<End>,
    /// What follows the opened plaintext, until a seek.
    fault: Option<Fault>,
    /// See [`Request`].
    read_ahead: Option<usize>,
}

impl Reading {
    pub(super) fn new(format: Format) -> Self {
        let (window, opened) = (Window::new(), Opened::default());
        Self {
            format,
            window,
            position: 0,
            opened,
            end: None,
            fault: None,
            read_ahead: None,
        }
    }

    fn segment_len(&self) -> usize {
        match &self.format {
            Format::Sealed(locator) => locator.segment_len().unwrap_or(1),
            Format::Headerless(format, _) => format.segment_len,
        }
    }

    fn holds(&self, offset: u64) -> bool {
        (self.opened.offset..self.opened.end()).contains(&offset)
    }

    fn forget_opened(&mut self) {
        self.opened = Opened {
            offset: self.opened.end(),
            ..Opened::default()
        };
    }

    /// The opened plaintext from the position to the end of its segment.
    pub(super) fn available(&self) -> &[u8] {
        let Some(at) = self.opened.at.filter(|_| self.holds(self.position)) else {
            return &[];
        };
        let (skipped, segment_len) = (
            (self.position - self.opened.offset) as usize,
            self.segment_len(),
        );
        let in_segment = (segment_len - skipped % segment_len).min(self.opened.len - skipped);
        &self.window.buffer[at + skipped + skipped / segment_len * TAG_LEN..][..in_segment]
    }

    /// Gives `take` what is available, a segment at a time, until it has had `wanted` bytes.
    pub(super) fn give(&mut self, wanted: usize, mut take: impl FnMut(usize, &[u8])) -> usize {
        let mut given = 0;
        loop {
            let available = self.available();
            let count = available.len().min(wanted - given);
            if count == 0 {
                return given;
            }
            take(given, &available[..count]);
            (self.position, given) = (self.position + count as u64, given + count);
        }
    }

    /// Whether the reader has met a fault of the stream, which stops every read until a seek.
    pub(super) fn is_refused(&self) -> bool {
        self.fault.is_some()
    }

    /// Makes the plaintext at the position available, or else authenticates an end that comes before it.
    /// It may instead open some straight into `out`, and then returns how much.
    pub(super) fn fill(
        &mut self,
        inner: &mut (impl Read + Seek),
        wanted: usize,
        out: &mut [u8],
    ) -> io::Result<usize> {
        let given = self.reach(inner, self.position, wanted, out)?;
        if given == 0 && !self.holds(self.position) {
            self.forget_opened();
            self.window.shrink();
        }
        self.position += given as u64;
        Ok(given)
    }

    fn reach(
        &mut self,
        inner: &mut (impl Read + Seek),
        offset: u64,
        wanted: usize,
        out: &mut [u8],
    ) -> io::Result<usize> {
        while !self.holds(offset) {
            match (self.fault, self.end.filter(|end| offset >= end.len)) {
                (Some(fault), _) => return Err(fault.into()),
                (
                    None,
                    Some(End {
                        unchecked: None, ..
                    }),
                ) => break,
                (
                    None,
                    Some(End {
                        len,
                        unchecked: Some((at, fault)),
                    }),
                ) => match self.window.has_byte_at(inner, at)? {
                    true => self.fault = Some(fault),
                    false => {
                        self.end = Some(End {
                            len,
                            unchecked: None,
                        })
                    }
                },
                (None, None) => {
                    let read_ahead = self.read_ahead;
                    self.pass(
                        inner,
                        Request {
                            offset,
                            wanted,
                            read_ahead,
                            out,
                        },
                    )?;
                    if let (None, given @ 1..) = (self.opened.at, self.opened.len) {
                        self.forget_opened();
                        return Ok(given);
                    }
                }
            }
        }
        Ok(0)
    }

    fn pass(&mut self, inner: &mut (impl Read + Seek), request: Request<'_>) -> io::Result<()> {
        // Reading overwrites it.
        self.forget_opened();
        let window = &mut self.window;
        let (opened, next) = match &mut self.format {
            Format::Sealed(locator) => sealed_pass::open(locator, window, inner, request)?,
            Format::Headerless(format, reached) => {
                headerless_pass::open((format, reached), window, inner, request)?
            }
        };
        if let (Format::Sealed(locator), Next::Bad(_)) = (&mut self.format, next) {
            locator.forget_run();
        }
        if opened.len > 0 {
            self.opened = opened;
        }
        match next {
            Next::More(None) => {}
            Next::More(Some(size)) => self.read_ahead = Some(size * READ_AHEAD_GROWTH),
            Next::Bad(fault) => self.fault = Some(fault),
            Next::End(at, fault) => {
                let (len, unchecked) = (opened.end(), Some((at, fault)));
                // Only a holder of the key can make a second end, but a read past it would never return.
                if self.end.get_or_insert(End { len, unchecked }).len != len {
                    self.fault = Some(fault);
                }
            }
        }
        Ok(())
    }

    /// A seek that fails leaves the position as it was.
    pub(super) fn seek(
        &mut self,
        inner: &mut (impl Read + Seek),
        from: SeekFrom,
    ) -> io::Result<u64> {
        let target = match from {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.len(inner)?.checked_add_signed(offset),
        };
        let message = "cannot seek to a negative or overflowing offset";
        let target = target.ok_or_else(|| io::Error::new(ErrorKind::InvalidInput, message))?;
        if !(self.opened.offset..=self.opened.end()).contains(&target) {
            // An inner reader that cannot seek says so now, while reading can still go on.
            self.window.measure(inner)?;
            let near = NEAR_SEGMENTS * self.segment_len() as u64;
            if target
                .checked_sub(self.opened.end())
                .is_none_or(|skipped| skipped > near)
            {
                self.read_ahead = Some(1);
            }
        }
        (self.position, self.fault) = (target, None);
        Ok(target)
    }

    /// The length of the plaintext, which only the last segment can authenticate.
    fn len(&mut self, inner: &mut (impl Read + Seek)) -> io::Result<u64> {
        if self.end.is_none() {
            self.window.measure(inner)?;
            self.read_ahead = Some(1);
        }
        // A fault at the position does not lie in the way, nor one at the end in the way of later reads.
        self.fault = None;
        let outcome = self.reach(inner, u64::MAX, 0, &mut []);
        self.fault = None;
        outcome.map(|_| self.end.map_or(0, |end| end.len))
    }
}
