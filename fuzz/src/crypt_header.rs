//! The header parser of the `crypt` example, against the format in docs/crypt.md.

#[path = "../../examples/crypt/header.rs"]
mod header;

use crate::fault;
use header::{Header, HeaderError};
use skinny_romulus::{Member, RomulusH};

const CHECKSUM_AT: usize = 37;
const LEN: usize = 41;

pub fn check(bytes: &[u8]) {
    compare(bytes);
    // The fuzzer would seldom get past the checksum by itself.
    if let Some((fields, _)) = bytes.split_at_checked(CHECKSUM_AT) {
        let body = bytes.get(LEN..).unwrap_or_default();
        compare(&[fields, &checksum(fields), body].concat());
    }
}

fn compare(bytes: &[u8]) {
    let parsed = parse(bytes);
    assert_eq!(parsed, parse_as_documented(bytes), "header: wrong result");
    if let Err(error) = parsed {
        assert!(!error.to_string().is_empty(), "header: no message");
    }
    let is_sealed_stream = bytes.starts_with(b"ROMCRYPT\x02");
    assert_eq!(
        header::is_sealed_stream(bytes),
        is_sealed_stream,
        "header: wrong version"
    );
}

fn parse(bytes: &[u8]) -> Result<Header, HeaderError> {
    match Header::parse(bytes) {
        // Takes a lower-case mode, which only an input that passes every other check can show.
        Err(HeaderError::UnknownMode(b't')) if fault::is_on("header") => {
            Ok(fields(bytes, Member::T))
        }
        parsed => parsed,
    }
}

fn parse_as_documented(bytes: &[u8]) -> Result<Header, HeaderError> {
    let magic_len = bytes.len().min(8);
    match bytes.len() {
        0 => Err(HeaderError::Empty),
        _ if bytes[..magic_len] != b"ROMCRYPT"[..magic_len] => Err(HeaderError::WrongMagic),
        9.. if bytes[8] != 1 => Err(HeaderError::UnknownVersion(bytes[8])),
        len @ ..LEN => Err(HeaderError::Truncated(len)),
        _ if bytes[CHECKSUM_AT..LEN] != checksum(&bytes[..CHECKSUM_AT]) => {
            Err(HeaderError::WrongChecksum)
        }
        _ => match bytes[9] {
            b'N' => Ok(fields(bytes, Member::N)),
            b'M' => Ok(fields(bytes, Member::M)),
            b'T' => Ok(fields(bytes, Member::T)),
            other => Err(HeaderError::UnknownMode(other)),
        },
    }
}

fn fields(bytes: &[u8], member: Member) -> Header {
    Header {
        member,
        nonce_prefix: bytes[10..21].try_into().unwrap(),
        associated_data: bytes[..21].try_into().unwrap(),
        key_check: bytes[21..CHECKSUM_AT].try_into().unwrap(),
    }
}

fn checksum(fields: &[u8]) -> [u8; 4] {
    *RomulusH::digest(fields).first_chunk().unwrap()
}
