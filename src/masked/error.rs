//! Why a masked call fails.

use core::fmt;

pub(super) type Result<T> = core::result::Result<T, Error>;

/// The cause of a failure. `?` turns it into an [`aead::Error`], and one of those, from a message in pieces,
/// into [`Forged`](Self::Forged).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The generator failed. Nothing has changed, so the call can be repeated.
    Generator,
    /// The tag is wrong, or a message in pieces was refused.
    Forged,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Generator => "the random number generator failed",
            Self::Forged => "the message is not authentic",
        })
    }
}

impl core::error::Error for Error {}

impl From<Error> for aead::Error {
    fn from(_: Error) -> Self {
        Self
    }
}

impl From<aead::Error> for Error {
    fn from(_: aead::Error) -> Self {
        Self::Forged
    }
}
