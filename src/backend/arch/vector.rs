//! The few vector operations that the kernels need.

use super::{Block, Outline, Table};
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

/// A table for [`Vector::lookup128`], which fills two of the widest registers.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct LongTable(pub(crate) [u8; 128]);

impl LongTable {
    /// [`Vector::lookup128`] where it is not an instruction: each byte keeps one of eight lookups.
    #[inline(always)]
    pub(super) fn by_shuffles<V: Vector>(&self, bytes: V) -> V {
        let (Nibbles { low, high, .. }, mut found) = (Nibbles::of(bytes), bytes.mask(0));
        for (row, entries) in self.0.chunks_exact(16).enumerate() {
            let is_row = table!(|nibble| if nibble as usize % 8 == row { 0xff } else { 0 });
            let entries = table!(|nibble| entries[nibble as usize]);
            found = found ^ low.lookup(&entries).and(high.lookup(&is_row));
        }
        found
    }
}

/// One or more blocks of 16 bytes, each worked on by itself.
///
/// The byte shuffle is why this exists: it looks up sixteen nibbles in a table at once, without
/// touching memory, and so in constant time. Every vector unit has it, so a kernel that is
/// written over this trait serves them all, and one to eight blocks alike.
pub(crate) trait Vector: Copy + BitXor<Output = Self> {
    /// Whether any function of three vectors is one instruction, and so is any linear map of bytes.
    const FUSES: bool = false;

    /// `bytes` in every block. `self` serves only as the proof.
    fn broadcast(self, bytes: &Block) -> Self;

    /// Little-endian `words` in the first half of every block. The second half is unspecified.
    fn load_half(self, words: &[u32; 2]) -> Self;

    fn and(self, other: Self) -> Self;

    /// Wrapping addition of bytes.
    fn add(self, other: Self) -> Self;

    /// Each byte shifted right by four.
    fn high_nibbles(self) -> Self;

    /// Byte `i` of a block becomes its byte `indexes[i]`, or zero where that has its top bit set.
    /// For the indexes from 16 to 127, x86 uses the low nibble and the others give zero.
    fn shuffle(self, indexes: Self) -> Self;

    /// XOR that the optimiser cannot regroup with others into a longer dependency chain. Where gates
    /// fuse it is a plain one, so that it can.
    #[inline(always)]
    fn xor_in_order(self, other: Self) -> Self {
        self ^ other
    }

    /// The XOR of three, of which `last` may be the last to be ready.
    #[inline(always)]
    fn xor3_in_order(self, second: Self, last: Self) -> Self {
        self.xor_in_order(second) ^ last
    }

    /// See [`Nibbles::map`].
    #[inline(always)]
    fn map_bytes(bytes: Nibbles<Self>, map: &ByteMap) -> Self {
        bytes.map_by_lookups(map)
    }

    #[inline(always)]
    fn mask(self, bits: u8) -> Self {
        self.and(self.broadcast(&[bits; 16]))
    }

    /// Each byte replaced by its entry in `table`.
    #[inline(always)]
    fn lookup(self, table: &Table) -> Self {
        self.broadcast(&table.0).shuffle(self)
    }

    /// The same for a table of 128, whatever the byte's top bit.
    #[allow(dead_code, reason = "only one S-box needs it")]
    #[inline(always)]
    fn lookup128(self, table: &LongTable) -> Self {
        table.by_shuffles(self)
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

    /// Each byte, which is below 32, replaced by its entry in the two tables. This default is for a
    /// shuffle that gives zero from index 16 on.
    #[allow(dead_code, reason = "only one S-box needs it")]
    #[inline(always)]
    fn lookup32(self, [first, second]: &[Table; 2]) -> Self {
        self.lookup(first) ^ self.xor_table(&Table([16; 16])).lookup(second)
    }

    /// Does `work` with the processor's AES instructions for this vector, if it has them.
    #[cfg(feature = "camellia")]
    #[inline(always)]
    fn offer_aes(self, work: impl super::aes::AesWork<Self>) {
        work.without_aes();
    }

    #[inline(always)]
    fn xor_table(self, table: &Table) -> Self {
        self ^ self.broadcast(&table.0)
    }
}

/// A vector of exactly one block, which is how data enters and leaves the wider ones.
pub(crate) trait Register: Vector + Outline {
    /// The best way to work on two blocks: one wider register, or two that alternate.
    type Pair: Vector;
    /// The same for four.
    type Quad: Vector;

    fn to_block(self) -> Block;

    fn load_halves(self, halves: &[[u32; 2]; 2]) -> Self;

    /// Both halves, as little-endian words.
    fn to_halves(self) -> [[u32; 2]; 2];

    fn join(self, second: Self) -> Self::Pair;

    fn split(pair: Self::Pair) -> [Self; 2];

    fn join_pairs(first: Self::Pair, second: Self::Pair) -> Self::Quad;

