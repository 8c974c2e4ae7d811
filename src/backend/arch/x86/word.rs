//! The operations that bitslicing needs. The parent module says why its intrinsics are sound.

use super::{Token, Xmm, Ymm, arch::*};
use crate::backend::arch::{ByteMap, Nibbles, Sink, Source, Vector, WordVector, byte_map};
use core::arch::asm;

/// For each bit, the map that fills a byte with it.
pub(super) const SPREAD: [ByteMap; 8] =
    const_array!(8, |bit| byte_map!(|byte| 0xff * (byte >> bit & 1)));

/// The methods that differ between the register sizes only in the names of their intrinsics.
macro_rules! operations {
    ($set:ident, $or:ident, $and_not:ident, $left:ident, $right:ident, $equal:ident,
     $low32:ident, $high32:ident, $low64:ident, $high64:ident) => {
        intrinsics! {
            fn splat32(self, value: u32) -> Self = self.with($set(value as i32));
            fn or(self, other: Self) -> Self = self.with($or(self.0, other.0));
            fn and_not(self, other: Self) -> Self = self.with($and_not(other.0, self.0));
            fn shift_left32<const BITS: i32>(self) -> Self = self.with($left::<BITS>(self.0));
            fn shift_right32<const BITS: i32>(self) -> Self = self.with($right::<BITS>(self.0));
            fn test_bit(self, mask: u8) -> Self = match T::FUSES {
                true => Nibbles::of(self).map(&SPREAD[mask.trailing_zeros() as usize]),
                false => self.with($equal(self.mask(mask).0, self.broadcast(&[mask; 16]).0)),
            };
            fn zip32(self, other: Self) -> [Self; 2] =
                [self.with($low32(self.0, other.0)), self.with($high32(self.0, other.0))];
            fn zip64(self, other: Self) -> [Self; 2] =
                [self.with($low64(self.0, other.0)), self.with($high64(self.0, other.0))];
        }
    };
}

impl<T> Xmm<T> {
    #[inline(always)]
    fn with(self, value: __m128i) -> Self {
        Self(value, self.1)
    }
}

impl<T: Token> WordVector for Xmm<T> {
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn load(self, source: &impl Source, first: usize) -> Self {
        self.broadcast(&source.lane(first))
    }

    #[inline(always)]
    fn store(self, sink: &mut impl Sink, first: usize) {
        sink.set_lane(first, &self.bytes());
    }

    #[inline(always)]
    fn shuffle_exactly(self, indexes: Self) -> Self {
        exactly!(xmm "pshufb", self, indexes, self.shuffle(indexes))
    }

    operations!(
        _mm_set1_epi32,
        _mm_or_si128,
        _mm_andnot_si128,
        _mm_slli_epi32,
        _mm_srli_epi32,
        _mm_cmpeq_epi8,
        _mm_unpacklo_epi32,
        _mm_unpackhi_epi32,
        _mm_unpacklo_epi64,
        _mm_unpackhi_epi64
    );
}

impl<T> Ymm<T> {
    #[inline(always)]
    fn with(self, value: __m256i) -> Self {
        Self(value, self.1)
    }
}

impl<T: Token> WordVector for Ymm<T> {
    const BLOCKS: usize = 2;

    intrinsics! {
        fn load(self, source: &impl Source, first: usize) -> Self =
            self.with(match source.lanes_from(first).first_chunk::<32>() {
                Some(both) => _mm256_loadu_si256(both.as_ptr().cast()),
                None => {
                    let half = self.1.xmm();
                    _mm256_set_m128i(half.load(source, first + 1).0, half.load(source, first).0)
                }
            });
        fn store(self, sink: &mut impl Sink, first: usize) -> () =
            match sink.lanes_from_mut(first).first_chunk_mut::<32>() {
                Some(both) => _mm256_storeu_si256(both.as_mut_ptr().cast(), self.0),
                None => {
                    let halves = self.halves();
                    halves[0].store(sink, first);
                    halves[1].store(sink, first + 1);
                }
            };
    }

    #[inline(always)]
    fn shuffle_exactly(self, indexes: Self) -> Self {
        // With AVX-512 there is a rotation, which is as good.
        if T::FUSES {
            return self.shuffle(indexes);
        }
        exactly!(ymm "pshufb", self, indexes, self.shuffle(indexes))
    }

    operations!(
        _mm256_set1_epi32,
        _mm256_or_si256,
        _mm256_andnot_si256,
        _mm256_slli_epi32,
        _mm256_srli_epi32,
        _mm256_cmpeq_epi8,
        _mm256_unpacklo_epi32,
        _mm256_unpackhi_epi32,
        _mm256_unpacklo_epi64,
        _mm256_unpackhi_epi64
    );
}
