//! Sealing a stream piece by piece, without I/O or a heap.

use super::grid::{HEAD_LEN, Head, Place, TAG_LEN};
use super::header::{self, HEADER_LEN, Header, SALT_LEN};
use super::segments::{Cipher, Sides};
use super::{Error, Options, keys::Keys};
use crate::{Backend, Key, Member, Romulus};
use core::{cell::Cell, mem::take, ops::Range};

/// The most that one call of a [`Sealer`] adds to data of at most one segment: 98 bytes.
pub const MAX_OVERHEAD: usize = HEADER_LEN + HEAD_LEN + TAG_LEN;

/// Seals a stream as its data comes, and holds none of it back. It needs no heap and does no I/O.
///
/// Store or send the output of every call, in order, and end with [`finish`](Self::finish). Each call
/// adds at least 28 bytes, and is fastest with 128 segments or more. A call that fails changes nothing.
///
/// ```
/// use skinny_romulus::stream::{MAX_OVERHEAD, Sealer};
/// use skinny_romulus::{Key, RomulusN};
///
/// # let (key, never_repeats, mut log) = (Key::from([0x42; 16]), [7; 24], Vec::new());
/// let mut sealer = Sealer::<RomulusN>::new(&key, b"log 7", &never_repeats, 256);
/// let mut buffer = [0; 256 + MAX_OVERHEAD];
/// for reading in [b"21.5 C", b"21.6 C"] {
///     let len = sealer.seal(reading, &mut buffer)?;
///     log.extend_from_slice(&buffer[..len]);
/// }
/// let len = sealer.finish(&[], &mut buffer)?;
/// log.extend_from_slice(&buffer[..len]);
/// # assert_eq!(skinny_romulus::stream::open_into(&key, b"log 7", &log, &mut buffer), Ok(12));
/// # Ok::<(), skinny_romulus::stream::Error>(())
/// ```
///
/// It is not `Clone`, and cannot be saved and resumed, since two copies would repeat nonces. After a
/// reset, start another stream.
#[must_use = "a stream is truncated unless it is finished"]
pub struct Sealer<C: Cipher = Romulus> {
    keys: Keys<C>,
    header: Header,
    has_begun: bool,
    /// That of the next run, or else why there can be none.
    place: Result<Place, Error>,
}

/// One run that is yet to be sealed. Its lead has been written.
pub(super) struct Unsealed<'a>((Place, Head), Sides<'a>);

impl Sealer {
    /// Like `new`, with a member that is chosen at run time.
    #[inline]
    pub fn with_options(
        key: &Key,
        associated_data: &[u8],
        salt: &[u8; SALT_LEN],
        options: Options,
    ) -> Self {
        Self::start(key, associated_data, salt, options)
    }
}

impl<C: Cipher> Sealer<C> {
    /// Starts a stream under the member `C`, or Romulus-N if that is [`Romulus`].
    ///
    /// **The `salt` must never repeat under one key.** It is 24 random bytes, or a whole nonce from a
    /// counter that survives resets and then 8 zeros. It is not secret.
    ///
    /// A `segment_len` that is not from 1 to 65,536 makes every call fail. This returns no `Result`
    /// itself, since taking a sealer out of one would leave a copy of its key behind.
    #[inline]
    pub fn new(
        key: &Key,
        associated_data: &[u8],
        salt: &[u8; SALT_LEN],
        segment_len: usize,
    ) -> Self {
        let options = Options::new().member(C::MEMBER.unwrap_or(Member::N));
        Self::start(key, associated_data, salt, options.segment_len(segment_len))
    }

    #[inline(always)]
    fn start(key: &Key, associated_data: &[u8], salt: &[u8; SALT_LEN], options: Options) -> Self {
        Keys::wrapped(key, associated_data, move |mut keys| {
            let place = options.start();
            let mut header =
                header::unchecked(options.member, place.map_or(0, Place::segment_len), salt);
            keys.start_sealing(options.member, &mut header);
            Self {
                keys,
                header,
                has_begun: false,
                place,
            }
        })
    }

