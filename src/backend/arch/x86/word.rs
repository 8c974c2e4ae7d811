//! The operations that bitslicing needs. The parent module says why its intrinsics are sound.

use super::{Token, Xmm, Ymm, arch::*};
use crate::backend::arch::{ByteMap, Gates, Nibbles, Sink, Source, Vector, WordVector, byte_map};
use core::arch::asm;

/// For each bit, the map that fills a byte with it.
pub(super) const SPREAD: [ByteMap; 8] =
    const_array!(8, |bit| byte_map!(|byte| 0xff * (byte >> bit & 1)));

/// The two sizes of register differ only in the names of their intrinsics.
macro_rules! gates {
    ($vector:ident: $set:ident, $or:ident, $and_not:ident, $left:ident, $right:ident, $equal:ident) => {
        impl<T: Token> Gates for $vector<T> {
            intrinsics! {
                fn splat(self, group: u32) -> Self = Self($set(group as i32), self.1);
                fn or(self, other: Self) -> Self = Self($or(self.0, other.0), self.1);
                fn and_not(self, other: Self) -> Self = Self($and_not(other.0, self.0), self.1);
                fn shift_left<const BITS: i32>(self) -> Self = Self($left::<BITS>(self.0), self.1);
                fn shift_right<const BITS: i32>(self) -> Self = Self($right::<BITS>(self.0), self.1);
                fn spread_bit(self, index: usize) -> Self = match T::FUSES {
                    true => Nibbles::of(self).map(&SPREAD[index]),
                    false => Self($equal(self.mask(1 << index).0, self.broadcast(&[1 << index; 16]).0), self.1),
                };
            }
        }
    };
}

gates!(Xmm: _mm_set1_epi32, _mm_or_si128, _mm_andnot_si128, _mm_slli_epi32, _mm_srli_epi32, _mm_cmpeq_epi8);
gates!(Ymm: _mm256_set1_epi32, _mm256_or_si256, _mm256_andnot_si256, _mm256_slli_epi32, _mm256_srli_epi32,
    _mm256_cmpeq_epi8);

impl<T: Token> WordVector for Xmm<T> {
    #[inline(always)]
    fn store(self, sink: &mut impl Sink, first: usize) {
        sink.set_lane(first, &self.bytes());
    }

    #[inline(always)]
    fn shuffle_exactly(self, indexes: Self) -> Self {
        exactly!(xmm "pshufb", self, indexes, self.shuffle(indexes))
    }

    intrinsics! {
        fn zip32(self, other: Self) -> [Self; 2] =
            [Self(_mm_unpacklo_epi32(self.0, other.0), self.1), Self(_mm_unpackhi_epi32(self.0, other.0), self.1)];
        fn zip64(self, other: Self) -> [Self; 2] =
            [Self(_mm_unpacklo_epi64(self.0, other.0), self.1), Self(_mm_unpackhi_epi64(self.0, other.0), self.1)];
    }
}

impl<T: Token> WordVector for Ymm<T> {
    const BLOCKS: usize = 2;

    intrinsics! {
        fn load(self, source: &impl Source, first: usize) -> Self =
            Self(match source.lanes_from(first).first_chunk::<32>() {
                Some(both) => _mm256_loadu_si256(both.as_ptr().cast()),
                None => {
                    let half = self.1.xmm();
                    _mm256_set_m128i(half.load(source, first + 1).0, half.load(source, first).0)
                }
            }, self.1);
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

    intrinsics! {
        fn zip32(self, other: Self) -> [Self; 2] =
            [Self(_mm256_unpacklo_epi32(self.0, other.0), self.1), Self(_mm256_unpackhi_epi32(self.0, other.0), self.1)];
        fn zip64(self, other: Self) -> [Self; 2] =
            [Self(_mm256_unpacklo_epi64(self.0, other.0), self.1), Self(_mm256_unpackhi_epi64(self.0, other.0), self.1)];
    }
}
