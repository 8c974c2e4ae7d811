//! Cutting input of any lengths into the 16-byte pieces of the modes.
//!
//! A mode treats the last piece of an input apart, and only `finish` tells which one that was. So
//! the call that follows a piece is put off until a byte of the next arrives. The bytes of a piece
//! that is not whole yet are answered from its keystream, and kept until it is.

use crate::backend::Block;
use crate::backend::skinny::{self, Job, Kernel};
use crate::mode::{Direction, Keyed, copy, tags_match};
use crate::romulus::{Length, xor_into};
use crate::wipe::wipe;
use crate::{Nonce, Tag};
use aead::{Error, Result};

/// What one call of an object brings.
pub(super) enum Input<'a> {
    AssociatedData(&'a [u8]),
    InPlace(&'a mut [u8], Direction),
    /// To be authenticated only.
    Ciphertext(&'a [u8]),
    /// The end, and a place for the tag.
    MakeTag(&'a mut Block),
    /// The end, a tag and a place for the verdict. The right tag never leaves the guard.
    CheckTag(&'a Block, &'a mut bool),
}

/// A member's cipher type, and what that member keeps between calls.
pub(super) trait Member: Clone {
    type Kept: Copy;
    /// Nothing yet, and also what a drop leaves.
    const START: Self::Kept;

    fn keyed(&self) -> &Keyed;

    /// Notes a tag that is known at the start, if the member has a use for it.
    #[inline(always)]
    fn start_from_tag(_kept: &mut Self::Kept, _tag: &Block) {}

    /// Whether the output so far is what a message with this tag would give.
    #[inline(always)]
    fn fits_tag(_kept: &Self::Kept, _tag: &Block) -> bool {
        true
    }

    /// Calls [`Progress::run`]. It is not generic; `build.rs` says why, at `on_demand`.
    fn run(progress: &mut Progress<Self>, input: Input<'_>);

    /// Calls [`Cutter::cut`] with the member's steps on this kernel, and keeps what they end with.
    fn with_steps<K: Kernel>(kernel: K, kept: &mut Self::Kept, cutter: Cutter<'_, '_>);
}

/// A member's steps, in the order in which [`Cutter::cut`] takes them.
pub(super) trait PieceSteps {
    /// A whole piece of the associated data, or with `rest` that is shorter, its end.
    fn associated_data(&mut self, rest: &[u8], ad_len: Tally);

    /// Prepares for a piece of the message, of which a byte has come.
    fn begin_piece(&mut self, is_first: bool, has_output: bool);

    /// That of the piece that has begun.
    fn keystream(&self) -> Block;

    /// Takes a whole piece that has begun, and turns it into its output if there is to be any.
    fn whole_piece(&mut self, piece: &mut Block, direction: Direction);

    /// Takes what is left of the message, which is less than a piece, and returns the tag.
    fn tag(&mut self, rest: &mut [u8], direction: Direction, lengths: [Tally; 2]) -> Block;
}

/// All that the modes need of a length: whether it is zero, and its remainder by two pieces. It is
/// one byte since a caller's frame may hold an object twice, before and after `finish` moves it.
#[derive(Clone, Copy)]
pub(super) struct Tally(u8);

impl Tally {
    pub(super) const WHOLE_PIECE: Self = Self(16);

    #[inline(always)]
    fn add(&mut self, bytes: usize) {
        self.0 += bytes as u8;
        if self.0 >= 64 {
            self.0 -= 32;
        }
    }

    #[inline(always)]
    fn filled(self) -> usize {
        usize::from(self.0 % 16)
    }

    #[inline(always)]
    pub(super) fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// Of the pieces, only the parity is right.
    #[inline(always)]
    pub(super) fn length(self) -> Length {
        Length::of_len(self.0.into())
    }
}

pub(super) struct Progress<C: Member> {
    keyed: Keyed,
    nonce: Block,
    kept: C::Kept,
    position: Position,
    /// How many more bytes the limit allows.
    room: u64,
}

#[derive(Clone)]
struct Position {
    /// Of the associated data and of the message, so far.
    lengths: [Tally; 2],
    /// The input of the piece that is not whole yet.
    partial: Block,
    /// Known once the message has begun.
    direction: Option<Direction>,
}

impl<C: Member> Progress<C> {
    /// `wrap` makes the public object where the key is copied, as for [`Keyed::wrapped`].
    #[inline(always)]
    pub(super) fn wrapped<T>(
        cipher: &C,
        nonce: &Nonce,
        tag: Option<&Tag>,
        wrap: impl FnOnce(Self) -> T,
    ) -> T {
        let (Keyed { key, backend }, mut kept) = (cipher.keyed(), C::START);
        if let Some(tag) = tag {
            C::start_from_tag(&mut kept, &tag.0);
        }
        Keyed::wrapped(key, *backend, |keyed| {
            let position = Position {
                lengths: [Tally(0); 2],
                partial: [0; 16],
                direction: None,
            };
            wrap(Self {
                keyed,
                nonce: copy(&nonce.0),
                kept,
                position,
                room: 1 << 59,
            })
        })
    }

    #[inline]
    pub(super) fn take(&mut self, input: Input<'_>) -> Result<()> {
        let has_begun = self.position.direction.is_some();
        if has_begun && matches!(input, Input::AssociatedData(_)) {
            return Err(Error);
        }
        self.room = (self.room.checked_sub(input.bytes().len() as u64)).ok_or(Error)?;
        C::run(self, input);
        Ok(())
    }

    #[inline]
    pub(super) fn make_tag(&mut self) -> Tag {
        let mut tag = Tag::default();
        C::run(self, Input::MakeTag(&mut tag.0));
        tag
    }

    #[inline]
    pub(super) fn check_tag(&mut self, tag: &Tag) -> Result<()> {
        let mut is_authentic = false;
        C::run(self, Input::CheckTag(&tag.0, &mut is_authentic));
        (is_authentic & C::fits_tag(&self.kept, &tag.0))
            .then_some(())
            .ok_or(Error)
    }

    #[inline(always)]
    pub(super) fn run(&mut self, mut input: Input<'_>) {
        let (backend, job) = (self.keyed.backend, (self, &mut input));
        backend.guard(move |guard| skinny::run(guard, job));
    }
}

impl<C: Member> Job for (&mut Progress<C>, &mut Input<'_>) {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        let (
            Progress {
                keyed,
                nonce,
                kept,
                position,
                ..
            },
            input,
        ) = self;
        C::with_steps(
            kernel,
            kept,
            Cutter {
                key: &keyed.key,
                nonce,
                position,
                input,
            },
        );
    }
}

impl<C: Member> Clone for Progress<C> {
    #[inline]
    fn clone(&self) -> Self {
        Keyed::wrapped(&self.keyed.key, self.keyed.backend, |keyed| Self {
            keyed,
            position: self.position.clone(),
            ..*self
        })
    }
}

impl<C: Member> Drop for Progress<C> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.kept, C::START);
        wipe(&mut self.position.partial, [0; 16]);
    }
}

