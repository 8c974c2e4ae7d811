//! What the writer of a sealed stream may choose.

use super::{Error, grid::Place, header::HEADER_LEN};
use crate::Member;

/// The member and the segment length of a new stream. Readers learn both from its header.
///
/// ```
/// use skinny_romulus::{Member, stream::Options};
///
/// let for_a_device = Options::new().member(Member::T).segment_len(256);
/// assert_eq!(for_a_device.sealed_len(1000), 1146);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) member: Member,
    segment_len: usize,
}

impl Options {
    /// Romulus-N, and segments of 1 KiB.
    pub const fn new() -> Self {
        Self {
            member: Member::N,
            segment_len: 1024,
        }
    }

    /// Each stream has its own key, so Romulus-M adds safety only if a salt may repeat.
    pub const fn member(self, member: Member) -> Self {
        Self { member, ..self }
    }

    /// The bytes of plaintext that share a tag, from 1 to 65,536; any other is refused where the
    /// options are used. A reader needs memory for 128 segments, and an `Opener` for one.
    pub const fn segment_len(self, segment_len: usize) -> Self {
        Self {
            segment_len,
            ..self
        }
    }

    /// The length of a stream that holds `len` bytes and is never flushed. It is `usize::MAX` if
    /// there can be no such stream.
    #[must_use]
    pub fn sealed_len(self, len: usize) -> usize {
        let runs = self.start().map(|start| start.sealed_len(len));
        runs.map_or(usize::MAX, |runs| runs.saturating_add(HEADER_LEN))
    }

    /// The place of the first run.
    #[inline]
    pub(super) fn start(self) -> Result<Place, Error> {
        Place::start(self.segment_len)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
