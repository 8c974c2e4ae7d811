//! Cutting input of any lengths into the 16-byte pieces of the modes.
//!
//! A mode treats the last piece of an input apart, and only `finish` tells which one that was. So
//! the call that follows a piece is put off until a byte of the next arrives. The bytes of a piece
//! that is not whole yet are answered from its keystream, and kept until it is.

use crate::backend::Block;
use crate::backend::skinny::{self, Job, Kernel};
use crate::mode::{Direction, Keyed};
use crate::romulus::xor_into;
use crate::wipe::wipe;
use crate::{Nonce, Tag};
use aead::{Error, Result};

/// What one call of an object brings.
pub(super) enum Input<'a> {
    AssociatedData(&'a [u8]),
    InPlace(&'a mut [u8], Direction),
    /// To be authenticated only.
    Ciphertext(&'a [u8]),
    /// The function is given the right tag, inside the guard.
    End(&'a mut dyn FnMut(Block)),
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

    /// Calls [`Progress::run`]. It is not generic; `build.rs` says why, at `on_demand`.
    fn run(progress: &mut Progress<Self>, input: Input<'_>);

    /// Calls [`Cutter::cut`] with the member's steps on this kernel, and keeps what they end with.
    fn with_steps<K: Kernel>(kernel: K, kept: &mut Self::Kept, cutter: Cutter<'_, '_>);
}

/// A member's steps, in the order in which [`Cutter::cut`] takes them.
pub(super) trait PieceSteps {
    /// A whole piece of the associated data, or with `rest` that is shorter, its end.
    fn associated_data(&mut self, rest: &[u8], ad_len: u64);

    /// Prepares for a piece of the message, of which a byte has come.
    fn begin_piece(&mut self, is_first: bool, has_output: bool);

    /// That of the piece that has begun.
    fn keystream(&self) -> Block;

    /// Takes a whole piece that has begun, and turns it into its output if there is to be any.
    fn whole_piece(&mut self, piece: &mut Block, direction: Direction);

    /// Takes what is left of the message, which is less than a piece, and returns the tag.
    fn tag(&mut self, rest: &mut [u8], direction: Direction, lengths: [u64; 2]) -> Block;
}

#[derive(Clone)]
pub(super) struct Progress<C: Member> {
    keyed: Keyed,
    nonce: Block,
    kept: C::Kept,
    position: Position,
}

#[derive(Clone)]
struct Position {
    /// Of the associated data and of the message, so far.
    lengths: [u64; 2],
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
                lengths: [0; 2],
                partial: [0; 16],
                direction: None,
            };
            wrap(Self {
                keyed,
                nonce: nonce.0,
                kept,
                position,
            })
        })
    }

    #[inline]
    pub(super) fn take(&mut self, input: Input<'_>) -> Result<()> {
        let Position {
            lengths: [ad_len, len],
            direction,
            ..
        } = self.position;
        let is_late = matches!(input, Input::AssociatedData(_)) && direction.is_some();
        if is_late || input.bytes().len() as u64 > (1 << 59) - ad_len - len {
            return Err(Error);
        }
        C::run(self, input);
        Ok(())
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
            Self::End(_) => &[],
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
        if let Input::End(use_tag) = input {
            let rest = &mut partial[..lengths[1] as usize % 16];
            return use_tag(steps.tag(rest, direction, *lengths));
        }

        let (mut done, len) = (0, input.bytes().len());
        while done < len {
            let filled = lengths[1] as usize % 16;
            if filled == 0 {
                steps.begin_piece(lengths[1] == 0, matches!(input, Input::InPlace(..)));
            }
            let start = done;
            done = len.min(start + 16 - filled);
            lengths[1] += (done - start) as u64;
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
    len: &mut u64,
    partial: &mut Block,
) {
    loop {
        let (filled, taken) = (*len as usize % 16, bytes);
        let (taken, rest) = taken.split_at(taken.len().min(16 - filled));
        (bytes, *len) = (rest, *len + taken.len() as u64);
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
        Some(whole) => *partial = *whole,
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
            encryptor.0.position.lengths[0] = (1 << 59) - 16;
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
        verifier.0.position.lengths[0] = 1 << 59;
        assert!(verifier.ciphertext(&[0]).is_err() && verifier.ciphertext(&[]).is_ok());
    }
}
