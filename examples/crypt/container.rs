//! An encrypted file: a header, then chunks of length, ciphertext and tag.
//!
//! Every chunk is full except the last, which may be empty. The lengths are not needed for
//! security; they let an error say whether a file was cut short, extended or altered.

use std::io::Read;

use skinny_romulus::{aead::Generate, batch};

use crate::chunks::{CHUNK_LEN, LENGTH_FIELD_LEN, STORED_LEN, TAG_LEN, for_each_batch};
use crate::header::{HEADER_LEN, Header, Mode, NoncePrefix, Parameters};
use crate::stream::{KEY_CHECK, Stream};
use crate::{Result, input::Input, key_file::SecretKey, output::Output};

/// How far either way to look for the place of a chunk that does not open where it is.
const MISPLACED_SEARCH_RADIUS: u32 = 16;

const TOO_LONG: &str = "longer than the format's limit of 256 TiB";

pub(crate) fn encrypt(
    mode: Mode,
    key: &SecretKey,
    input: &mut Input,
    output: &mut Output,
) -> Result<()> {
    let nonce_prefix =
        NoncePrefix::try_generate().map_err(|error| format!("cannot draw a nonce: {error}"))?;
    let parameters = Parameters { mode, nonce_prefix };
    let (stream, mut key_check) = (Stream::new(key, parameters), [0; TAG_LEN]);
    batch::encrypt(&mut [stream.sealing(KEY_CHECK, &mut key_check)])?;
    let header = Header {
        parameters,
        key_check,
    };
    output.write(&header.to_bytes())?;

    let (too_long, mut numbers) = (format!("{}: {TOO_LONG}", input.name()), 1..=u32::MAX);
    for_each_batch(input, (LENGTH_FIELD_LEN, TAG_LEN), |mut chunks| {
        let mut jobs = Vec::new();
        for chunk in &mut chunks {
            let (length_field, frame) = chunk.split_at_mut(LENGTH_FIELD_LEN);
            length_field.copy_from_slice(&u32::try_from(frame.len() - TAG_LEN)?.to_be_bytes());
            jobs.push(stream.sealing(numbers.next().ok_or(&*too_long)?, frame));
        }
        batch::encrypt(&mut jobs)?;
        drop(jobs);
        chunks.iter().try_for_each(|chunk| output.write(chunk))
    })
}

/// Writes a chunk only after its tag, and every tag before it, has been checked.
pub(crate) fn decrypt(key: &SecretKey, input: &mut Input, output: &mut Output) -> Result<()> {
    let name = input.name().to_owned();
    let refuse = |reason: &dyn std::fmt::Display| format!("{name}: {reason}");
    let mut bytes = Vec::new();
    input.take(HEADER_LEN as u64).read_to_end(&mut bytes)?;
    let mut header = Header::parse(&bytes).map_err(|error| refuse(&error))?;
    let stream = Stream::new(key, header.parameters);
    if !stream.opens(KEY_CHECK, &mut header.key_check) {
        return Err(refuse(&"wrong key (or a deliberately rewritten header)").into());
    }

    let mut numbers = 1..=u32::MAX;
    for_each_batch(input, (0, 0), |mut chunks| {
        let mut jobs: Vec<_> = (numbers.clone().zip(&mut chunks))
            .map_while(|(number, chunk)| Some(stream.opening(number, split(number, chunk).ok()?.0)))
            .collect();
        // Each job keeps its verdict, and the first refusal is explained below.
        let _ = batch::decrypt(&mut jobs);
        let authentic = jobs.iter().take_while(|job| job.is_authentic()).count();
        for (index, chunk) in chunks.into_iter().enumerate() {
            let number = numbers.next().ok_or_else(|| refuse(&TOO_LONG))?;
            let (frame, excess) = split(number, chunk).map_err(|error| refuse(&error))?;
            if index == authentic {
                return Err(refuse(&diagnose(&stream, number, frame)).into());
            } else if !excess.is_empty() {
                let reason = format!("extended: data follows the final {}", place(number));
                return Err(refuse(&reason).into());
            }
            output.write(&frame[..frame.len() - TAG_LEN])?;
        }
        Ok(())
    })
}

/// A chunk's frame, by its length field, and whatever was read beyond it.
fn split(number: u32, chunk: &mut [u8]) -> Result<(&mut [u8], &mut [u8])> {
    let Some((length_field, rest)) = chunk.split_first_chunk_mut() else {
        return Err(format!("truncated: {} is missing", place(number)).into());
    };
    let frame_len = match usize::try_from(u32::from_be_bytes(*length_field)) {
        Ok(len) if len <= CHUNK_LEN => len + TAG_LEN,
        _ => return Err(format!("altered: {} has an impossible length", place(number)).into()),
    };
    if rest.len() < frame_len {
        let lack = format!("{} lacks {} byte(s)", place(number), frame_len - rest.len());
        return Err(format!("truncated: {lack}, unless its length was altered").into());
    }
    Ok(rest.split_at_mut(frame_len))
}

/// Tells a moved chunk from an altered one.
fn diagnose(stream: &Stream, number: u32, frame: &mut [u8]) -> String {
    let first = number.saturating_sub(MISPLACED_SEARCH_RADIUS).max(1);
    let last = number.saturating_add(MISPLACED_SEARCH_RADIUS);
    let chunk = place(number);
    match (first..=last).find(|&other| stream.opens(other, frame)) {
        Some(actual) => format!(
            "chunks are reordered, repeated or missing: chunk {actual} stands in place of {chunk}"
        ),
        None => format!("the key is right, but {chunk} was altered or belongs elsewhere"),
    }
}

fn place(number: u32) -> String {
    let offset = HEADER_LEN as u64 + u64::from(number - 1) * STORED_LEN as u64;
    format!("chunk {number} (at byte {offset})")
}
