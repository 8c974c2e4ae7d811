//! Opening the segments at a reader's position, and keeping those that are authentic.
//!
//! A seek only sets the position. The next read finds the segment, so both can be repeated after an error.

use super::headerless::{Cause, Headerless, MAX_NUMBER};
use super::locate::{self, Locator};
use super::window::Window;
use crate::stream::{
    Error,
    grid::{HEAD_LEN, SEGMENTS_IN_A_BLOCK, TAG_LEN},
    segments::Sides,
};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

/// While reading goes on after a seek, each pass is this many times as large as the one before.
const READ_AHEAD_GROWTH: usize = 4;

/// One segment alone takes as long as about this many in a full pass. So a seek that skips fewer counts as
/// reading on.
const NEAR_SEGMENTS: u64 = 24;

pub(super) enum Format {
    Sealed(Locator),
    /// With the number of the segment after the last that was opened, if any was.
    Headerless(Headerless, Option<u64>),
}

/// Why the stream is refused.
#[derive(Clone, Copy)]
enum Fault {
    Sealed(Error),
    /// With the segment's number, and whether any has opened.
    Headerless(Cause, u64, bool),
}

/// Plaintext that lies in frames, in the window's buffer.
#[derive(Clone, Copy, Default)]
struct Opened {
    /// The index of the first frame.
    at: usize,
    offset: u64,
    len: usize,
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
    opened: Opened,
    end: Option<End>,
    /// What follows the opened plaintext, until a seek.
    fault: Option<Fault>,
    /// How many segments to take in a pass, unless the caller asks for more.
    read_ahead: usize,
}

