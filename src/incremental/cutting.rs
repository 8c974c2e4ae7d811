//! Cutting input of any lengths into the 16-byte pieces of the modes.
//!
//! A mode treats the last piece of an input apart, and only `finish` tells which one that was. So
//! the call that follows a piece is put off until a byte of the next arrives. The bytes of a piece
//! that is not whole yet are answered from its keystream, and kept until it is.

use crate::backend::Block;
use crate::mode::{Direction, copy, tags_match, xor_into};
use crate::romulus::Length;
use crate::wipe::wipe;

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
/// one byte since an object lies on a small device's stack.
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

#[derive(Clone)]
pub(super) struct Position {
    /// Of the associated data and of the message, so far.
    lengths: [Tally; 2],
    /// The input of the piece that is not whole yet.
    partial: Block,
    /// Known once the message has begun.
    direction: Option<Direction>,
}

impl Position {
    pub(super) const START: Self = Self {
        lengths: [Tally(0); 2],
        partial: [0; 16],
        direction: None,
    };

    #[inline(always)]
    pub(super) fn is_in_message(&self) -> bool {
        self.direction.is_some()
    }

    #[inline(always)]
    pub(super) fn wipe(&mut self) {
        wipe(&mut self.partial, [0; 16]);
    }
}

impl Input<'_> {
    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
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
    pub(super) position: &'a mut Position,
    pub(super) input: &'a mut Input<'i>,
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
