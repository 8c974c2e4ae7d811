//! Many blocks at once, with a word for each byte of the block, in which each block has one byte.
//!
//! Moving bytes is then only a matter of naming words, so that the linear layer is sixteen XORs.

use super::network::{self, Quarter, Sboxes, State, Through};
use super::spec::Pair;
use crate::backend::arch::{Watermark, Word};
use crate::backend::planes::transpose_bytes;

/// The array of `$entry` for the constant `$index` from 0 to 3, with no closure that could fail to be inlined.
macro_rules! four {
    (|$index:ident| $entry:expr) => {
        four!($index, $entry, 0, 1, 2, 3)
    };
    ($index:ident, $entry:expr, $($value:literal),+) => {
        [$({ const $index: usize = $value; $entry }),+]
    };
}

/// The bytes of a quarter, most significant first.
pub(super) type Bytes<W> = [W; 4];

/// The S-boxes of such words. They may want the right half's blocks in another order than the left's.
pub(super) trait SlicedSboxes<W>: Sboxes<Bytes<W>> {
    #[inline(always)]
    fn reorder_right<const UNDO: bool>(self, word: W) -> W {
        word
    }
}

impl<W: Word> SlicedSboxes<W> for super::circuit::Circuit {}

/// The bytes in a pass.
pub(super) const fn pass_len<W: Word>() -> usize {
    16 * 4 * W::GROUPS
}

/// Works on whole blocks in place. The last pass may have few.
#[inline(always)]
pub(super) fn crypt<W: Word>(
    proof: W,
    mark: Watermark<'_>,
    sboxes: impl SlicedSboxes<W>,
    keys: &[Pair],
    blocks: &mut [u8],
) {
    outlined!(proof, mark, |proof| {
        for mut pass in blocks.chunks_mut(pass_len::<W>()) {
            let state = &mut load(proof, pass);
            reorder::<W, false>(sboxes, &mut state[1]);
            network::crypt(Through(sboxes), state, keys);
            reorder::<W, true>(sboxes, &mut state[0]);
            store(state, &mut pass);
        }
    });
}

#[inline(always)]
fn reorder<W: Word, const UNDO: bool>(sboxes: impl SlicedSboxes<W>, half: &mut [Bytes<W>; 2]) {
    unroll!(BYTE in [0, 1, 2, 3, 4, 5, 6, 7] {
        half[BYTE / 4][BYTE % 4] = sboxes.reorder_right::<UNDO>(half[BYTE / 4][BYTE % 4]);
    });
}

#[cfg_attr(not(unoptimized), inline(always))]
fn load<W: Word>(proof: W, pass: &[u8]) -> State<Bytes<W>> {
    let parts = four!(|PART| proof.load_rows(&pass, W::GROUPS * PART));
    let [a, b, c, d] = four!(|ROW| transpose_bytes(four!(|PART| parts[PART][ROW])));
    [[a, b], [c, d]]
}

#[cfg_attr(not(unoptimized), inline(always))]
fn store<W: Word>(state: &State<Bytes<W>>, pass: &mut &mut [u8]) {
    let rows = four!(|ROW| transpose_bytes(state[ROW / 2][ROW % 2]));
    unroll!(PART in [0, 1, 2, 3] {
        W::store_rows(four!(|ROW| rows[ROW][PART]), pass, W::GROUPS * PART);
    });
}

/// In each byte, that of `high` shifted left by `LEFT` bits, above that of `low` shifted right by the rest.
#[inline(always)]
pub(super) fn join_bits<W: Word, const LEFT: i32, const RIGHT: i32>(high: W, low: W) -> W {
    let from_low = const { u32::from_ne_bytes([0xff >> RIGHT; 4]) };
    let (high, low) = (high.shift_left::<LEFT>(), low.shift_right::<RIGHT>());
    match high.insert(low, from_low) {
        Some(joined) => joined,
        None => high.xor_and(high ^ low, high.splat(from_low)),
    }
}

impl<W: Word> Quarter for Bytes<W> {
    #[inline(always)]
    fn spread(self, value: u32) -> Self {
        let [d, c, b, a] = self[0].splat_bytes(value);
        [a, b, c, d]
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        four!(|BYTE| self[BYTE] ^ other[BYTE])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        four!(|BYTE| self[BYTE].and(other[BYTE]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        four!(|BYTE| self[BYTE].or(other[BYTE]))
    }

    #[inline(always)]
    fn rotate_bit_left(self) -> Self {
        four!(|BYTE| join_bits::<W, 1, 7>(self[BYTE], self[(BYTE + 1) % 4]))
    }

    #[inline(always)]
    fn rotate_bytes_left<const BYTES: usize>(self) -> Self {
        four!(|BYTE| self[(BYTE + BYTES) % 4])
    }
}
