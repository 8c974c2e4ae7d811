//! The few vector operations that the kernels need.

use super::{Block, Outline, Table, Tuning};
use core::ops::BitXor;

impl Table {
    pub(crate) const ZERO: Self = Self([0; 16]);

    /// The shuffle index that selects zero.
    pub(crate) const NONE: u8 = 0x80;
}

/// A table twice over, for a vector of two blocks to use straight from memory.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Doubled(pub(crate) [Table; 2]);

/// One or more blocks of 16 bytes, each worked on by itself.
///
/// The byte shuffle is why this exists: it looks up sixteen nibbles in a table at once, without
/// touching memory, and so in constant time. SSSE3, AVX2 and NEON all have it, so a kernel that is
/// written over this trait serves all three, and one, two or four blocks alike.
pub(crate) trait Vector: Copy + BitXor<Output = Self> {
    /// `bytes` in every block. `self` serves only as the proof.
    fn broadcast(self, bytes: &Block) -> Self;

    fn and(self, other: Self) -> Self;

    /// Wrapping addition of bytes.
    fn add(self, other: Self) -> Self;

    /// Each byte shifted right by four.
    fn high_nibbles(self) -> Self;

    /// Byte `i` of a block becomes its byte `indexes[i]`, or zero where that has its top bit set.
    /// For the indexes from 16 to 127, x86 uses the low nibble and NEON gives zero.
    fn shuffle(self, indexes: Self) -> Self;

    /// XOR that the optimiser cannot regroup with others into a longer dependency chain.
    fn xor_in_order(self, other: Self) -> Self;

    #[inline(always)]
    fn mask(self, bits: u8) -> Self {
        self.and(self.broadcast(&[bits; 16]))
    }

    /// Each byte replaced by its entry in `table`.
    #[inline(always)]
    fn lookup(self, table: &Table) -> Self {
        self.broadcast(&table.0).shuffle(self)
    }

    /// The bytes of each block rearranged by `sources`.
    #[inline(always)]
    fn gather(self, sources: &Table) -> Self {
        self.shuffle(self.broadcast(&sources.0))
    }

    #[inline(always)]
    fn gather_doubled(self, sources: &Doubled) -> Self {
        self.gather(&sources.0[0])
    }

    /// [`Self::gather_doubled`], where the second half of each block selects zero.
    #[inline(always)]
    fn gather_first_half(self, sources: &Doubled) -> Self {
        self.gather_doubled(sources)
    }

    /// Each byte, which is below 32, replaced by its entry in `table`.
    #[cfg(isa = "aarch64")]
    fn lookup32(self, table: &[Table; 2]) -> Self;

    #[inline(always)]
    fn xor_table(self, table: &Table) -> Self {
        self ^ self.broadcast(&table.0)
    }
}

/// A vector of exactly one block, which is how data enters and leaves the wider ones.
pub(crate) trait Register: Vector + Outline {
    /// The best way to work on two blocks: one wider register, or two that alternate.
    type Pair: Vector;
    const TUNING: Tuning;

    fn to_block(self) -> Block;

    /// Little-endian `words` in the first half, and zeros in the second.
    fn load_half(self, words: &[u32; 2]) -> Self;

    fn load_halves(self, halves: &[[u32; 2]; 2]) -> Self;

    /// Both halves, each as [`Self::load_half`] takes it.
    fn to_halves(self) -> [[u32; 2]; 2];

    fn join(self, second: Self) -> Self::Pair;

    fn split(pair: Self::Pair) -> [Self; 2];
}

/// Two vectors whose operations alternate, so that each fills the other's stalls.
#[derive(Clone, Copy)]
pub(crate) struct Two<V>(pub(crate) V, pub(crate) V);

impl<V: Vector> BitXor for Two<V> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }
}

macro_rules! on_both {
    ($($method:ident($($other:ident)?)),+) => {$(
        #[inline(always)]
        fn $method(self $(, $other: Self)?) -> Self {
            Self(self.0.$method($($other.0)?), self.1.$method($($other.1)?))
        }
    )+};
}

impl<V: Vector> Vector for Two<V> {
    #[inline(always)]
    fn broadcast(self, bytes: &Block) -> Self {
        let block = self.0.broadcast(bytes);
        Self(block, block)
    }

    on_both!(
        and(other),
        add(other),
        shuffle(indexes),
        xor_in_order(other),
        high_nibbles()
    );

    #[inline(always)]
    fn gather_first_half(self, sources: &Doubled) -> Self {
        let Self(first, second) = self;
        Self(
            first.gather_first_half(sources),
            second.gather_first_half(sources),
        )
    }

    #[cfg(isa = "aarch64")]
    #[inline(always)]
    fn lookup32(self, table: &[Table; 2]) -> Self {
        Self(self.0.lookup32(table), self.1.lookup32(table))
    }
}

/// A vector cut into table indexes.
#[derive(Clone, Copy)]
pub(crate) struct Nibbles<V> {
    pub(crate) low: V,
    pub(crate) high: V,
}

/// A function on bytes that is the XOR of a function of each nibble, as every linear map is.
#[derive(Clone, Copy)]
pub(crate) struct ByteMap {
    pub(crate) low: Table,
    pub(crate) high: Table,
}

impl ByteMap {
    /// For building tables only: it indexes memory by `byte`.
    pub(crate) const fn image(&self, byte: u8) -> u8 {
        self.low.0[byte as usize % 16] ^ self.high.0[byte as usize / 16]
    }
}

/// The [`ByteMap`] of a linear function.
macro_rules! byte_map {
    (|$byte:ident| $image:expr) => {
        $crate::backend::arch::ByteMap {
            low: table!(|$byte| $image),
            high: table!(|nibble| {
                let $byte = nibble << 4;
                $image
            }),
        }
    };
}
pub(crate) use byte_map;

impl<V: Vector> Nibbles<V> {
    #[inline(always)]
    pub(crate) fn of(bytes: V) -> Self {
        Self {
            low: bytes.mask(0x0f),
            high: bytes.high_nibbles(),
        }
    }

    #[inline(always)]
    pub(crate) fn map(self, map: &ByteMap) -> V {
        self.low.lookup(&map.low) ^ self.high.lookup(&map.high)
    }
}
