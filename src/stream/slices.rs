//! A whole sealed stream in one call.

use super::grid::{Head, Place};
use super::segments::Sides;
use super::{Error, header, keys::Keys};
use crate::{Key, Romulus};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;
#[cfg(feature = "rayon")]
use rayon::prelude::*;
#[cfg(feature = "getrandom")]
use {
    super::{Options, Sealer, header::SALT_LEN},
    aead::Generate,
};

#[cfg(feature = "getrandom")]
#[inline]
pub(super) fn random_salt() -> Result<[u8; SALT_LEN], Error> {
    Generate::try_generate().or(Err(Error::NoRandomness))
}

/// Seals `plaintext` as a stream with the default [`Options`].
///
/// # Errors
///
/// If there is no memory, or no randomness.
#[cfg(all(feature = "alloc", feature = "getrandom"))]
#[inline]
pub fn seal(key: &Key, associated_data: &[u8], plaintext: &[u8]) -> Result<Vec<u8>, Error> {
    let mut sealed = zeros(Options::new().sealed_len(plaintext.len()))?;
    seal_into(key, associated_data, Options::new(), plaintext, &mut sealed)?;
    Ok(sealed)
}

/// The plaintext of a whole stream, whatever wrote it.
///
/// # Errors
///
/// If the stream is refused, or there is no memory.
#[cfg(feature = "alloc")]
#[inline]
pub fn open(key: &Key, associated_data: &[u8], sealed: &[u8]) -> Result<Vec<u8>, Error> {
    let mut plaintext = zeros(sealed.len())?;
    let len = open_into(key, associated_data, sealed, &mut plaintext)?;
    plaintext.truncate(len);
    Ok(plaintext)
}

#[cfg(feature = "alloc")]
fn zeros(len: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len).or(Err(Error::OutOfMemory))?;
    bytes.resize(len, 0);
    Ok(bytes)
}

/// Seals `input` as a stream, and returns the bytes written, which are [`Options::sealed_len`].
///
/// # Errors
///
/// If `output` is shorter than that, the segment length is impossible, or there is no randomness.
/// Nothing is written then.
#[cfg(feature = "getrandom")]
#[inline]
pub fn seal_into(
    key: &Key,
    associated_data: &[u8],
    options: Options,
    input: &[u8],
    output: &mut [u8],
) -> Result<usize, Error> {
    Sealer::with_options(key, associated_data, &random_salt()?, options).finish(input, output)
}

/// [`seal_into`] on the threads of rayon's current pool, which each take a run at a time.
///
/// # Errors
///
/// Those of `seal_into`.
#[cfg(all(feature = "rayon", feature = "getrandom"))]
#[inline]
pub fn par_seal_into(
    key: &Key,
    associated_data: &[u8],
    options: Options,
    input: &[u8],
    output: &mut [u8],
) -> Result<usize, Error> {
    let sealer = &mut Sealer::with_options(key, associated_data, &random_salt()?, options);
    sealer.seal_by(input, output, true, |sealer, runs| {
        runs.collect::<Vec<_>>()
            .into_par_iter()
            .for_each(|run| sealer.seal_run(run));
    })
}

/// Opens a whole stream, and returns the bytes written. An `output` as long as `input` is always enough.
///
/// # Errors
///
/// If the stream is refused, or `output` is too short. All that was written is zeroed then.
#[inline]
pub fn open_into(
    key: &Key,
    associated_data: &[u8],
    input: &[u8],
    output: &mut [u8],
) -> Result<usize, Error> {
    open_by(key, associated_data, input, output, |keys, mut runs| {
        (&mut runs).try_for_each(|run| open_run(keys, run?))
    })
}

/// [`open_into`] on the threads of rayon's current pool.
///
/// # Errors
///
/// Those of `open_into`, and the same one for the same input.
#[cfg(feature = "rayon")]
#[inline]
pub fn par_open_into(
    key: &Key,
    associated_data: &[u8],
    input: &[u8],
    output: &mut [u8],
) -> Result<usize, Error> {
    open_by(key, associated_data, input, output, |keys, runs| {
        let outcomes = runs
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(|run| open_run(keys, run?));
        outcomes.find_first(Result::is_err).unwrap_or(Ok(()))
    })
}

/// One run that is yet to be opened.
type Unopened<'a> = ((Place, Head), Sides<'a>);

#[inline]
fn open_run(keys: &Keys<Romulus>, (run @ (_, head), sides): Unopened<'_>) -> Result<(), Error> {
    let altered = |authentic| Error::Altered {
        offset: head.offset + authentic as u64,
    };
    keys.process(run, (0, head.len), sides).map_err(altered)
}

/// Finds the runs, which `open_each` may open in any order. The last item may be an error.
#[inline(always)]
fn open_by(
    key: &Key,
    associated_data: &[u8],
    input: &[u8],
    output: &mut [u8],
    open_each: impl FnOnce(
        &Keys<Romulus>,
        &mut dyn Iterator<Item = Result<Unopened<'_>, Error>>,
    ) -> Result<(), Error>,
) -> Result<usize, Error> {
    header::check_start(input)?;
    let (header, mut sealed) = input.split_first_chunk().ok_or(Error::Truncated)?;
    let keys = &mut Keys::wrapped(key, associated_data, |keys| keys);
    let (mut next, mut room, mut len) = (Some(keys.start_opening(header)?), &mut *output, 0);
    let mut find_run = |place: Place, next: &mut _| {
        let (lead, rest) = sealed
            .split_at_checked(place.lead_len())
            .ok_or(Error::Truncated)?;
        let head = place.read_head(lead, false)?;
        let (frames, plaintext);
        let frames_len = place.frames_len(head.len).try_into().unwrap_or(usize::MAX);
        (frames, sealed) = rest.split_at_checked(frames_len).ok_or(Error::Truncated)?;
        (plaintext, room) = (core::mem::take(&mut room).split_at_mut_checked(head.len as usize))
            .ok_or(Error::BufferTooShort {
                needed: input.len(),
            })?;
        (*next, len) = (
            (!head.is_last).then(|| place.after(head)),
            len + plaintext.len(),
        );
        Ok(((place, head), Sides::Open { frames, plaintext }))
    };
    let runs = &mut core::iter::from_fn(|| next.take().map(|place| find_run(place, &mut next)));
    let outcome = open_each(keys, runs).and(if sealed.is_empty() {
        Ok(len)
    } else {
        Err(Error::Extended)
    });
    outcome.inspect_err(|_| output[..len].fill(0))
}
