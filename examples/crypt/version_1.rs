//! Opens the files of format version 1: a header, then chunks of length, ciphertext and tag.
//!
//! The chunks are messages of STREAM, but `Reader::headerless` cannot open them: their numbers start
//! at 1, and the lengths lie between them.

use std::fmt::Display;
use std::io::{Read, Write};

use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use skinny_romulus::Romulus;
use zeroize::Zeroizing;

use crate::header::{self, Header};
use crate::{Result, input::Input, key_file::SecretKey, output::Output};

/// Plaintext bytes in a full chunk. Only the last is shorter, and it may be empty.
const CHUNK_LEN: usize = 64 * 1024;
const TAG_LEN: usize = 16;
const STORED_LEN: usize = size_of::<u32>() + CHUNK_LEN + TAG_LEN;

/// How far either way to look for the place of a chunk that does not open where it is.
const MISPLACED_SEARCH_RADIUS: u32 = 16;

/// `start` is what has been read of `input`, which is the header unless the file is shorter.
pub(crate) fn decrypt(
    key: &SecretKey,
    start: &[u8],
    input: &mut Input,
    output: &mut Output,
) -> Result<()> {
    let name = input.name().to_owned();
    let refuse = |reason: &dyn Display| format!("{name}: {reason}");
    let header = Header::parse(start).map_err(|error| refuse(&error))?;
    let cipher = Romulus::new(header.member, key.as_key());
    let stream = StreamBE32::from_aead(cipher, &header.nonce_prefix.into());
    let open = |number, frame: &[u8]| {
        let is_last = number != 0 && frame.len() < CHUNK_LEN + TAG_LEN;
        let mut buffer = Zeroizing::new(frame.to_vec());
        let verdict =
            stream.decrypt_in_place(number, is_last, &header.associated_data, &mut *buffer);
        verdict.is_ok().then_some(buffer)
    };
    if open(0, &header.key_check).is_none() {
        return Err(refuse(&"wrong key (or a deliberately rewritten header)").into());
    }

    let mut chunk = Vec::new();
    for number in 1..=u32::MAX {
        chunk.clear();
        input.take(STORED_LEN as u64).read_to_end(&mut chunk)?;
        let (frame, excess) = split(number, &chunk).map_err(|error| refuse(&error))?;
        let plaintext = open(number, frame)
            .ok_or_else(|| refuse(&diagnose(number, |other| open(other, frame).is_some())))?;
        if !excess.is_empty() {
            let reason = format!("extended: data follows the final {}", place(number));
            return Err(refuse(&reason).into());
        }
        output.write_all(&plaintext)?;
        if plaintext.len() < CHUNK_LEN {
            return Ok(());
        }
    }
    Err(refuse(&"longer than the format's limit of 256 TiB").into())
}

/// A chunk's ciphertext and tag, by its length field, and whatever was read beyond them.
fn split(number: u32, chunk: &[u8]) -> Result<(&[u8], &[u8])> {
    let Some((length_field, rest)) = chunk.split_first_chunk() else {
        return Err(format!("truncated: {} is missing", place(number)).into());
    };
    let frame_len = match usize::try_from(u32::from_be_bytes(*length_field)) {
        Ok(len) if len <= CHUNK_LEN => len + TAG_LEN,
        _ => return Err(format!("altered: {} has an impossible length", place(number)).into()),
    };
    rest.split_at_checked(frame_len).ok_or_else(|| {
        let lack = format!("{} lacks {} byte(s)", place(number), frame_len - rest.len());
        format!("truncated: {lack}, unless its length was altered").into()
    })
}

/// Tells a moved chunk from an altered one.
fn diagnose(number: u32, opens_as: impl Fn(u32) -> bool) -> String {
    let first = number.saturating_sub(MISPLACED_SEARCH_RADIUS).max(1);
    let last = number.saturating_add(MISPLACED_SEARCH_RADIUS);
    let chunk = place(number);
    match (first..=last).find(|&other| opens_as(other)) {
        Some(actual) => format!(
            "chunks are reordered, repeated or missing: chunk {actual} stands in place of {chunk}"
        ),
        None => format!("the key is right, but {chunk} was altered or belongs elsewhere"),
    }
}

fn place(number: u32) -> String {
    let offset = header::LEN as u64 + u64::from(number - 1) * STORED_LEN as u64;
    format!("chunk {number} (at byte {offset})")
}