    /// The room that `finish` needs for `len` more bytes. That is enough for `seal` too.
    #[must_use]
    pub fn sealed_len(&self, len: usize) -> usize {
        let runs = self.place.map_or(0, |place| place.sealed_len(len));
        runs.saturating_add(self.header().len())
    }

    /// Seals `input`, and returns the bytes written to `output`. The first call also writes the header.
    ///
    /// # Errors
    ///
    /// If `output` is shorter than [`Self::sealed_len`], or the stream is finished.
    #[inline]
    pub fn seal(&mut self, input: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        self.seal_in_order(input, output, false)
    }

    /// Like `seal`, but it ends the stream and wipes the key. `input` may be empty.
    ///
    /// # Errors
    ///
    /// Those of `seal`.
    #[inline]
    pub fn finish(&mut self, input: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        self.seal_in_order(input, output, true)
    }

    /// Like `seal`, on the first `len` bytes of `buffer`, for a device that has room for only one.
    ///
    /// # Errors
    ///
    /// Those of `seal`.
    #[inline]
    pub fn seal_in_place(&mut self, buffer: &mut [u8], len: usize) -> Result<usize, Error> {
        self.check_room(len, buffer)?;
        let buffer = buffer.get_mut(..self.sealed_len(len)).unwrap_or_default();
        // From the end of the buffer, each segment moves back to its frame without touching the next.
        let (mut from, mut sealed_len) = (buffer.len().saturating_sub(len), self.header().len());
        self.keys
            .moving_plaintext(|| move_within(buffer, 0..len, from));
        self.write_header(buffer);
        while from < buffer.len() {
            let place = self.place?;
            let (head, mut to) = (
                place.head_for(buffer.len() - from, false),
                sealed_len + place.lead_len(),
            );
            let (end, segment_len) = (from + head.len as usize, place.segment_len() as usize);
            self.keys.moving_plaintext(|| {
                while from < end {
                    let next = end.min(from + segment_len);
                    move_within(buffer, from..next, to);
                    (from, to) = (next, to + segment_len + TAG_LEN);
                }
            });
            let output = buffer.get_mut(sealed_len..).unwrap_or_default();
            sealed_len += self.seal_frames(head, None, output)?;
        }
        // A device may store the whole buffer, so no copy of the plaintext may stay behind the output.
        buffer.get_mut(sealed_len..).unwrap_or_default().fill(0);
        Ok(sealed_len)
    }

    /// Goes on with another backend than the fastest, to test or benchmark it.
    #[inline]
    pub fn set_backend(&mut self, backend: Backend) {
        self.keys.set_backend(backend);
    }

    /// `seal` and `finish` share this, so that firmware has one copy of it.
    #[inline(never)]
    fn seal_in_order(
        &mut self,
        input: &[u8],
        output: &mut [u8],
        ends: bool,
    ) -> Result<usize, Error> {
        self.seal_by(input, output, ends, |sealer, runs| {
            runs.for_each(|run| sealer.seal_run(run))
        })
    }

    /// The header, until it has been written.
    #[inline]
    pub(super) fn header(&self) -> &[u8] {
        if self.has_begun { &[] } else { &self.header }
    }

    #[inline]
    fn check_room(&self, len: usize, output: &[u8]) -> Result<Place, Error> {
        match (self.place?, self.sealed_len(len)) {
            (_, needed) if needed > output.len() => Err(Error::BufferTooShort { needed }),
            (place, _) => Ok(place),
        }
    }