    fn split_quad(quad: Self::Quad) -> [Self::Pair; 2];
}

/// Two vectors or words whose operations alternate, so that each fills the other's stalls.
#[derive(Clone, Copy)]
pub(crate) struct Two<V>(pub(crate) V, pub(crate) V);

/// The items of [`Register`] for an instruction set that holds four blocks as two pairs.
macro_rules! quad_of_two_pairs {
    () => {
        type Quad = Two<Self::Pair>;

        #[inline(always)]
        fn join_pairs(first: Self::Pair, second: Self::Pair) -> Self::Quad {
            Two(first, second)
        }

        #[inline(always)]
        fn split_quad(Two(first, second): Self::Quad) -> [Self::Pair; 2] {
            [first, second]
        }
    };
}
pub(super) use quad_of_two_pairs;

/// Those for one that has nothing wider than a block.
macro_rules! pair_of_two_vectors {
    () => {
        type Pair = Two<Self>;

        #[inline(always)]
        fn join(self, second: Self) -> Two<Self> {
            Two(self, second)
        }

        #[inline(always)]
        fn split(Two(first, second): Two<Self>) -> [Self; 2] {
            [first, second]
        }

        $crate::backend::arch::vector::quad_of_two_pairs!();
    };
}
pub(super) use pair_of_two_vectors;

impl<V: BitXor<Output = V>> BitXor for Two<V> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }
}

macro_rules! on_both {
    ($($method:ident($($other:ident),*)),+) => {$(
        #[inline(always)]
        fn $method(self $(, $other: Self)*) -> Self {
            Self(self.0.$method($($other.0),*), self.1.$method($($other.1),*))
        }
    )+};
}

impl<V: Vector> Vector for Two<V> {
    const FUSES: bool = V::FUSES;

    #[inline(always)]
    fn broadcast(self, bytes: &Block) -> Self {
        let block = self.0.broadcast(bytes);
        Self(block, block)
    }

    #[inline(always)]
    fn load_half(self, words: &[u32; 2]) -> Self {
        let half = self.0.load_half(words);
        Self(half, half)
    }

    on_both!(
        and(other),
        add(other),
        shuffle(indexes),
        xor_in_order(other),
        xor3_in_order(second, last),
        high_nibbles()
    );

    #[inline(always)]
    fn map_bytes(Nibbles { bytes, low, high }: Nibbles<Self>, map: &ByteMap) -> Self {
        let first = Nibbles {
            bytes: bytes.0,
            low: low.0,
            high: high.0,
        };
        let second = Nibbles {
            bytes: bytes.1,
            low: low.1,
            high: high.1,
        };
        Self(first.map(map), second.map(map))
    }

    #[inline(always)]
    fn gather_first_half(self, sources: &Doubled) -> Self {
        let Self(first, second) = self;
        Self(
            first.gather_first_half(sources),
            second.gather_first_half(sources),
        )
    }

    #[inline(always)]
    fn lookup128(self, table: &LongTable) -> Self {
        Self(self.0.lookup128(table), self.1.lookup128(table))
    }

    #[inline(always)]
    fn lookup32(self, table: &[Table; 2]) -> Self {
        Self(self.0.lookup32(table), self.1.lookup32(table))
    }
}

/// A vector, and the same cut into table indexes. The compiler drops whichever is not used.
#[derive(Clone, Copy)]
pub(crate) struct Nibbles<V> {
    pub(super) bytes: V,
    pub(crate) low: V,
    pub(crate) high: V,
}

/// A linear function on bytes, which is therefore the XOR of a function of each nibble.
#[derive(Clone, Copy)]
pub(crate) struct ByteMap {
    pub(crate) low: Table,
    pub(crate) high: Table,
    /// As GFNI takes it: byte `7 - i` has the input bits whose XOR is output bit `i`.
    #[cfg(any(avx512, all(modelled, test)))]
    pub(super) matrix: u64,
}

impl ByteMap {
    pub(crate) const fn new(low: Table, high: Table) -> Self {
        Self {
            low,
            high,
            #[cfg(any(avx512, all(modelled, test)))]
            matrix: {
                let (mut matrix, mut entry) = (0, 0);
                while entry < 64 {
                    let (output, input) = (7 - entry / 8, entry % 8);
                    let image = [low, high][input / 4].0[1 << (input % 4)];
                    matrix |= (image as u64 >> output & 1) << entry;
                    entry += 1;
                }
                matrix
            },
        }
    }

    /// For building tables only: it indexes memory by `byte`.
    pub(crate) const fn image(&self, byte: u8) -> u8 {
        self.low.0[byte as usize % 16] ^ self.high.0[byte as usize / 16]
    }
}

/// The [`ByteMap`] of a linear function.
macro_rules! byte_map {
    (|$byte:ident| $image:expr) => {
        $crate::backend::arch::ByteMap::new(
            table!(|$byte| $image),
            table!(|nibble| {
                let $byte = nibble << 4;
                $image
            }),
        )
    };
}
pub(crate) use byte_map;

impl<V: Vector> Nibbles<V> {
    #[inline(always)]
    pub(crate) fn of(bytes: V) -> Self {
        Self {
            bytes,
            low: bytes.mask(0x0f),
            high: bytes.high_nibbles(),
        }
    }

    /// Each byte replaced by its image.
    #[inline(always)]
    pub(crate) fn map(self, map: &ByteMap) -> V {
        V::map_bytes(self, map)
    }

    #[inline(always)]
    pub(super) fn map_by_lookups(self, map: &ByteMap) -> V {
        self.low.lookup(&map.low) ^ self.high.lookup(&map.high)
    }
}
