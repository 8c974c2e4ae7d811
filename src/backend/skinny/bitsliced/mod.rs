//! Bitsliced SKINNY on many independent blocks, written once over [`Word`].
//!
//! A lane is 16 bytes: one 128-bit block, or two 64-bit blocks that share each byte. The state is
//! 32 words, one for each row and each bit of a byte. Every 32 bits of a word are the four
//! columns of eight lanes, so ShiftRows is a rotation and MixColumns three XORs for four words.

/// [`Word::apart`] on a block.
macro_rules! apart {
    ($proof:expr, $body:block) => {
        $proof.apart(
            #[inline(always)]
            move || $body,
        )
    };
}

mod bulk;
mod keys;
mod lanes;
mod planes;
mod round;

pub(super) use bulk::Bulk;
pub(crate) use lanes::{LaneCipher, Lanes, MAX_LANES};

use super::Block;
use crate::wipe::wipe_stack;
use core::ops::BitXor;

/// Overwrites what the steps that ran [`Word::apart`] have spilled.
#[inline(always)]
fn wipe_spills<W: Word>() {
    wipe_stack(256 + 32 * size_of::<W>());
}

/// One or more groups of 32 bits. As with vectors, holding one proves that its instructions exist.
pub(crate) trait Word: Copy + BitXor<Output = Self> {
    const GROUPS: usize;
    const LANES: usize = 8 * Self::GROUPS;

    /// Runs `work` in a function of its own that has this word's instruction set, so that large
    /// steps are compiled once. Only an `inline(always)` closure inherits the instruction set.
    fn apart(self, work: impl FnOnce());

    /// `row` in every group. `self` serves only as the proof.
    fn splat(self, row: u32) -> Self;

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    fn shift_left<const BITS: i32>(self) -> Self;

    fn shift_right<const BITS: i32>(self) -> Self;

    /// Each byte filled with its bit `index`.
    fn spread_bit(self, index: usize) -> Self;

    /// Each group rotated left by `COLUMNS` bytes.
    fn rotate_columns<const COLUMNS: usize>(self) -> Self;

    /// The four rows of `GROUPS` lanes, one lane to a group.
    fn load_rows(self, source: &impl Source, first: usize) -> [Self; 4];

    fn store_rows(rows: [Self; 4], sink: &mut impl Sink, first: usize);

    /// Rearranges the bytes of two rows of a tweakey word for [`Self::gather_key`].
    fn prepare_half(rows: [Self; 2]) -> [Self; 2];

    /// The two rows that the permutations before `round` have made of `half`.
    fn gather_key(half: [Self; 2], round: usize) -> [Self; 2];
}

/// Where lanes come from. Any index is allowed, so that a pass need not be full.
pub(crate) trait Source {
    fn lane(&self, index: usize) -> Block;
}

/// Where lanes go. Any index is allowed here too.
pub(crate) trait Sink {
    fn set_lane(&mut self, index: usize, lane: &Block);
}

/// Like [`super::Job`], for the wide kernel.
pub(crate) trait WideJob {
    fn run<W: Word>(self, proof: W);
}
