//! The wide kernel's [`Word`], for any vector: each 32 bits are a group.

use super::vector::{Table, Vector};
use crate::backend::spec::{self, PERMUTATION_ORDER};
use crate::backend::wide::{Sink, Source, Word};

/// What bitslicing needs beyond [`Vector`].
pub(crate) trait Slicing: Vector {
    /// The 16-byte lanes of the vector.
    const BLOCKS: usize;

    /// See [`Word::apart`].
    fn apart(self, work: impl FnOnce());

    fn load(self, source: &impl Source, first: usize) -> Self;

    fn store(self, sink: &mut impl Sink, first: usize);

    /// [`Vector::shuffle`] that stays one instruction when `indexes` is known.
    #[inline(always)]
    fn shuffle_now(self, indexes: Self) -> Self {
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

    /// Within each lane, the 32-bit elements of both vectors in alternation.
    fn zip32(self, other: Self) -> [Self; 2];

    fn zip64(self, other: Self) -> [Self; 2];
}

/// For each round: from the two rows of one group and then of another, to the key's first row for
/// both groups and then its second.
static GATHERS: [Table; PERMUTATION_ORDER] = {
    let mut gathers = [Table::ZERO; PERMUTATION_ORDER];
    let mut round = 0;
    while round < PERMUTATION_ORDER {
        gathers[round] = table!(|byte| {
            let (row, group, column) = (byte / 8, byte / 4 % 2, byte % 4);
            8 * group + spec::tweakey_cell(round, (4 * row + column) as usize) as u8 % 8
        });
        round += 1;
    }
    gathers
};

#[cfg_attr(not(unoptimized), inline(always))]
fn transpose<V: Slicing>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let (first, second) = (a.zip32(b), c.zip32(d));
    let ([a, b], [c, d]) = (first[0].zip64(second[0]), first[1].zip64(second[1]));
    [a, b, c, d]
}

impl<V: Slicing> Word for V {
    const GROUPS: usize = 4 * V::BLOCKS;

    #[inline(always)]
    fn apart(self, work: impl FnOnce()) {
        Slicing::apart(self, work);
    }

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
        Slicing::or(self, other)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Slicing::and_not(self, other)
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
        self.shuffle_now(self.broadcast(&sources.0))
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
    fn prepare_half([row0, row1]: [Self; 2]) -> [Self; 2] {
        row0.zip32(row1)
    }

    #[inline(always)]
    fn gather_key([first, second]: [Self; 2], round: usize) -> [Self; 2] {
        let gather = &GATHERS[round % PERMUTATION_ORDER];
        first.gather(gather).zip64(second.gather(gather))
    }
}
