//! Opening a stream piece by piece, without I/O or a heap.

use super::grid::{Head, MAX_LEAD_LEN, Place, TAG_LEN};
use super::header::{self, HEADER_LEN, Header};
use super::segments::{Cipher, Sides};
use super::{Error, keys::Keys};
use crate::{Backend, Key};

/// Opens a stream as its bytes arrive, in pieces of any length. It gives out only authentic plaintext.
///
/// It works in a buffer of yours, which must hold a segment and 16 bytes. One that holds 128 of those
/// is many times faster on a large processor, but then plaintext waits for its run or the buffer to fill.
/// **Until [`finish`](Self::finish) succeeds, what you have
/// may be only the start of the stream.**
///
/// ```
/// use skinny_romulus::stream::{Opener, Options, Sealer};
/// use skinny_romulus::{Key, RomulusN};
///
/// # let (key, mut update, mut spare_slot) = (Key::from([0x42; 16]), [0; 1146], Vec::new());
/// # Sealer::<RomulusN>::new(&key, b"update", &[7; 24], 256).finish(&[1; 1000], &mut update)?;
/// let mut opener = Opener::<RomulusN, _>::new(&key, b"update", [0; 256 + 16]);
/// for mut packet in update.chunks(50) {
///     while !packet.is_empty() {
///         spare_slot.extend_from_slice(opener.open(&mut packet)?);
///     }
/// }
/// opener.finish()?;
/// assert_eq!(spare_slot, [1; 1000]);
/// # Ok::<(), skinny_romulus::stream::Error>(())
/// ```
#[must_use = "a stream may be truncated until `finish` succeeds"]
pub struct Opener<C: Cipher, B> {
    keys: Keys<C>,
    buffer: B,
    /// The header, or a run's lead, as far as it has come.
    lead: Header,
    /// The bytes that have come of what the stage waits for.
    filled: usize,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Header,
    Lead(Place),
    /// A run, and how much of its plaintext has been given out.
    Frames((Place, Head), u32),
    Ended,
    Failed(Error),
}

impl<C: Cipher, B: AsMut<[u8]>> Opener<C, B> {
    /// For a stream under the member `C`, or under any if that is [`Romulus`](crate::Romulus).
    #[inline]
    pub fn new(key: &Key, associated_data: &[u8], buffer: B) -> Self {
        const { assert!(MAX_LEAD_LEN <= HEADER_LEN) };
        let (lead, stage) = ([0; HEADER_LEN], Stage::Header);
        Keys::wrapped(key, associated_data, move |keys| Self {
            keys,
            buffer,
            lead,
            filled: 0,
            stage,
        })
    }

    /// Takes bytes from the front of `input`, and returns any plaintext that they complete. Call it
    /// again until `input` is empty.
    ///
    /// # Errors
    ///
    /// If the stream is refused, or its segments do not fit the buffer. Every later call fails too. All
    /// the plaintext comes before `Extended`, so for a stream in erased flash, stop as soon as
    /// [`is_complete`](Self::is_complete).
    #[inline]
    pub fn open(&mut self, input: &mut &[u8]) -> Result<&[u8], Error> {
        let len = self
            .step(input)
            .inspect_err(|&error| self.end(Stage::Failed(error)))?;
        Ok(self.buffer.as_mut().get(..len).unwrap_or_default())
    }

