//! WebAssembly's 128-bit vectors.
//!
//! An engine that lacks them refuses the whole module, so the build proves them.
#![allow(unsafe_code)]
#![allow(unused_unsafe, reason = "most of these intrinsics are safe")]

use super::{Block, Gates, Integers, Outline, Register, Sink, Two, Vector, WordVector};
use core::{arch::wasm32::*, mem::transmute, ops::BitXor};

#[derive(Clone, Copy)]
pub(crate) struct Simd128(v128);

impl From<Integers> for Simd128 {
    #[inline(always)]
    fn from(_: Integers) -> Self {
        Self::new(&[0; 16])
    }
}

impl Outline for Simd128 {}

impl Simd128 {
    intrinsics! {
        pub(crate) fn new(bytes: &Block) -> Self = Self(v128_load(bytes.as_ptr().cast()));
        pub(crate) fn bytes(self) -> Block = transmute::<v128, Block>(self.0);
        pub(crate) fn top_bits(self) -> Self = self.mask(0x80);
        pub(crate) fn rotate_bytes_right(self) -> Self = Self(v128_or(u8x16_shr(self.0, 1), u8x16_shl(self.0, 7)));
    }
}

impl BitXor for Simd128 {
    type Output = Self;

    intrinsics! {
        fn bitxor(self, other: Self) -> Self = Self(v128_xor(self.0, other.0));
    }
}

impl Vector for Simd128 {
    intrinsics! {
        fn broadcast(self, bytes: &Block) -> Self = Self::new(bytes);
        fn load_half(self, words: &[u32; 2]) -> Self = Self(v128_load64_zero(words.as_ptr().cast()));
        fn and(self, other: Self) -> Self = Self(v128_and(self.0, other.0));
        fn add(self, other: Self) -> Self = Self(u8x16_add(self.0, other.0));
        /// x86 has no shift of bytes, and engines stand in for one less well than this does.
        fn high_nibbles(self) -> Self = Self(u16x8_shr(self.0, 4)).mask(0x0f);
        fn shuffle(self, indexes: Self) -> Self = Self(u8x16_swizzle(self.0, indexes.0));
    }
}

impl Register for Simd128 {
    super::vector::pair_of_two_vectors!();

    intrinsics! {
        fn to_block(self) -> Block = self.bytes();
        fn to_halves(self) -> [[u32; 2]; 2] = transmute::<v128, [[u32; 2]; 2]>(self.0);
        fn load_halves(self, halves: &[[u32; 2]; 2]) -> Self = Self(v128_load(halves.as_ptr().cast()));
    }
}

impl Gates for Simd128 {
    intrinsics! {
        fn splat(self, group: u32) -> Self = Self(u32x4_splat(group));
        fn or(self, other: Self) -> Self = Self(v128_or(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Self(v128_andnot(self.0, other.0));
        fn shift_left<const BITS: i32>(self) -> Self = Self(u32x4_shl(self.0, BITS as u32));
        fn shift_right<const BITS: i32>(self) -> Self = Self(u32x4_shr(self.0, BITS as u32));
        fn spread_bit(self, index: usize) -> Self = Self(u8x16_eq(self.mask(1 << index).0, u8x16_splat(1 << index)));
    }
}

impl WordVector for Simd128 {
    intrinsics! {
        fn store(self, sink: &mut impl Sink, first: usize) -> () = sink.set_lane(first, &self.bytes());
        fn zip32(self, other: Self) -> [Self; 2] =
            [Self(u32x4_shuffle::<0, 4, 1, 5>(self.0, other.0)), Self(u32x4_shuffle::<2, 6, 3, 7>(self.0, other.0))];
        fn zip64(self, other: Self) -> [Self; 2] =
            [Self(u64x2_shuffle::<0, 2>(self.0, other.0)), Self(u64x2_shuffle::<1, 3>(self.0, other.0))];
    }
}
