//! Why a call on a stream has failed, as a code and as a message.

use crate::storage::{self, Storage};
use core::ffi::{c_char, c_int};
use skinny_romulus::{aead, stream::Error};

/// An argument breaks the rules at the top of this file, or there is no live object.
pub const ROMULUS_ERROR_ARGUMENT: c_int = -1;
/// The input does not begin as a sealed stream does.
pub const ROMULUS_ERROR_NOT_A_STREAM: c_int = -2;
/// The stream is of a newer version of the format than this library reads.
pub const ROMULUS_ERROR_NEWER_VERSION: c_int = -3;
/// The stream is of an older version of the format than this library reads.
pub const ROMULUS_ERROR_OLDER_VERSION: c_int = -4;
/// The key or the associated data is wrong, or the header was altered. These look the same.
pub const ROMULUS_ERROR_WRONG_KEY: c_int = -5;
/// The stream stops before its end.
pub const ROMULUS_ERROR_TRUNCATED: c_int = -6;
/// The stream is whole, but more bytes follow it.
pub const ROMULUS_ERROR_EXTENDED: c_int = -7;
/// Bytes of the stream were changed, moved, removed or inserted.
pub const ROMULUS_ERROR_ALTERED: c_int = -8;
/// The stream is of another member than its opener.
pub const ROMULUS_ERROR_OTHER_MEMBER: c_int = -9;
/// An output is too short, or an opener's buffer cannot hold a segment and its tag.
pub const ROMULUS_ERROR_BUFFER_TOO_SHORT: c_int = -10;
/// A segment length is not from 1 to 65,536.
pub const ROMULUS_ERROR_SEGMENT_LEN: c_int = -11;
/// No operating system gave random bytes for the salt. On firmware, give a salt of your own.
pub const ROMULUS_ERROR_NO_RANDOMNESS: c_int = -12;

/// One line of English for what a function has returned. The string is static, and never null.
#[unsafe(no_mangle)]
pub extern "C" fn romulus_strerror(code: c_int) -> *const c_char {
    let message = match code {
        0 => c"success",
        ROMULUS_ERROR_ARGUMENT => c"an argument, an object or a tag was refused",
        ROMULUS_ERROR_NOT_A_STREAM => c"not a sealed stream, or its first bytes are damaged",
        ROMULUS_ERROR_NEWER_VERSION => c"the stream is of a version newer than this library",
        ROMULUS_ERROR_OLDER_VERSION => c"the stream is of a version older than this library reads",
        ROMULUS_ERROR_WRONG_KEY => c"wrong key or associated data, or the header is altered",
        ROMULUS_ERROR_TRUNCATED => c"the stream is truncated",
        ROMULUS_ERROR_EXTENDED => c"the stream is extended: data follows its end",
        ROMULUS_ERROR_ALTERED => c"the stream is altered",
        ROMULUS_ERROR_OTHER_MEMBER => c"the stream uses another member of Romulus",
        ROMULUS_ERROR_BUFFER_TOO_SHORT => c"the buffer is too short",
        ROMULUS_ERROR_SEGMENT_LEN => c"a segment length is 1 byte to 64 KiB",
        ROMULUS_ERROR_NO_RANDOMNESS => c"no operating system gave random bytes for the salt",
        _ => c"unknown error code",
    };
    message.as_ptr()
}

/// One of the codes above.
pub(crate) struct Failure(c_int);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl From<aead::Error> for Failure {
    fn from(_: aead::Error) -> Self {
        Self(ROMULUS_ERROR_ARGUMENT)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::NotAStream => ROMULUS_ERROR_NOT_A_STREAM,
            Error::UnknownVersion(..2) => ROMULUS_ERROR_OLDER_VERSION,
            Error::UnknownVersion(_) => ROMULUS_ERROR_NEWER_VERSION,
            Error::WrongKey => ROMULUS_ERROR_WRONG_KEY,
            Error::Truncated => ROMULUS_ERROR_TRUNCATED,
            Error::Extended => ROMULUS_ERROR_EXTENDED,
            Error::Altered { .. } => ROMULUS_ERROR_ALTERED,
            Error::OtherMember => ROMULUS_ERROR_OTHER_MEMBER,
            Error::BufferTooShort { .. } => ROMULUS_ERROR_BUFFER_TOO_SHORT,
            Error::SegmentLen(_) => ROMULUS_ERROR_SEGMENT_LEN,
            Error::NoRandomness => ROMULUS_ERROR_NO_RANDOMNESS,
            // Nothing here allocates, and a sealer that has finished is no longer an object.
            _ => ROMULUS_ERROR_ARGUMENT,
        })
    }
}

/// As [`crate::status`], with the cause of a failure.
#[inline(always)]
pub(super) fn status(body: impl FnOnce() -> Outcome) -> c_int {
    body().map_or_else(|Failure(code)| code, |()| 0)
}

/// As [`storage::call`], with the cause of a failure.
///
/// # Safety
///
/// The caller's promise.
#[inline(always)]
pub(super) unsafe fn call<S: Storage>(state: *mut S, body: impl FnOnce() -> Outcome) -> c_int {
    // SAFETY: the caller's promise.
    status(|| unsafe { storage::or_discard(state, body()) })
}