    /// Whether all the plaintext has been given out, and nothing has followed it.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        matches!(self.stage, Stage::Ended)
    }

    /// Says that no more bytes will come, and wipes the key.
    ///
    /// # Errors
    ///
    /// Unless the stream [`is_complete`](Self::is_complete).
    #[inline]
    pub fn finish(&mut self) -> Result<(), Error> {
        let error = match self.stage {
            Stage::Ended => return Ok(()),
            Stage::Failed(error) => error,
            _ => Error::Truncated,
        };
        self.end(Stage::Failed(error));
        Err(error)
    }

    /// Goes on with another backend than the fastest, to test or benchmark it.
    #[inline]
    pub fn set_backend(&mut self, backend: Backend) {
        self.keys.set_backend(backend);
    }

    #[inline]
    fn end(&mut self, stage: Stage) {
        self.stage = stage;
        self.keys.wipe();
    }

    /// Returns the bytes of plaintext that it has put at the start of the buffer.
    #[inline]
    fn step(&mut self, input: &mut &[u8]) -> Result<usize, Error> {
        match self.stage {
            Stage::Failed(error) => return Err(error),
            Stage::Ended if input.is_empty() => {}
            Stage::Ended => return Err(Error::Extended),
            Stage::Header => {
                let is_whole = gather(&mut self.lead, &mut self.filled, input);
                header::check_start(self.lead.get(..self.filled).unwrap_or_default())?;
                if is_whole {
                    let start = self.keys.start_opening(&self.lead)?;
                    let needed = start.frame_len().get().try_into().unwrap_or(usize::MAX);
                    if self.buffer.as_mut().len() < needed {
                        return Err(Error::BufferTooShort { needed });
                    }
                    (self.stage, self.filled) = (Stage::Lead(start), 0);
                }
            }
            Stage::Lead(place) => {
                let lead = self.lead.get_mut(..place.lead_len()).unwrap_or_default();
                if gather(lead, &mut self.filled, input) {
                    let head = place.read_head(lead, false)?;
                    (self.stage, self.filled) = (Stage::Frames((place, head), 0), 0);
                }
            }
            Stage::Frames(run, done) => return self.open_frames(run, done, input),
        }
        Ok(0)
    }

    /// Waits for as many of the run's frames as the buffer holds, or on firmware for one, and opens them.
    #[inline]
    fn open_frames(
        &mut self,
        run @ (place, head): (Place, Head),
        done: u32,
        input: &mut &[u8],
    ) -> Result<usize, Error> {
        let buffer = self.buffer.as_mut();
        // Firmware gains nothing from several at once, and closing their gaps would link `memmove`.
        let fitting = match cfg!(runs) {
            true => (buffer.len().try_into().unwrap_or(u32::MAX) / place.frame_len()).max(1),
            false => 1,
        };
        let len = (head.len - done).min(fitting * place.segment_len());
        let needed = place.frames_len(len) as usize;
        let frames = buffer
            .get_mut(..needed)
            .ok_or(Error::BufferTooShort { needed })?;
        let outcome =
            if let (0, Some((whole, rest))) = (self.filled, input.split_at_checked(needed)) {
                *input = rest;
                self.keys.process(
                    run,
                    (done, len),
                    Sides::Open {
                        frames: whole,
                        plaintext: frames,
                    },
                )
            } else if gather(frames, &mut self.filled, input) {
                let outcome = self
                    .keys
                    .process(run, (done, len), Sides::OpenInPlace { frames });
                if cfg!(runs) {
                    self.keys
                        .moving_plaintext(|| close_gaps(frames, place.segment_len() as usize));
                }
                outcome
            } else {
                return Ok(0);
            };
        self.filled = 0;
        match outcome {
            Ok(()) if done + len < head.len => self.stage = Stage::Frames(run, done + len),
            Ok(()) if head.is_last => self.end(Stage::Ended),
            Ok(()) => self.stage = Stage::Lead(place.after(head)),
            Err(authentic) => {
                let error = Error::Altered {
                    offset: head.offset + u64::from(done) + authentic as u64,
                };
                self.end(Stage::Failed(error));
                // The next call reports it, once the segments before it have been given out.
                return if authentic > 0 {
                    Ok(authentic)
                } else {
                    Err(error)
                };
            }
        }
        Ok(len as usize)
    }
}

/// Moves bytes from `input` to what follows the `filled` ones of `room`, and says whether that is full.
#[inline]
fn gather(room: &mut [u8], filled: &mut usize, input: &mut &[u8]) -> bool {
    let rest = room.get_mut(*filled..).unwrap_or_default();
    let taken;
    (taken, *input) = input.split_at(rest.len().min(input.len()));
    rest[..taken.len()].copy_from_slice(taken);
    *filled += taken.len();
    *filled == room.len()
}

/// Moves the segments of `frames` together, over their tags.
#[inline]
fn close_gaps(frames: &mut [u8], segment_len: usize) {
    let (mut from, mut to) = (segment_len + TAG_LEN, segment_len);
    while from < frames.len() && to < from {
        frames.copy_within(from..frames.len().min(from.saturating_add(segment_len)), to);
        (from, to) = (from.saturating_add(segment_len + TAG_LEN), to + segment_len);
    }
}

holds_secret!([C: Cipher, B] Opener<C, B>);
