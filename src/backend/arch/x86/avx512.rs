//! AVX-512 with GFNI. The parent module says why its intrinsics are sound.

use super::word::SPREAD;
use super::{Avx2, Token, Xmm, Ymm, arch::*, conversions, pair_in_a_ymm, token};
use crate::backend::arch::{
    Block, ByteMap, Gates, Isa, LongTable, Nibbles, Outline, Register, Sink, Source, Vector,
    Watermark, Wide, WideTable, WordVector,
};
use core::{arch::asm, mem::transmute, ops::BitXor};

// Requiring GFNI leaves out the first servers with AVX-512, which slow down on it. VBMI is required
// but not enabled, since Intel does not list its instructions as taking a time that is independent
// of their data. The compiler can then choose them only where the build's flags enable it.
token!(
    Avx512,
    has_avx512("avx2", "avx512f", "avx512bw", "avx512vl", "avx512vbmi", "gfni"),
    enables: "avx2,avx512f,avx512bw,avx512vl,gfni",
    widest: __m512i,
    const VEX: bool = true;
    const FUSES: bool = true;
);

/// [`Vector::lookup128`], in assembly because the intrinsic would need VBMI to be enabled.
///
/// # Safety
///
/// The caller must hold an [`Avx512`].
#[inline]
#[target_feature(enable = "avx512f")]
pub(super) unsafe fn lookup128(indexes: __m512i, table: &LongTable) -> __m512i {
    // SAFETY: both types are 128 plain bytes. The token proves VBMI, and the instruction has only its
    // operands.
    unsafe {
        let [mut first, second] = transmute::<LongTable, [__m512i; 2]>(*table);
        asm!("vpermt2b {}, {}, {}", inout(zmm_reg) first, in(zmm_reg) indexes, in(zmm_reg) second,
            options(pure, nomem, nostack, preserves_flags));
        first
    }
}

impl Avx512 {
    #[inline(always)]
    pub(crate) fn avx2(self) -> Avx2 {
        Avx2(())
    }
}

impl From<Avx512> for Ymm<Avx512> {
    #[inline(always)]
    fn from(token: Avx512) -> Self {
        Self::zero(token)
    }
}

impl From<Avx512> for Zmm {
    intrinsics! {
        fn from(token: Avx512) -> Self = Self(transmute::<[u8; 64], __m512i>([0; 64]), token);
    }
}

impl Register for Xmm<Avx512> {
    type Quad = Zmm;

    pair_in_a_ymm!(Avx512);

    intrinsics! {
        fn join_pairs(first: Self::Pair, second: Self::Pair) -> Zmm =
            Zmm(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(first.0), second.0), first.1);
        fn split_quad(quad: Zmm) -> [Self::Pair; 2] = [
            Ymm(_mm512_castsi512_si256(quad.0), quad.1),
            Ymm(_mm512_extracti64x4_epi64::<1>(quad.0), quad.1),
        ];
    }
}

/// Four blocks in one register.
#[derive(Clone, Copy)]
pub(crate) struct Zmm(__m512i, Avx512);

impl Zmm {
    #[inline(always)]
    fn with(self, value: __m512i) -> Self {
        Self(value, self.1)
    }
}

impl Outline for Zmm {
    #[inline(always)]
    fn outline<R>(self, mark: Watermark<'_>, work: impl FnOnce(Self) -> R) -> R {
        let token = self.1;
        token.enable(
            mark,
            #[inline(always)]
            move || work(token.into()),
        )
    }
}

impl BitXor for Zmm {
    type Output = Self;

    intrinsics! {
        fn bitxor(self, other: Self) -> Self = self.with(_mm512_xor_si512(self.0, other.0));
    }
}

impl Vector for Zmm {
    const FUSES: bool = true;

