//! Cutting input of any lengths into the 16-byte pieces of the modes.
//!
//! A mode treats the last piece of an input apart, and only `finish` tells which one that was. So
//! the call that follows a piece is put off until a byte of the next arrives. The bytes of a piece
//! that is not whole yet are answered from its keystream, and kept until it is.

use crate::backend::Block;
use crate::mode::{Direction, copy, tags_match, xor_into};
use crate::romulus::pieces::{Driver, PieceSteps, Tally};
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
        lengths: [Tally::ZERO; 2],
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
    pub(super) position: &'a mut Position,
    pub(super) input: &'a mut Input<'i>,
}

impl Driver for Cutter<'_, '_> {
    #[inline(always)]
    fn pieces(&self) -> usize {
        self.input.bytes().len() / 16
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn drive(self, steps: &mut impl PieceSteps) {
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
