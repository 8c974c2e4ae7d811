//! An encrypted file: a header, then chunks of length, ciphertext and tag.
//!
//! Every chunk is full except the last, which may be empty. The lengths are not needed for
//! security; they let an error say whether a file was cut short, extended or altered.

use std::fmt;

use skinny_romulus::aead::Generate;
use zeroize::Zeroizing;

use crate::Result;
use crate::header::{HEADER_LEN, Header, HeaderError, Mode, NoncePrefix, Parameters};
use crate::input::Input;
use crate::key_file::SecretKey;
use crate::output::Output;
use crate::stream::{Position, Stream, TAG_LEN};

/// Plaintext bytes in a full chunk.
const CHUNK_LEN: usize = 64 * 1024;

const LENGTH_FIELD_LEN: usize = size_of::<u32>();

/// How far either way to look for the place of a chunk that does not open where it is.
const MISPLACED_SEARCH_RADIUS: u32 = 16;

pub(crate) fn encrypt(
    mode: Mode,
    key: &SecretKey,
    input: &mut Input,
    output: &mut Output,
) -> Result<()> {
    let nonce_prefix =
        NoncePrefix::try_generate().map_err(|error| format!("cannot draw a nonce: {error}"))?;
    let parameters = Parameters { mode, nonce_prefix };
    let stream = Stream::new(key, parameters);
    let header = Header {
        parameters,
        key_check: stream.key_check()?,
    };
    output.write(&header.to_bytes())?;

    let mut chunk = chunk_buffer();
    for number in 1..=u32::MAX {
        chunk.resize(CHUNK_LEN, 0);
        let len = input.fill(&mut chunk)?;
        chunk.truncate(len);
        let is_last = len < CHUNK_LEN;
        stream.seal(Position { number, is_last }, &mut chunk)?;
        output.write(&u32::try_from(len)?.to_be_bytes())?;
        output.write(&chunk)?;
        if is_last {
            return Ok(());
        }
    }
    Err(refuse(input, Refusal::TooLong))
}

/// Writes a chunk only after its tag has been checked.
pub(crate) fn decrypt(key: &SecretKey, input: &mut Input, output: &mut Output) -> Result<()> {
    let header = read_header(input)?;
    let stream = Stream::new(key, header.parameters);
    if !stream.accepts(header.key_check) {
        return Err(refuse(input, Refusal::WrongKey));
    }

    let mut chunk = chunk_buffer();
    for number in 1..=u32::MAX {
        let position = read_chunk(input, number, &mut chunk)?;
        if stream.open(position, &mut chunk).is_err() {
            let fault = diagnose(&stream, position, &mut chunk);
            return Err(refuse(input, Refusal::Chunk(number, fault)));
        }
        if position.is_last && input.fill(&mut [0])? != 0 {
            return Err(refuse(input, Refusal::Chunk(number, Fault::TrailingData)));
        }
        output.write(&chunk)?;
        if position.is_last {
            return Ok(());
        }
    }
    Err(refuse(input, Refusal::TooLong))
}

/// Has room for the tag from the start: growing would leave plaintext in freed memory.
fn chunk_buffer() -> Zeroizing<Vec<u8>> {
    Zeroizing::new(Vec::with_capacity(CHUNK_LEN + TAG_LEN))
}

fn read_header(input: &mut Input) -> Result<Header> {
    let mut bytes = [0; HEADER_LEN];
    let filled = input.fill(&mut bytes)?;
    Header::parse(&bytes[..filled]).map_err(|error| refuse(input, Refusal::Header(error)))
}

fn read_chunk(input: &mut Input, number: u32, chunk: &mut Vec<u8>) -> Result<Position> {
    let mut length_field = [0; LENGTH_FIELD_LEN];
    if input.fill(&mut length_field)? < LENGTH_FIELD_LEN {
        return Err(refuse(input, Refusal::Chunk(number, Fault::Missing)));
    }
    let len = match usize::try_from(u32::from_be_bytes(length_field)) {
        Ok(len) if len <= CHUNK_LEN => len,
        _ => return Err(refuse(input, Refusal::Chunk(number, Fault::BadLength))),
    };
    chunk.resize(len + TAG_LEN, 0);
    let lacking = chunk.len() - input.fill(chunk)?;
    if lacking > 0 {
        let fault = Fault::Incomplete { lacking };
        return Err(refuse(input, Refusal::Chunk(number, fault)));
    }
    let is_last = len < CHUNK_LEN;
    Ok(Position { number, is_last })
}

/// Tells a moved chunk from an altered one. A failed `open` keeps the ciphertext for the next try.
fn diagnose(stream: &Stream, found_at: Position, chunk: &mut Vec<u8>) -> Fault {
    let first = found_at.number.saturating_sub(MISPLACED_SEARCH_RADIUS);
    let last = found_at.number.saturating_add(MISPLACED_SEARCH_RADIUS);
    (first.max(1)..=last)
        .find(|&number| stream.open(Position { number, ..found_at }, chunk).is_ok())
        .map_or(Fault::Altered, |actual| Fault::Misplaced { actual })
}

fn refuse(input: &Input, refusal: Refusal) -> Box<dyn std::error::Error> {
    format!("{}: {refusal}", input.name()).into()
}

enum Refusal {
    Header(HeaderError),
    WrongKey,
    Chunk(u32, Fault),
    TooLong,
}

enum Fault {
    Missing,
    BadLength,
    Incomplete { lacking: usize },
    Misplaced { actual: u32 },
    Altered,
    TrailingData,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header(error) => error.fmt(f),
            Self::WrongKey => f.write_str("wrong key (or a deliberately rewritten header)"),
            Self::TooLong => f.write_str("longer than the format's limit of 256 TiB"),
            Self::Chunk(number, fault) => {
                let stride = (LENGTH_FIELD_LEN + CHUNK_LEN + TAG_LEN) as u64;
                let offset = HEADER_LEN as u64 + u64::from(number - 1) * stride;
                let chunk = format!("chunk {number} (at byte {offset})");
                match fault {
                    Fault::Missing => write!(f, "truncated: {chunk} is missing"),
                    Fault::BadLength => write!(f, "altered: {chunk} has an impossible length"),
                    Fault::Incomplete { lacking } => write!(
                        f,
                        "truncated: {chunk} lacks {lacking} byte(s), unless its length was altered"
                    ),
                    Fault::Misplaced { actual } => write!(
                        f,
                        "chunks are reordered, repeated or missing: \
                         chunk {actual} stands in place of {chunk}"
                    ),
                    Fault::Altered => write!(
                        f,
                        "the key is right, but {chunk} was altered or belongs elsewhere"
                    ),
                    Fault::TrailingData => write!(f, "extended: data follows the final {chunk}"),
                }
            }
        }
    }
}