impl Input<'_> {
    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        match self {
            Self::AssociatedData(bytes) | Self::Ciphertext(bytes) => bytes,
            Self::InPlace(bytes, _) => bytes,
            Self::MakeTag(_) | Self::CheckTag(..) => &[],
        }
    }
}

/// One call's input, and where it goes in the message.
pub(super) struct Cutter<'a, 'i> {
    pub(super) key: &'a Block,
    pub(super) nonce: &'a Block,
    position: &'a mut Position,
    input: &'a mut Input<'i>,
}

impl Cutter<'_, '_> {
    /// About how many pieces this call completes.
    #[inline(always)]
    pub(super) fn pieces(&self) -> usize {
        self.input.bytes().len() / 16
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn cut(self, steps: &mut impl PieceSteps) {
        let (
            Position {
                lengths,
                partial,
                direction,
            },
            input,
        ) = (self.position, self.input);
        if direction.is_none() {
            let (bytes, ends) = match *input {
                Input::AssociatedData(bytes) => (bytes, false),
                _ => (&[][..], true),
            };
            absorb(steps, bytes, ends, &mut lengths[0], partial);
            if !ends {
                return;
            }
        }
        // Without a message there is nothing to turn either way, so any direction will do.
        let direction = match *input {
            Input::InPlace(_, given) => *direction.insert(given),
            _ => *direction.get_or_insert(Direction::Decrypt),
        };
        if matches!(input, Input::MakeTag(_) | Input::CheckTag(..)) {
            let computed = steps.tag(&mut partial[..lengths[1].filled()], direction, *lengths);
            match input {
                Input::MakeTag(tag) => **tag = computed,
                Input::CheckTag(tag, is_authentic) => **is_authentic = tags_match(computed, tag),
                _ => {}
            }
            return;
        }

        let (mut done, len) = (0, input.bytes().len());
        while done < len {
            let filled = lengths[1].filled();
            if filled == 0 {
                steps.begin_piece(lengths[1].is_zero(), matches!(input, Input::InPlace(..)));
            }
            let start = done;
            done = len.min(start + 16 - filled);
            lengths[1].add(done - start);
            if let Some(piece) = whole_piece(steps, input, start..done, partial, filled) {
                steps.whole_piece(piece, direction);
            }
        }
    }
}

/// Passes on each piece that `bytes` complete, and then, if the associated data `ends`, its rest.
#[cfg_attr(not(unoptimized), inline(always))]
fn absorb(
    steps: &mut impl PieceSteps,
    mut bytes: &[u8],
    ends: bool,
    len: &mut Tally,
    partial: &mut Block,
) {
    loop {
        let (filled, taken) = (len.filled(), bytes);
        let (taken, rest) = taken.split_at(taken.len().min(16 - filled));
        bytes = rest;
        len.add(taken.len());
        let piece = match taken.len() {
            16 => taken,
            _ => keep(partial, filled, taken),
        };
        if piece.len() < 16 && !ends {
            return;
        }
        steps.associated_data(piece, *len);
        if ends {
            return;
        }
    }
}

/// Adds `bytes` to the `filled` ones of a piece, and returns all that it has.
#[inline(always)]
fn keep<'a>(partial: &'a mut Block, filled: usize, bytes: &[u8]) -> &'a [u8] {
    match bytes.first_chunk() {
        Some(whole) => *partial = copy(whole),
        None => partial
            .iter_mut()
            .skip(filled)
            .zip(bytes)
            .for_each(|(to, from)| *to = *from),
    }
    &partial[..(filled + bytes.len()).min(16)]
}