    intrinsics! {
        fn broadcast(self, bytes: &Block) -> Self =
            self.with(_mm512_broadcast_i32x4(Xmm::with_token(self.1, bytes).0));
        fn load_half(self, words: &[u32; 2]) -> Self =
            self.with(_mm512_broadcastq_epi64(self.1.xmm().load_half(words).0));
        fn and(self, other: Self) -> Self = self.with(_mm512_and_si512(self.0, other.0));
        fn add(self, other: Self) -> Self = self.with(_mm512_add_epi8(self.0, other.0));
        fn high_nibbles(self) -> Self = self.with(_mm512_srli_epi16::<4>(self.0)).mask(0x0f);
        fn shuffle(self, indexes: Self) -> Self = self.with(_mm512_shuffle_epi8(self.0, indexes.0));
        fn lookup128(self, table: &LongTable) -> Self = self.with(lookup128(self.0, table));
        fn xor3_in_order(self, second: Self, last: Self) -> Self =
            self.with(_mm512_ternarylogic_epi64::<0x96>(self.0, second.0, last.0));
        fn map_bytes(bytes: Nibbles<Self>, map: &ByteMap) -> Self = {
            let (bytes, matrix) = (bytes.bytes, _mm512_set1_epi64(map.matrix as i64));
            bytes.with(_mm512_gf2p8affine_epi64_epi8::<0>(bytes.0, matrix))
        };
    }
}

impl Gates for Zmm {
    intrinsics! {
        fn splat(self, value: u32) -> Self = self.with(_mm512_set1_epi32(value as i32));
        fn or(self, other: Self) -> Self = self.with(_mm512_or_si512(self.0, other.0));
        fn and_not(self, other: Self) -> Self = self.with(_mm512_andnot_si512(other.0, self.0));
        fn shift_left<const BITS: i32>(self) -> Self =
            self.with(_mm512_sll_epi32(self.0, _mm_cvtsi32_si128(BITS)));
        fn shift_right<const BITS: i32>(self) -> Self =
            self.with(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(BITS)));
    }

    #[inline(always)]
    fn spread_bit(self, index: usize) -> Self {
        Nibbles::of(self).map(&SPREAD[index])
    }
}

impl WordVector for Zmm {
    const BLOCKS: usize = 4;

    intrinsics! {
        fn load(self, source: &impl Source, first: usize) -> Self =
            match source.lanes_from(first).first_chunk::<64>() {
                Some(all) => self.with(_mm512_loadu_si512(all.as_ptr().cast())),
                None => {
                    let half = Ymm::zero(self.1);
                    Xmm::<Avx512>::join_pairs(half.load(source, first), half.load(source, first + 2))
                }
            };
        fn store(self, sink: &mut impl Sink, first: usize) -> () =
            match sink.lanes_from_mut(first).first_chunk_mut::<64>() {
                Some(all) => _mm512_storeu_si512(all.as_mut_ptr().cast(), self.0),
                None => {
                    let halves = Xmm::<Avx512>::split_quad(self);
                    halves[0].store(sink, first);
                    halves[1].store(sink, first + 2);
                }
            };
        fn zip32(self, other: Self) -> [Self; 2] = [
            self.with(_mm512_unpacklo_epi32(self.0, other.0)),
            self.with(_mm512_unpackhi_epi32(self.0, other.0)),
        ];
        fn zip64(self, other: Self) -> [Self; 2] = [
            self.with(_mm512_unpacklo_epi64(self.0, other.0)),
            self.with(_mm512_unpackhi_epi64(self.0, other.0)),
        ];
    }
}

impl Wide for Zmm {
    intrinsics! {
        fn load_table(self, table: &WideTable) -> Self = self.with(transmute::<WideTable, __m512i>(*table));
        fn permute16(self, sources: Self) -> Self = self.with(_mm512_permutexvar_epi16(sources.0, self.0));
        fn permute64(self, sources: Self) -> Self = self.with(_mm512_permutexvar_epi64(sources.0, self.0));
        fn xnor3(self, a: Self, b: Self) -> Self = self.with(_mm512_ternarylogic_epi64::<0x69>(self.0, a.0, b.0));
    }
}
