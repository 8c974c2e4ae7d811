//! The header of an encrypted file.
//!
//! Uses only `core` and this library, so that a fuzz target can include it by path.

use core::fmt;

use skinny_romulus::RomulusH;

const MAGIC: [u8; 8] = *b"ROMCRYPT";
const VERSION: u8 = 1;
const CHECKSUM_LEN: usize = 4;

/// What STREAM's counter and last-chunk flag leave of a 16-byte nonce.
pub(crate) type NoncePrefix = [u8; 11];

/// The tag of an empty message. It authenticates the header and shows whether the key is right.
pub(crate) type KeyCheck = [u8; 16];

const VERSION_AT: usize = MAGIC.len();
const MODE_AT: usize = VERSION_AT + 1;
const NONCE_PREFIX_AT: usize = MODE_AT + 1;
const KEY_CHECK_AT: usize = NONCE_PREFIX_AT + size_of::<NoncePrefix>();
const CHECKSUM_AT: usize = KEY_CHECK_AT + size_of::<KeyCheck>();
pub(crate) const HEADER_LEN: usize = CHECKSUM_AT + CHECKSUM_LEN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Mode {
    N = b'N',
    M = b'M',
    T = b'T',
}

/// What a file chooses for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parameters {
    pub(crate) mode: Mode,
    pub(crate) nonce_prefix: NoncePrefix,
}

impl Parameters {
    /// The header up to the key check: the associated data of every message in the file.
    pub(crate) fn to_bytes(self) -> [u8; KEY_CHECK_AT] {
        let mut bytes = [0; KEY_CHECK_AT];
        bytes[..VERSION_AT].copy_from_slice(&MAGIC);
        bytes[VERSION_AT] = VERSION;
        bytes[MODE_AT] = self.mode as u8;
        bytes[NONCE_PREFIX_AT..].copy_from_slice(&self.nonce_prefix);
        bytes
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) parameters: Parameters,
    pub(crate) key_check: KeyCheck,
}

impl Header {
    pub(crate) fn to_bytes(self) -> [u8; HEADER_LEN] {
        let mut bytes = [0; HEADER_LEN];
        let (fields, checksum) = bytes.split_at_mut(CHECKSUM_AT);
        fields[..KEY_CHECK_AT].copy_from_slice(&self.parameters.to_bytes());
        fields[KEY_CHECK_AT..].copy_from_slice(&self.key_check);
        checksum.copy_from_slice(&checksum_of(fields));
        bytes
    }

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
        let bytes: &[u8; HEADER_LEN] = bytes
            .first_chunk()
            .ok_or(HeaderError::Truncated(bytes.len()))?;
        if bytes[CHECKSUM_AT..] != checksum_of(&bytes[..CHECKSUM_AT]) {
            return Err(HeaderError::WrongChecksum);
        }
        let mode = [Mode::N, Mode::M, Mode::T]
            .into_iter()
            .find(|&mode| mode as u8 == bytes[MODE_AT])
            .ok_or(HeaderError::UnknownMode(bytes[MODE_AT]))?;
        Ok(Self {
            parameters: Parameters {
                mode,
                nonce_prefix: field(bytes, NONCE_PREFIX_AT),
            },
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
                "format version {version}, but this program reads version {VERSION}: \
                 the file is newer, or its header is damaged"
            ),
            Self::Truncated(len) => {
                write!(f, "truncated in the header: {len} of {HEADER_LEN} bytes")
            }
            Self::WrongChecksum => f.write_str("the header is damaged: its checksum differs"),
            Self::UnknownMode(mode) => write!(f, "the header names unknown mode {mode:#04x}"),
        }
    }
}