/// Takes `range` of the message's input, which lies within one piece. Returns the piece once it is
/// whole: in place if it came at once, and otherwise as a copy, its output having been given.
#[cfg_attr(not(unoptimized), inline(always))]
fn whole_piece<'a>(
    steps: &impl PieceSteps,
    input: &'a mut Input<'_>,
    range: core::ops::Range<usize>,
    partial: &'a mut Block,
    filled: usize,
) -> Option<&'a mut Block> {
    let is_whole = filled + range.len() == 16;
    if let Input::InPlace(bytes, _) = input {
        let bytes = bytes.get_mut(range)?;
        if bytes.len() == 16 {
            return bytes.first_chunk_mut();
        }
        keep(partial, filled, bytes);
        xor_into(bytes, steps.keystream().get(filled..)?);
    } else {
        keep(partial, filled, input.bytes().get(range)?);
    }
    is_whole.then_some(partial)
}

#[cfg(test)]
mod tests {
    use super::super::{Encryptor, Verifier};
    use crate::{Nonce, RomulusN, aead::KeyInit};

    /// No test could feed that many bytes.
    #[test]
    fn input_past_the_limit_changes_nothing() {
        let (cipher, nonce) = (RomulusN::new(&[1; 16].into()), Nonce::default());
        let [mut refused, mut spared] = [(); 2].map(|()| Encryptor::new(&cipher, &nonce));
        for encryptor in [&mut refused, &mut spared] {
            assert_eq!(encryptor.0.room, 1 << 59);
            encryptor.0.room = 16;
            assert!(encryptor.associated_data(&[0; 6]).is_ok());
        }
        let mut piece = [7; 11];
        assert!(refused.associated_data(&piece).is_err() && refused.encrypt(&mut piece).is_err());
        assert_eq!(piece, [7; 11]);
        for encryptor in [&mut refused, &mut spared] {
            assert!(
                encryptor.associated_data(&[0; 6]).is_ok()
                    && encryptor.encrypt(&mut [0; 4]).is_ok()
            );
        }
        assert!(refused.encrypt(&mut [0]).is_err());
        assert_eq!(refused.finish(), spared.finish());

        let mut verifier = Verifier::new(&cipher, &nonce);
        verifier.0.room = 0;
        assert!(verifier.ciphertext(&[0]).is_err() && verifier.ciphertext(&[]).is_ok());
    }
}
