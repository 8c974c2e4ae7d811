//! The start of an encrypted file: which format it has, and the header of version 1.
//!
//! Uses only `core` and this library, so that a fuzz target can include it by path.

use core::fmt;

use skinny_romulus::{Member, RomulusH};

const MAGIC: [u8; 8] = *b"ROMCRYPT";
const VERSION: u8 = 1;
const SEALED_STREAM_VERSION: u8 = 2;
const CHECKSUM_LEN: usize = 4;

/// What STREAM's counter and last-chunk flag leave of a 16-byte nonce.
type NoncePrefix = [u8; 11];

/// The tag of an empty message. It authenticates the header and shows whether the key is right.
type KeyCheck = [u8; 16];

const VERSION_AT: usize = MAGIC.len();
const MODE_AT: usize = VERSION_AT + 1;
const NONCE_PREFIX_AT: usize = MODE_AT + 1;
const KEY_CHECK_AT: usize = NONCE_PREFIX_AT + size_of::<NoncePrefix>();
const CHECKSUM_AT: usize = KEY_CHECK_AT + size_of::<KeyCheck>();
pub(crate) const LEN: usize = CHECKSUM_AT + CHECKSUM_LEN;

/// Whether the file is for the library to open. [`Header::parse`] takes or explains any other.
pub(crate) fn is_sealed_stream(start: &[u8]) -> bool {
    start.starts_with(&MAGIC) && start.get(VERSION_AT) == Some(&SEALED_STREAM_VERSION)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) member: Member,
    pub(crate) nonce_prefix: NoncePrefix,
    pub(crate) key_check: KeyCheck,
    /// The header up to the key check, which every message in the file authenticates.
    pub(crate) associated_data: [u8; KEY_CHECK_AT],
}

impl Header {
    /// Parses the start of a file. Bytes after the header are ignored.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, HeaderError> {
        if bytes.is_empty() {
            return Err(HeaderError::Empty);
        }
        if !bytes.starts_with(&MAGIC) && !MAGIC.starts_with(bytes) {
            return Err(HeaderError::WrongMagic);
        }
        // Before the length and checksum, which another version may change.
        if let Some(&version) = bytes.get(VERSION_AT).filter(|&&byte| byte != VERSION) {
            return Err(HeaderError::UnknownVersion(version));
        }
        let bytes: &[u8; LEN] = bytes
            .first_chunk()
            .ok_or(HeaderError::Truncated(bytes.len()))?;
        if bytes[CHECKSUM_AT..] != checksum_of(&bytes[..CHECKSUM_AT]) {
            return Err(HeaderError::WrongChecksum);
        }
        let member = match bytes[MODE_AT] {
            b'N' => Member::N,
            b'M' => Member::M,
            b'T' => Member::T,
            other => return Err(HeaderError::UnknownMode(other)),
        };
        Ok(Self {
            member,
            nonce_prefix: field(bytes, NONCE_PREFIX_AT),
            associated_data: field(bytes, 0),
            key_check: field(bytes, KEY_CHECK_AT),
        })
    }
}

/// Unkeyed, so that accidental damage is not mistaken for a wrong key. It adds no security.
fn checksum_of(fields: &[u8]) -> [u8; CHECKSUM_LEN] {
    field(&RomulusH::digest(fields), 0)
}

fn field<const LEN: usize>(bytes: &[u8], offset: usize) -> [u8; LEN] {
    core::array::from_fn(|i| bytes[offset + i])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeaderError {
    Empty,
    WrongMagic,
    UnknownVersion(u8),
    Truncated(usize),
    WrongChecksum,
    UnknownMode(u8),
}

impl fmt::Display for HeaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("empty, so not an encrypted file"),
            Self::WrongMagic => f.write_str("not written by crypt, or its first bytes are damaged"),
            Self::UnknownVersion(version) => write!(
                f,
                "format version {version}, but this program reads versions 1 and 2: \
                 the file is newer, or its header is damaged"
            ),
            Self::Truncated(len) => {
                write!(f, "truncated in the header, after {len} byte(s)")
            }
            Self::WrongChecksum => f.write_str("the header is damaged: its checksum differs"),
            Self::UnknownMode(mode) => write!(f, "the header names unknown mode {mode:#04x}"),
        }
    }
}
