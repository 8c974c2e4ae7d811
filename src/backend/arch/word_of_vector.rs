//! Any vector as a [`Word`]: each 32 bits of it are a group.

use super::{Gates, Outline, Register, Shuffle8, Sink, Source, Vector, Watermark, Word};

/// What an instruction set must add to [`Vector`] for it to be a [`Word`]. The transpositions are
/// then written once, below.
pub(crate) trait WordVector: Vector + Gates + Outline {
    /// The blocks of 16 bytes in the vector.
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn load(self, source: &impl Source, first: usize) -> Self {
        self.broadcast(&source.lane(first))
    }

    fn store(self, sink: &mut impl Sink, first: usize);

    /// [`Vector::shuffle`] that stays one instruction. Given constant `indexes`, LLVM would
    /// otherwise turn some shuffles into two shifts and an OR.
    #[inline(always)]
    fn shuffle_exactly(self, indexes: Self) -> Self {
        self.shuffle(indexes)
    }

    /// Within each block, the 32-bit elements of both vectors in alternation.
    fn zip32(self, other: Self) -> [Self; 2];

    fn zip64(self, other: Self) -> [Self; 2];
}

/// Work that has one form for plain integers, and may have another for vectors. This is all that a
/// cipher needs of a backend unless it has assembly, so a new cipher changes no backend.
pub(crate) trait VectorWork: Sized {
    type Output;

    fn on_integers(self, mark: Watermark<'_>) -> Self::Output;

    /// `proofs` are a vector of one block and a wider one, or the same again. This is not yet a
    /// function that is compiled for them.
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(
        self,
        _proofs: (V, W),
        mark: Watermark<'_>,
    ) -> Self::Output {
        self.on_integers(mark)
    }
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
    fn and(self, other: Self) -> Self {
        Vector::and(self, other)
    }

    #[inline(always)]
    fn xor_now(self, other: Self) -> Self {
        self.xor_in_order(other)
    }

    #[cfg(feature = "camellia")]
    #[inline(always)]
    fn splat_bytes(self, group: u32) -> [Self; 4] {
        let mut words = [self.splat(group); 4];
        unroll!(BYTE in [0, 1, 2, 3] {
            words[BYTE] = words[BYTE].gather(&super::Table([BYTE as u8; 16]));
        });
        words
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
