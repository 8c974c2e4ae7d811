//! The header of a sealed stream.

use super::{Error, grid::Place};
use crate::Member;

const MAGIC: &[u8; 8] = b"ROMCRYPT";
const VERSION: u8 = 2;

pub(super) const SALT_LEN: usize = 24;

/// All but the key check, which is derived from these.
pub(super) const FIELDS_LEN: usize = MAGIC.len() + 1 + 1 + 4 + SALT_LEN;
pub(super) const HEADER_LEN: usize = FIELDS_LEN + 32;

pub(super) type Header = [u8; HEADER_LEN];

/// The header, with room for its key check.
#[inline]
pub(super) fn unchecked(member: Member, segment_len: u32, salt: &[u8; SALT_LEN]) -> Header {
    let letter = match member {
        Member::N => b'N',
        Member::M => b'M',
        Member::T => b'T',
    };
    let fields = [
        &MAGIC[..],
        &[VERSION, letter],
        &segment_len.to_be_bytes(),
        salt,
    ];
    let mut header = [0; HEADER_LEN];
    (header.iter_mut().zip(fields.into_iter().flatten())).for_each(|(to, from)| *to = *from);
    header
}

/// Checks as much of the magic and the version as `start` has, so that other data is refused without
/// a wait for more of it.
#[inline]
pub(super) fn check_start(start: &[u8]) -> Result<(), Error> {
    if start
        .iter()
        .zip(MAGIC)
        .any(|(found, expected)| found != expected)
    {
        return Err(Error::NotAStream);
    }
    match start.get(MAGIC.len()) {
        None | Some(&VERSION) => Ok(()),
        Some(&version) => Err(Error::UnknownVersion(version)),
    }
}

/// The member and the place of the first run, from a header whose key check is right. Only a holder of
/// the key can have made one that has neither.
#[inline]
pub(super) fn parse(header: &Header) -> Result<(Member, Place), Error> {
    let [_, _, _, _, _, _, _, _, _, letter, a, b, c, d, ..] = *header;
    let member = match letter {
        b'N' => Member::N,
        b'M' => Member::M,
        b'T' => Member::T,
        _ => return Err(Error::NotAStream),
    };
    let len = u32::from_be_bytes([a, b, c, d])
        .try_into()
        .unwrap_or(usize::MAX);
    Ok((member, Place::start(len).or(Err(Error::NotAStream))?))
}
