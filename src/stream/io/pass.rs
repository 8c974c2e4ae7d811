//! One pass of a reader over some segments: what is asked of a format, and what it answers.

use crate::stream::segments::Sides;
use std::io;

pub(super) struct Request<'a> {
    /// The offset in the plaintext that must be opened, unless the stream ends before it.
    pub(super) offset: u64,
    /// The bytes that the caller wants from there on.
    pub(super) wanted: usize,
    /// How many segments to take if that is more. Nothing until a seek or a full pass has given a hint.
    pub(super) read_ahead: Option<usize>,
    /// The caller's slice, if it has one.
    pub(super) out: &'a mut [u8],
}

impl<'a> Request<'a> {
    /// The segments to take, of at `most`.
    pub(super) fn size(&self, skipped: u64, segment_len: usize, most: usize) -> usize {
        let asked_for = self
            .wanted
            .saturating_add(skipped as usize)
            .div_ceil(segment_len);
        asked_for.max(self.read_ahead.unwrap_or(most)).min(most)
    }

    /// The place for `len` bytes from `offset` on, if they can all go straight to the caller.
    pub(super) fn direct(self, offset: u64, len: usize) -> Option<&'a mut [u8]> {
        self.out.get_mut(..len).filter(|_| offset == self.offset)
    }
}

pub(super) fn sides<'a>(frames: &'a mut [u8], out: Option<&'a mut [u8]>) -> Sides<'a> {
    match out {
        Some(plaintext) => Sides::Open { frames, plaintext },
        None => Sides::OpenInPlace { frames },
    }
}

/// Authentic plaintext.
#[derive(Clone, Copy, Default)]
pub(super) struct Opened {
    /// The index of its first frame in the window's buffer, or nothing if it went straight to the caller.
    pub(super) at: Option<usize>,
    pub(super) offset: u64,
    pub(super) len: usize,
}

impl Opened {
    pub(super) fn end(self) -> u64 {
        self.offset + self.len as u64
    }
}

/// Why a stream is refused. It can make the same error again and again.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Sealed(crate::stream::Error),
    /// With the segment's number, and whether any has opened.
    Headerless(super::headerless::Cause, u64, bool),
}

impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Sealed(error) => error.into(),
            Fault::Headerless(cause, number, any_opened) => cause.at(number, any_opened),
        }
    }
}

/// What follows the plaintext that a pass has opened.
#[derive(Clone, Copy)]
pub(super) enum Next {
    /// With the pass's size, if it had all the segments that it could use.
    More(Option<usize>),
    /// The sealed stream must end at this position, or else has this fault.
    End(u64, Fault),
    Bad(Fault),
}

pub(super) type Outcome = io::Result<(Opened, Next)>;
