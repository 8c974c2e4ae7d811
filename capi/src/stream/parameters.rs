//! The salt, the segment length and the sealed length of a new stream.

use super::ROMULUS_SALT_BYTES;
use super::failure::Outcome;
use skinny_romulus::stream::Error;

pub(super) type Salt = [u8; ROMULUS_SALT_BYTES];

pub(super) fn random_salt() -> Outcome<Salt> {
    #[cfg(any(unix, windows))]
    {
        let mut salt = Salt::default();
        if getrandom::fill(&mut salt).is_ok() {
            return Ok(salt);
        }
    }
    Err(Error::NoRandomness.into())
}

/// A Rust sealer reports a wrong length only at its first call, but in C `init` can.
#[inline(always)]
pub(super) fn check_segment_len(segment_len: usize) -> Outcome {
    match u32::try_from(segment_len) {
        Ok(1..=65_536) => Ok(()),
        _ => Err(Error::SegmentLen(segment_len).into()),
    }
}

/// Rust says that there is no such length with `usize::MAX`, which C's arithmetic would wrap.
#[inline(always)]
pub(super) fn len_or_zero(sealed_len: usize) -> usize {
    if sealed_len > isize::MAX as usize {
        0
    } else {
        sealed_len
    }
}
