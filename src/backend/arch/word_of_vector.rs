//! Any vector as a [`Word`]: each 32 bits of it are a group.

use super::{Outline, Shuffle8, Sink, Source, Vector, Word};

/// What an instruction set must add to [`Vector`] for it to be a [`Word`]. The transpositions are
/// then written once, below.
pub(crate) trait WordVector: Vector + Outline {
    /// The blocks of 16 bytes in the vector.
    const BLOCKS: usize;

    fn load(self, source: &impl Source, first: usize) -> Self;

    fn store(self, sink: &mut impl Sink, first: usize);

    /// [`Vector::shuffle`] that stays one instruction. Given constant `indexes`, LLVM would
    /// otherwise turn some shuffles into two shifts and an OR.
    #[inline(always)]
    fn shuffle_exactly(self, indexes: Self) -> Self {
        self.shuffle(indexes)
    }

    fn splat32(self, value: u32) -> Self;

    fn or(self, other: Self) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    fn shift_left32<const BITS: i32>(self) -> Self;

    fn shift_right32<const BITS: i32>(self) -> Self;

    /// All ones in the bytes that have the single bit of `mask`.
    fn test_bit(self, mask: u8) -> Self;

    /// Within each block, the 32-bit elements of both vectors in alternation.
    fn zip32(self, other: Self) -> [Self; 2];

    fn zip64(self, other: Self) -> [Self; 2];
}

#[cfg_attr(not(unoptimized), inline(always))]
fn transpose<V: WordVector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let (first, second) = (a.zip32(b), c.zip32(d));
    let ([a, b], [c, d]) = (first[0].zip64(second[0]), first[1].zip64(second[1]));
    [a, b, c, d]
}

impl<V: WordVector> Word for V {
    const GROUPS: usize = 4 * V::BLOCKS;
    const HOLDS_32: bool = V::FUSES;

    #[inline(always)]
    fn splat(self, row: u32) -> Self {
        self.splat32(row)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Vector::and(self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        WordVector::or(self, other)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        WordVector::and_not(self, other)
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        self.shift_left32::<BITS>()
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        self.shift_right32::<BITS>()
    }

    #[inline(always)]
    fn spread_bit(self, index: usize) -> Self {
        self.test_bit(1 << index)
    }

    #[inline(always)]
    fn rotate_columns<const COLUMNS: usize>(self) -> Self {
        let sources = const { table!(|byte| byte / 4 * 4 + (byte + 4 - COLUMNS as u8) % 4) };
        self.shuffle_exactly(self.broadcast(&sources.0))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_rows(self, source: &impl Source, first: usize) -> [Self; 4] {
        let mut blocks = [self; 4];
        unroll!(I in [0, 1, 2, 3] {
            blocks[I] = self.load(source, first + V::BLOCKS * I);
        });
        transpose(blocks)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store_rows(rows: [Self; 4], sink: &mut impl Sink, first: usize) {
        let blocks = transpose(rows);
        unroll!(I in [0, 1, 2, 3] {
            blocks[I].store(sink, first + V::BLOCKS * I);
        });
    }

    #[inline(always)]
    fn interleave([first, second]: [Self; 2]) -> [Self; 2] {
        first.zip32(second)
    }

    #[inline(always)]
    fn shuffle_interleaved([first, second]: [Self; 2], shuffle: &Shuffle8) -> [Self; 2] {
        first.gather(&shuffle.0).zip64(second.gather(&shuffle.0))
    }
}
