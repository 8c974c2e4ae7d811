//! Why a reader refuses a stream, and how it says so.

use super::format::MAX_NUMBER;
use std::format;
use std::io::{self, ErrorKind};

#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// The stream ends before the segment, or has less of it than a tag.
    Truncated,
    /// The segment is authentic as the last, and data follows it.
    Extended,
    /// A full segment is not authentic, as the last or otherwise.
    Altered,
    /// A short segment is not authentic. Only the end of the stream shows where its tag is, so a cut
    /// or an addition looks like any other change.
    BadEnd,
}

impl Fault {
    /// Until some segment has opened, the fault may lie with the reader's own arguments.
    ///
    /// The kind is never `UnexpectedEof`, which a loop over `read_exact` takes for a good end.
    pub(super) fn at(self, number: u64, any_opened: bool) -> io::Error {
        let cause = match self {
            Self::Truncated => "is missing: the stream is truncated",
            Self::Extended => "is the last, but data follows it: the stream is extended",
            Self::Altered if number == MAX_NUMBER => {
                "has the highest number, but is not the last: the stream is too long, or altered"
            }
            Self::Altered => "is not authentic: it was altered or moved",
            Self::BadEnd => {
                "is not authentic: it was altered, or the stream is truncated or extended there"
            }
        };
        let doubt = match self {
            Self::Altered | Self::BadEnd if !any_opened => {
                ", unless the key, prefix, associated data or segment length is wrong"
            }
            _ => "",
        };
        let message = format!("segment {number} {cause}{doubt}");
        io::Error::new(ErrorKind::InvalidData, message)
    }
}
