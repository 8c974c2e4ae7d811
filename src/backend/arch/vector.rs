//! The few vector operations that the kernels need.

use crate::backend::Block;
use core::ops::BitXor;

/// Sixteen bytes, aligned so that SSE can use them straight from memory.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Table(pub(crate) Block);

impl Table {
    pub(crate) const ZERO: Self = Self([0; 16]);

    /// The shuffle index that selects zero.
    pub(crate) const NONE: u8 = 0x80;
}

/// A table twice over, for a vector of two lanes to use straight from memory.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Doubled(pub(crate) [Table; 2]);

/// One or more independent 16-byte lanes.
///
/// A vector comes only from a detection token or from another vector. Holding one therefore
/// proves that its instructions exist, and its methods are safe.
pub(crate) trait Vector: Copy + BitXor<Output = Self> {
    /// `bytes` in every lane. `self` serves only as the proof.
    fn broadcast(self, bytes: &Block) -> Self;

    fn and(self, other: Self) -> Self;

    /// Wrapping addition of bytes.
    fn add(self, other: Self) -> Self;

    /// Each byte shifted right by four.
    fn high_nibbles(self) -> Self;

    /// Byte `i` of a lane becomes its byte `indexes[i]`, or zero where that has its top bit set.
    /// For the indexes from 16 to 127, x86 uses the low nibble and NEON gives zero.
    fn shuffle(self, indexes: Self) -> Self;

    /// XOR that the optimiser cannot regroup with others into a longer dependency chain.
    fn xor_now(self, other: Self) -> Self;

    #[inline(always)]
    fn mask(self, bits: u8) -> Self {
        self.and(self.broadcast(&[bits; 16]))
    }

    /// Each byte replaced by its entry in `table`.
    #[inline(always)]
    fn lookup(self, table: &Table) -> Self {
        self.broadcast(&table.0).shuffle(self)
    }

    /// The bytes of each lane rearranged by `sources`.
    #[inline(always)]
    fn gather(self, sources: &Table) -> Self {
        self.shuffle(self.broadcast(&sources.0))
    }

    #[inline(always)]
    fn gather_doubled(self, sources: &Doubled) -> Self {
        self.gather(&sources.0[0])
    }

    /// [`Self::gather_doubled`], where the second half of each lane selects zero.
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

/// A vector of exactly one lane.
pub(crate) trait Register: Vector {
    /// The best way to work on two lanes.
    type Pair: Vector;

    fn to_block(self) -> Block;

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

impl<V: Vector> Vector for Two<V> {
    #[inline(always)]
    fn broadcast(self, bytes: &Block) -> Self {
        let lane = self.0.broadcast(bytes);
        Self(lane, lane)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0), self.1.and(other.1))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add(other.0), self.1.add(other.1))
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        Self(self.0.high_nibbles(), self.1.high_nibbles())
    }

    #[inline(always)]
    fn shuffle(self, indexes: Self) -> Self {
        Self(self.0.shuffle(indexes.0), self.1.shuffle(indexes.1))
    }

    #[inline(always)]
    fn gather_first_half(self, sources: &Doubled) -> Self {
        Self(
            self.0.gather_first_half(sources),
            self.1.gather_first_half(sources),
        )
    }

    #[cfg(isa = "aarch64")]
    #[inline(always)]
    fn lookup32(self, table: &[Table; 2]) -> Self {
        Self(self.0.lookup32(table), self.1.lookup32(table))
    }

    #[inline(always)]
    fn xor_now(self, other: Self) -> Self {
        Self(self.0.xor_now(other.0), self.1.xor_now(other.1))
    }
}

/// A vector cut into table indexes.
#[derive(Clone, Copy)]
pub(super) struct Nibbles<V> {
    pub(super) low: V,
    pub(super) high: V,
}

/// A function on bytes that is the XOR of a function of each nibble, as every linear map is.
#[derive(Clone, Copy)]
pub(super) struct ByteMap {
    pub(super) low: Table,
    pub(super) high: Table,
}

impl ByteMap {
    /// For building tables only: it indexes memory by `byte`.
    pub(super) const fn image(&self, byte: u8) -> u8 {
        self.low.0[byte as usize % 16] ^ self.high.0[byte as usize / 16]
    }
}

/// The [`ByteMap`] of a linear function.
macro_rules! byte_map {
    (|$byte:ident| $image:expr) => {
        $crate::backend::simd::vector::ByteMap {
            low: table!(|$byte| $image),
            high: table!(|nibble| {
                let $byte = nibble << 4;
                $image
            }),
        }
    };
}
pub(super) use byte_map;

impl<V: Vector> Nibbles<V> {
    #[inline(always)]
    pub(super) fn of(bytes: V) -> Self {
        Self {
            low: bytes.mask(0x0f),
            high: bytes.high_nibbles(),
        }
    }

    #[inline(always)]
    pub(super) fn map(self, map: &ByteMap) -> V {
        self.low.lookup(&map.low) ^ self.high.lookup(&map.high)
    }
}