/// Where a pass is to put its plaintext: straight into the caller's slice, if that takes all of it.
fn sides<'a>(frames: &'a mut [u8], out: Option<&'a mut [u8]>) -> Sides<'a> {
    match out {
        Some(plaintext) => Sides::Open { frames, plaintext },
        None => Sides::OpenInPlace { frames },
    }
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
            read_ahead: usize::MAX,
        }
    }

    fn segment_len(&self) -> usize {
        match &self.format {
            Format::Sealed(locator) => locator.segment_len().unwrap_or(1),
            Format::Headerless(format, _) => format.segment_len,
        }
    }

    /// The opened plaintext from the position to the end of its segment.
    pub(super) fn available(&self) -> &[u8] {
        let Opened { at, offset, len } = self.opened;
        let Some(skipped) = self
            .position
            .checked_sub(offset)
            .filter(|&skipped| skipped < len as u64)
        else {
            return &[];
        };
        let (skipped, segment_len) = (skipped as usize, self.segment_len());
        let in_segment = (segment_len - skipped % segment_len).min(len - skipped);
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
        self.position += given as u64;
        if given == 0 && self.available().is_empty() {
            self.opened.len = 0;
            self.window.shrink();
        }
        Ok(given)
    }

    fn reach(
        &mut self,
        inner: &mut (impl Read + Seek),
        offset: u64,
        wanted: usize,
        out: &mut [u8],
    ) -> io::Result<usize> {
        while offset
            .checked_sub(self.opened.offset)
            .is_none_or(|skipped| skipped >= self.opened.len as u64)
        {
            match (self.fault, self.end.filter(|end| offset >= end.len)) {
                (Some(Fault::Sealed(error)), _) => return Err(error.into()),
                (Some(Fault::Headerless(cause, number, any)), _) => {
                    return Err(cause.at(number, any));
                }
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
                    // Reading overwrites it.
                    (self.opened.offset, self.opened.len) =
                        (self.opened.offset + self.opened.len as u64, 0);
                    let given = match self.format {
                        Format::Sealed(_) => self.open_sealed(inner, offset, wanted, out)?,
                        Format::Headerless(..) => {
                            self.open_headerless(inner, offset, wanted, out)?
                        }
                    };
                    if given > 0 {
                        return Ok(given);
                    }
                }
            }
        }
        Ok(0)
    }

    /// The segments to take, of which the first has `skipped` bytes that are not wanted.
    fn pass_size(&self, skipped: u64, wanted: usize) -> usize {
        let skipped = (skipped % self.segment_len() as u64) as usize;
        wanted
            .saturating_add(skipped)
            .div_ceil(self.segment_len())
            .max(self.read_ahead)
    }

    /// Notes what a pass has opened, and returns how much of that went straight to the caller.
    fn keep(&mut self, opened: Opened, is_direct: bool, sealed_end: u64) -> usize {
        self.window.pass_over(sealed_end);
        self.opened = opened;
        if !is_direct {
            return 0;
        }
        (self.opened.offset, self.opened.len) = (opened.offset + opened.len as u64, 0);
        opened.len
    }

    /// A run is what its writer sent at once, so waiting for all of it cannot be a deadlock.
    fn open_sealed(
        &mut self,
        inner: &mut (impl Read + Seek),
        offset: u64,
        wanted: usize,
        out: &mut [u8],
    ) -> io::Result<usize> {
        let Format::Sealed(locator) = &mut self.format else {
            return Ok(0);
        };
        let run @ (place, head) = match locator.find(&mut self.window, inner, offset)? {
            Ok(run) => run,
            Err(error) => return Ok(self.refuse(Fault::Sealed(error))),
        };
        let (segment_len, frame_len) = (place.segment_len(), place.frame_len().get());
        // Beyond the last run, its final segment shows where the end is.
        let inside = (offset - head.offset).min(head.len.saturating_sub(1).into());
        let (first, size) = (
            inside as u32 / segment_len,
            self.pass_size(inside, wanted)
                .min(SEGMENTS_IN_A_BLOCK as usize),
        );
        let (skipped, from) = (
            first * segment_len,
            locate::frames_at(place) + u64::from(first * frame_len),
        );
        let mut len = (head.len - skipped).min(size as u32 * segment_len);

        let (needed, longest) = (place.frames_len(len) as usize, locate::longest(place));
        self.window.buffer.grow_to(needed + HEAD_LEN, longest)?;
        let found = self
            .window
            .fetch(inner, from, [needed, needed + HEAD_LEN, longest])?;
        if found.len() < needed {
            len = found.len() as u32 / frame_len * segment_len;
            if len == 0 {
                return Ok(self.refuse(Fault::Sealed(Error::Truncated)));
            }
        }
        let (start, frames_len) = (head.offset + u64::from(skipped), place.frames_len(len));
        let out = out.get_mut(..len as usize).filter(|_| start == offset);
        let (is_direct, frames) = (
            out.is_some(),
            &mut self.window.buffer[found.start..][..frames_len as usize],
        );
        let Format::Sealed(locator) = &self.format else {
            return Ok(0);
        };
        let (outcome, sealed_end) = (
            locator
                .keys
                .process(run, (skipped, len), sides(frames, out)),
            from + u64::from(frames_len),
        );
        match outcome {
            Ok(()) if head.is_last && skipped + len == head.len => {
                let unchecked = Some((sealed_end, Fault::Sealed(Error::Extended)));
                let len = head.end();
                // Only a holder of the key can make a second last run, but a read past it would never end.
                if self.end.get_or_insert(End { len, unchecked }).len != len {
                    self.fault = Some(Fault::Sealed(Error::Extended));
                }
            }
            Ok(()) => self.read_ahead = self.read_ahead.max(size).saturating_mul(READ_AHEAD_GROWTH),
            Err(authentic) => {
                self.fault = Some(Fault::Sealed(Error::Altered {
                    offset: start + authentic as u64,
                }))
            }
        }
        let len = outcome.err().unwrap_or(len as usize);
        Ok(self.keep(
            Opened {
                at: found.start,
                offset: start,
                len,
            },
            is_direct,
            sealed_end,
        ))
    }

    /// This format does not say how much is coming, so it opens whatever whole frames one read brings.
    fn open_headerless(
        &mut self,
        inner: &mut (impl Read + Seek),
        offset: u64,
        wanted: usize,
        out: &mut [u8],
    ) -> io::Result<usize> {
        let size = self.pass_size(offset, wanted);
        let Format::Headerless(format, next) = &mut self.format else {
            return Ok(0);
        };
        let (segment_len, frame_len) = (format.segment_len, format.frame_len());
        let (size, longest) = (size.min(format.pass_size()), format.pass_size() * frame_len);
        let mut first = offset / segment_len as u64;
        if first > next.unwrap_or(0) {
            // A final scrap that is shorter than a tag counts with the segment before it, which can tell
            // whether the stream was cut or extended.
            let last =
                self.window.measure(inner)?.saturating_sub(TAG_LEN as u64) / frame_len as u64;
            first = first.min(last.max(next.unwrap_or(0))).min(MAX_NUMBER);
        }
        let (start, from) = (first * segment_len as u64, first * frame_len as u64);
        // Until a seek or a full pass, only the caller's slice hints that the stream is long.
        let expected = if self.read_ahead == usize::MAX {
            wanted / segment_len
        } else {
            size
        };
        self.window
            .buffer
            .grow_to(expected.min(size) * frame_len, longest)?;
        let found = self
            .window
            .fetch(inner, from, [frame_len, size * frame_len, longest])?;
        if found.len() < TAG_LEN {
            return Ok(self.refuse(Fault::Headerless(Cause::Truncated, first, true)));
        }
        let count = (found.len() / frame_len).min(size);
        let whole_len = if count == 0 {
            found.len() - TAG_LEN
        } else {
            count * segment_len
        };
        let mut out = out.get_mut(..whole_len).filter(|_| start == offset);
        let (is_direct, frames) = (out.is_some(), &mut self.window.buffer[found.clone()]);

        // Learning whether a full segment is the last by reading on could block. So each is first taken
        // not to be, and one that fails is tried again as the last.
        let mut len = (MAX_NUMBER - first).min(count as u64) as usize * segment_len;
        if len > 0 {
            let sides = sides(
                &mut frames[..len / segment_len * frame_len],
                out.as_deref_mut().map(|out| &mut out[..len]),
            );
            len = format
                .process(first, len, false, sides)
                .err()
                .unwrap_or(len);
        }
        let (good, mut sealed_len) = (len / segment_len, count * frame_len);
        let number = first + good as u64;
        *next = if good > 0 { Some(number) } else { *next };
        if good < count.max(1) {
            let last_len = segment_len.min(whole_len - len);
            let frame = &mut frames[good * frame_len..][..last_len + TAG_LEN];
            let sides = sides(frame, out.map(|out| &mut out[len..][..last_len]));
            sealed_len = good * frame_len + last_len + TAG_LEN;
            if format.process(number, last_len, true, sides).is_ok() {
                let unchecked = Some((
                    from + sealed_len as u64,
                    Fault::Headerless(Cause::Extended, number, true),
                ));
                (len, *next) = (len + last_len, Some(number));
                self.end.get_or_insert(End {
                    len: start + len as u64,
                    unchecked,
                });
            } else {
                let cause = if count == 0 {
                    Cause::BadEnd
                } else {
                    Cause::Altered
                };
                self.fault = Some(Fault::Headerless(cause, number, next.is_some()));
            }
        } else if count == size {
            self.read_ahead = size * READ_AHEAD_GROWTH;
        }
        // A pass that fails in place has also spoiled the frames after the bad one.
        Ok(self.keep(
            Opened {
                at: found.start,
                offset: start,
                len,
            },
            is_direct,
            from + sealed_len.max(count * frame_len) as u64,
        ))
    }

    fn refuse(&mut self, fault: Fault) -> usize {
        self.fault = Some(fault);
        0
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
        let opened_end = self.opened.offset + self.opened.len as u64;
        if !(self.opened.offset..=opened_end).contains(&target) {
            // An inner reader that cannot seek says so now, while reading can still go on.
            self.window.measure(inner)?;
            let near = NEAR_SEGMENTS * self.segment_len() as u64;
            if target
                .checked_sub(opened_end)
                .is_none_or(|skipped| skipped > near)
            {
                self.read_ahead = 1;
            }
        }
        (self.position, self.fault) = (target, None);
        Ok(target)
    }

    /// The length of the plaintext, which only the last segment can authenticate.
    fn len(&mut self, inner: &mut (impl Read + Seek)) -> io::Result<u64> {
        if self.end.is_none() {
            self.window.measure(inner)?;
            self.read_ahead = 1;
        }
        // A fault at the position does not lie in the way, nor one at the end in the way of later reads.
        self.fault = None;
        let outcome = self.reach(inner, u64::MAX, 0, &mut []);
        self.fault = None;
        outcome.map(|_| self.end.map_or(0, |end| end.len))
    }
}
