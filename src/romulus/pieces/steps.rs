//! What a message in pieces needs of a member.

use crate::backend::{Block, skinny::Kernel};
use crate::mode::{Direction, Keyed};
use crate::romulus::padding::Length;

/// What a member keeps between the caller's calls.
pub(crate) trait Keeps {
    type Kept: Copy + Send + Sync;
    /// Nothing yet, and also what wiping leaves.
    const START: Self::Kept;
}

/// A member's cipher type.
pub(crate) trait InPieces: Keeps + Clone + Send + Sync {
    fn keyed(&self) -> &Keyed;

    /// Takes a tag that is known at the start, if the member's keystream comes from it.
    #[inline(always)]
    fn start_from_tag(_kept: &mut Self::Kept, _tag: &Block) {}

    /// Gives `driver` the member's steps on this kernel, and keeps what they end with.
    fn with_steps<K: Kernel>(
        kernel: K,
        key_and_nonce: [&Block; 2],
        kept: &mut Self::Kept,
        driver: impl Driver,
    );
}

/// Whoever has some input for the steps.
pub(crate) trait Driver {
    /// About how many pieces it completes.
    fn pieces(&self) -> usize;

    fn drive(self, steps: &mut impl PieceSteps);
}

/// A member's steps, in the order in which a message takes them.
pub(crate) trait PieceSteps {
    /// A whole piece of the associated data, or with `rest` that is shorter, its end.
    fn associated_data(&mut self, rest: &[u8], ad_len: Tally);

    /// Prepares for a piece of the message, of which a byte has come.
    fn begin_piece(&mut self, is_first: bool, has_output: bool);

    /// The keystream for the piece that has begun.
    fn keystream(&self) -> Block;

    /// Takes a whole piece that has begun, and turns it into its output if there is to be any.
    fn whole_piece(&mut self, piece: &mut Block, direction: Direction);

    /// Takes what is left of the message, which is less than a piece, and returns the tag.
    fn tag(&mut self, rest: &mut [u8], direction: Direction, lengths: [Tally; 2]) -> Block;
}

/// All that the modes need of a length: whether it is zero, and its remainder by two pieces. It is
/// one byte since an object lies on a small device's stack.
#[derive(Clone, Copy)]
pub(crate) struct Tally(u8);

impl Tally {
    pub(crate) const ZERO: Self = Self(0);
    pub(super) const WHOLE_PIECE: Self = Self(16);

    #[inline(always)]
    pub(crate) fn add(&mut self, bytes: usize) {
        self.0 += bytes as u8;
        if self.0 >= 64 {
            self.0 -= 32;
        }
    }

    #[inline(always)]
    pub(crate) fn filled(self) -> usize {
        usize::from(self.0 % 16)
    }

    #[inline(always)]
    pub(crate) fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// Of the pieces, only the parity is right.
    #[inline(always)]
    pub(crate) fn length(self) -> Length {
        Length::of_len(self.0.into())
    }
}
