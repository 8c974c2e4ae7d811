//! Words for bitslicing, in which each bit belongs to another block.

use super::{Block, Outline, Table, block_of, rows_of};
use core::ops::BitXor;

/// One or more *groups* of 32 bits, each worked on by itself.
pub(crate) trait Gates: Copy + BitXor<Output = Self> {
    /// Whether a load can be a [`Self::splat`], so that the vector units have no work with it.
    const SPLATS_AS_IT_LOADS: bool = false;

    /// `group` in every group. `self` serves only as the proof.
    fn splat(self, group: u32) -> Self;

    fn or(self, other: Self) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    fn shift_left<const BITS: i32>(self) -> Self;

    fn shift_right<const BITS: i32>(self) -> Self;

    /// Each byte filled with its bit `index`.
    fn spread_bit(self, index: usize) -> Self;

    /// `self` with the bits of `other` under `mask`, if that is one instruction.
    #[inline(always)]
    fn insert(self, _other: Self, _mask: u32) -> Option<Self> {
        None
    }
}

/// Such groups, with the means to turn blocks into them.
///
/// A bitsliced kernel is a circuit of gates, so it runs on anything that has AND and XOR, and gains
/// in proportion to the width. It gives each block a *lane*: one bit of every byte of a group. So
/// `u32` has 8 lanes, a 128-bit vector 32, and a 512-bit vector 128.
///
/// With AVX-512, the compiler makes one instruction of each gate that has three inputs.
pub(crate) trait Word: Gates + Outline {
    const GROUPS: usize;
    const LANES: usize = 8 * Self::GROUPS;
    /// Whether 32 of these stay in registers while gates work on them, which takes 32 registers and
    /// gates that need no other.
    const HOLDS_32: bool = false;

    fn and(self, other: Self) -> Self;

    /// XOR that the optimiser cannot put off, which would keep both operands in registers.
    #[inline(always)]
    fn xor_now(self, other: Self) -> Self {
        self ^ other
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn xor3(self, a: Self, b: Self) -> Self {
        self ^ a ^ b
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn xor_and(self, a: Self, b: Self) -> Self {
        self ^ a.and(b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn xor_or(self, a: Self, b: Self) -> Self {
        self ^ a.or(b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn xor_and_not(self, a: Self, b: Self) -> Self {
        self ^ a.and_not(b)
    }

    /// A word full of each byte of `group`, least significant first. `self` serves only as the proof.
    #[cfg(feature = "camellia")]
    fn splat_bytes(self, group: u32) -> [Self; 4];

    /// Each group rotated left by `COLUMNS` bytes.
    fn rotate_columns<const COLUMNS: usize>(self) -> Self;

    /// The four rows, of four bytes each, of `GROUPS` lanes: one lane to a group.
    fn load_rows(self, source: &impl Source, first: usize) -> [Self; 4];

    fn store_rows(rows: [Self; 4], sink: &mut impl Sink, first: usize);

    /// Brings the matching groups of two words side by side, for [`Self::shuffle_interleaved`]. It
    /// is a step of its own since a kernel may shuffle the same words many times.
    fn interleave(words: [Self; 2]) -> [Self; 2];

    /// Rearranges the eight bytes of each two matching groups, and separates the words again.
    fn shuffle_interleaved(words: [Self; 2], shuffle: &Shuffle8) -> [Self; 2];
}

/// A permutation of eight bytes, laid out as a vector needs it: two interleaved pairs of groups in,
/// and the first group of both pairs and then the second of both out.
#[derive(Clone, Copy)]
pub(crate) struct Shuffle8(pub(super) Table);

impl Shuffle8 {
    /// Byte `i` of the result is byte `sources[i]`.
    pub(crate) const fn new(sources: [u8; 8]) -> Self {
        Self(table!(|byte| {
            let (word, pair, column) = (byte / 8, byte / 4 % 2, byte % 4);
            8 * pair + sources[(4 * word + column) as usize]
        }))
    }
}

/// Where the lanes' blocks come from. Every lane is asked for, so idle ones give filler.
pub(crate) trait Source {
    fn lane(&self, index: usize) -> Block;

    /// The lanes from `first` on, as far as they lie side by side. A wide vector loads them at once.
    #[allow(dead_code, reason = "only some processors have such a vector")]
    #[inline(always)]
    fn lanes_from(&self, _first: usize) -> &[u8] {
        &[]
    }
}

/// Where they go. Those of idle lanes are dropped.
pub(crate) trait Sink {
    fn set_lane(&mut self, index: usize, block: &Block);

    /// See [`Source::lanes_from`].
    #[allow(dead_code, reason = "only some processors have such a vector")]
    #[inline(always)]
    fn lanes_from_mut(&mut self, _first: usize) -> &mut [u8] {
        &mut []
    }
}

impl Outline for u32 {}

impl Gates for u32 {
    #[inline(always)]
    fn splat(self, group: u32) -> Self {
        group
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        self << BITS
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        self >> BITS
    }

    /// Subtracts each bit from 0x80, which cannot borrow from the next byte. The shorter
    /// `(bits << 8) - bits` becomes a product, and some multipliers end early on small operands.
    #[inline(always)]
    fn spread_bit(self, index: usize) -> Self {
        0x8080_8080_u32.wrapping_sub(self >> index & 0x0101_0101) ^ 0x8080_8080
    }
}

impl Word for u32 {
    const GROUPS: usize = 1;

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    /// A product would be shorter, but some multipliers end early on small operands.
    #[cfg(feature = "camellia")]
    #[inline(always)]
    fn splat_bytes(self, group: u32) -> [Self; 4] {
        let choose = |word: u32, bits: u32, mask: u32| {
            let difference = word ^ word.rotate_left(bits);
            [word ^ difference & !mask, word ^ difference & mask]
        };
        let [low, high] = choose(group, 16, 0xffff);
        let ([a, b], [c, d]) = (choose(low, 8, 0x00ff_00ff), choose(high, 8, 0x00ff_00ff));
        [a, b, c, d]
    }

    #[inline(always)]
    fn rotate_columns<const COLUMNS: usize>(self) -> Self {
        self.rotate_left(8 * COLUMNS as u32)
    }

    #[inline(always)]
    fn load_rows(self, source: &impl Source, first: usize) -> [Self; 4] {
        rows_of(&source.lane(first))
    }

    #[inline(always)]
    fn store_rows(rows: [Self; 4], sink: &mut impl Sink, first: usize) {
        sink.set_lane(first, &block_of(rows));
    }

    #[inline(always)]
    fn interleave(words: [Self; 2]) -> [Self; 2] {
        words
    }

    #[inline(always)]
    fn shuffle_interleaved([first, second]: [Self; 2], shuffle: &Shuffle8) -> [Self; 2] {
        let bytes = (u64::from(first) | u64::from(second) << 32).to_le_bytes();
        let mut moved = [[0; 4]; 2];
        unroll!(BYTE in [0, 1, 2, 3, 4, 5, 6, 7] {
            let source = shuffle.0.0[BYTE / 4 * 8 + BYTE % 4];
            moved[BYTE / 4][BYTE % 4] = bytes[usize::from(source % 8)];
        });
        [u32::from_le_bytes(moved[0]), u32::from_le_bytes(moved[1])]
    }
}