    /// Cuts `input` into runs, which `seal_each` must pass to [`Self::seal_run`], in any order.
    #[inline(always)]
    pub(super) fn seal_by<'a>(
        &mut self,
        mut input: &'a [u8],
        output: &'a mut [u8],
        ends: bool,
        seal_each: impl FnOnce(&Self, &mut dyn Iterator<Item = Unsealed<'a>>),
    ) -> Result<usize, Error> {
        let (mut place, room) = (Ok(self.check_room(input.len(), output)?), output.len());
        let mut output = self.write_header(output);
        let mut runs = core::iter::from_fn(|| {
            let here = place.ok().filter(|_| ends || !input.is_empty())?;
            let (head, plaintext, frames) =
                (here.head_for(input.len(), ends), input, take(&mut output));
            let (plaintext, rest) = plaintext.split_at_checked(head.len as usize)?;
            let (frames, after) = write_lead(here, head, frames)?;
            (place, input, output) = (after_run(here, head), rest, after);
            Some(Unsealed(
                (here, head),
                Sides::Seal {
                    plaintext: Some(plaintext),
                    frames,
                },
            ))
        });
        // Should the sealing panic, these nonces must not be used again.
        self.place = Err(Error::Finished);
        seal_each(self, &mut runs);
        self.move_to(place);
        Ok(room - output.len())
    }

    /// Seals the one run `head`, whose plaintext is `input` or else lies in its frames already. `output`
    /// begins where the header or the run's lead goes.
    #[inline]
    pub(super) fn seal_frames(
        &mut self,
        head: Head,
        plaintext: Option<&[u8]>,
        output: &mut [u8],
    ) -> Result<usize, Error> {
        let (place, room) = (self.place?, output.len());
        let too_short = Error::BufferTooShort {
            needed: self.sealed_len(head.len as usize),
        };
        let (frames, after) =
            write_lead(place, head, self.write_header(output)).ok_or(too_short)?;
        self.seal_run(Unsealed((place, head), Sides::Seal { plaintext, frames }));
        self.move_to(after_run(place, head));
        Ok(room - after.len())
    }

    #[inline]
    pub(super) fn seal_run(&self, Unsealed(run, sides): Unsealed<'_>) {
        let _never_fails = self.keys.process(run, (0, run.1.len), sides);
    }

    #[cfg(feature = "std")]
    pub(super) fn place(&self) -> Result<Place, Error> {
        self.place
    }

    #[inline]
    fn write_header<'a>(&mut self, output: &'a mut [u8]) -> &'a mut [u8] {
        let (front, rest) = output.split_at_mut(self.header().len().min(output.len()));
        front
            .iter_mut()
            .zip(&self.header)
            .for_each(|(to, from)| *to = *from);
        self.has_begun = true;
        rest
    }

    #[inline]
    fn move_to(&mut self, place: Result<Place, Error>) {
        self.place = place;
        if place.is_err() {
            self.keys.wipe();
        }
    }
}

#[inline]
fn after_run(place: Place, head: Head) -> Result<Place, Error> {
    if head.is_last {
        Err(Error::Finished)
    } else {
        Ok(place.after(head))
    }
}

/// Returns the room for the run's frames, and what is left after them.
#[inline]
fn write_lead(place: Place, head: Head, output: &mut [u8]) -> Option<(&mut [u8], &mut [u8])> {
    let (lead, rest) = output.split_at_mut_checked(place.lead_len())?;
    let (zeros, room) = lead.split_last_chunk_mut()?;
    zeros.fill(0);
    *room = head.to_bytes();
    rest.split_at_mut_checked(place.frames_len(head.len) as usize)
}

/// `copy_within`, which on firmware would link a panic and over a kilobyte of `memmove`.
#[inline]
fn move_within(buffer: &mut [u8], from: Range<usize>, to: usize) {
    if cfg!(runs) {
        return buffer.copy_within(from, to);
    }
    let (cells, is_back) = (Cell::from_mut(buffer).as_slice_of_cells(), to < from.start);
    let pairs =
        (cells.get(from).unwrap_or_default().iter()).zip(cells.get(to..).unwrap_or_default());
    let copy = |(from, to): (&Cell<u8>, &Cell<u8>)| to.set(from.get());
    match is_back {
        true => pairs.for_each(copy),
        false => pairs.rev().for_each(copy),
    }
}

holds_secret!([C: Cipher] Sealer<C>);
