//! Why a stream is refused, or cannot be made.

use core::fmt;

/// The cause of a failure.
///
/// With `std` it converts to an `io::Error`, from which `downcast` gives it back. A stream that is
/// refused has the kind `InvalidData`, and never `UnexpectedEof`, which a loop over `read_exact`
/// would take for a good end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input does not begin as a sealed stream does.
    NotAStream,
    /// The header names a version of the format other than 2.
    UnknownVersion(u8),
    /// The key or the associated data is wrong, or the header was altered. These look the same.
    WrongKey,
    /// The stream stops before its last run has ended. A run whose length was raised looks the same.
    Truncated,
    /// The stream is whole, but more bytes follow it.
    Extended,
    /// Bytes were changed, moved, removed or inserted.
    Altered {
        /// The offset of the first byte of plaintext that could not be authenticated.
        offset: u64,
    },
    /// The stream is of another member than its [`Opener`](super::Opener).
    OtherMember,
    /// A buffer is too short. An opener's must hold a segment and its tag.
    BufferTooShort {
        /// A length that is enough.
        needed: usize,
    },
    /// A segment length is not from 1 byte to 64 KiB.
    SegmentLen(usize),
    /// The stream is finished, so nothing can be added.
    Finished,
    /// The operating system gave no random bytes for the salt.
    NoRandomness,
    /// The output could not be allocated.
    OutOfMemory,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotAStream => f.write_str("not a sealed stream, or its first bytes are damaged"),
            Self::UnknownVersion(version @ 3..) => {
                write!(
                    f,
                    "the stream is of version {version}, which is newer than this library"
                )
            }
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "the stream is of version {version}, and this reads only version 2"
                )
            }
            Self::WrongKey => f.write_str("wrong key or associated data, or the header is altered"),
            Self::Truncated => f.write_str("the stream is truncated"),
            Self::Extended => f.write_str("the stream is extended: data follows its end"),
            Self::Altered { offset } => {
                write!(
                    f,
                    "the stream is altered, at byte {offset} of its plaintext"
                )
            }
            Self::OtherMember => f.write_str("the stream uses another member of Romulus"),
            Self::BufferTooShort { needed } => {
                write!(f, "the buffer is too short: it needs {needed} bytes")
            }
            Self::SegmentLen(len) => {
                write!(f, "a segment length is 1 byte to 64 KiB, not {len} bytes")
            }
            Self::Finished => f.write_str("the stream is already finished"),
            Self::NoRandomness => f.write_str("the operating system gave no random bytes"),
            Self::OutOfMemory => f.write_str("out of memory"),
        }
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        use std::io::ErrorKind::{InvalidData, InvalidInput, Other, OutOfMemory};
        let kind = match error {
            Error::BufferTooShort { .. } | Error::SegmentLen(_) | Error::Finished => InvalidInput,
            Error::NoRandomness => Other,
            Error::OutOfMemory => OutOfMemory,
            _ => InvalidData,
        };
        Self::new(kind, error)
    }
}
