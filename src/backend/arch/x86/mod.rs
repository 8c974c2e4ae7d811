//! SSSE3, AVX2 and AVX-512.
//!
//! Every intrinsic here is sound for one reason: the tokens are made only by `detect`, and a
//! vector only from a token or another vector. An [`Xmm`] proves SSSE3 and a [`Ymm`] AVX2, and
//! each also proves what the token that it carries does.
#![allow(unsafe_code)]

/// `$name` on two vectors, as one instruction that the optimiser cannot regroup or rewrite. An
/// empty `asm!` around an intrinsic would do, but moves its neighbours to the floating-point
/// domain, which costs a cycle each way. Miri cannot run assembly, and uses `$equivalent`.
macro_rules! exactly {
    (xmm $name:literal, $a:ident, $b:ident, $equivalent:expr) => {{
        if cfg!(miri) {
            return $equivalent;
        }
        let mut result = $a.0;
        // SAFETY: the token proves the encoding used, and the instruction has only its operands.
        unsafe {
            match T::VEX {
                true => asm!(concat!("v", $name, " {}, {}, {}"), lateout(xmm_reg) result,
                    in(xmm_reg) $a.0, in(xmm_reg) $b.0, options(nomem, nostack, preserves_flags)),
                false => asm!(concat!($name, " {}, {}"), inout(xmm_reg) result, in(xmm_reg) $b.0,
                    options(nomem, nostack, preserves_flags)),
            }
        }
        Self(result, $a.1)
    }};
    (ymm $name:literal, $a:ident, $b:ident, $equivalent:expr) => {{
        // An operand of this register class needs the feature on its own function.
        #[inline]
        #[target_feature(enable = "avx2")]
        unsafe fn enabled(a: __m256i, b: __m256i) -> __m256i {
            let result;
            // SAFETY: the instruction has only its operands.
            unsafe {
                asm!(concat!("v", $name, " {}, {}, {}"), lateout(ymm_reg) result, in(ymm_reg) a,
                    in(ymm_reg) b, options(nomem, nostack, preserves_flags));
            }
            result
        }
        if cfg!(miri) {
            return $equivalent;
        }
        // SAFETY: a `Ymm` proves AVX2.
        Self(unsafe { enabled($a.0, $b.0) }, $a.1)
    }};
}

/// The methods of [`Vector`] that AVX-512 and GFNI do in one instruction, on a register of any size.
macro_rules! fused {
    ($logic:ident, $affine:ident, $splat:ident, $widen:ident, $narrow:ident) => {
        const FUSES: bool = T::FUSES;

        #[cfg(avx512)]
        intrinsics! {
            #[clippy::msrv = "1.89"]
            fn xor3_in_order(self, second: Self, last: Self) -> Self = match T::FUSES {
                true => Self($logic::<0x96>(self.0, second.0, last.0), self.1),
                false => self.xor_in_order(second) ^ last,
            };
            #[clippy::msrv = "1.89"]
            fn map_bytes(bytes: Nibbles<Self>, map: &ByteMap) -> Self = match T::FUSES {
                true => Self($affine::<0>(bytes.bytes.0, $splat(map.matrix as i64)), bytes.bytes.1),
                false => bytes.map_by_lookups(map),
            };
            #[clippy::msrv = "1.89"]
            fn lookup128(self, table: &LongTable) -> Self = match T::FUSES {
                true => Self($narrow(avx512::lookup128($widen(self.0), table)), self.1),
                false => table.by_shuffles(self),
            };
        }
    };
}

#[cfg(feature = "camellia")]
pub(super) mod aes;
#[cfg(avx512)]
#[clippy::msrv = "1.89"]
mod avx512;
#[cfg(avx512)]
mod cores;
mod word;

#[cfg(avx512)]
pub(crate) use {
    avx512::{Avx512, Zmm},
    cores::Core,
};

#[cfg(target_arch = "x86")]
use core::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as arch;
use core::{arch::asm, mem::transmute, ops::BitXor};

use super::vector::{pair_of_two_vectors, quad_of_two_pairs};
use super::{Block, Doubled, Isa, Outline, Register, Two, Vector, Watermark};
#[cfg(avx512)]
use super::{ByteMap, LongTable, Nibbles};
use arch::*;

macro_rules! token {
    ($token:ident, $detector:ident($($detected:tt),+), enables: $feature:tt, widest: $widest:ty, $($items:tt)+) => {
        cpufeatures::new!($detector, $($detected),+);

        #[doc = concat!("Proof that this CPU runs:", $(" ", $detected),+)]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) struct $token(());

        impl Isa for $token {
            const HAS_EXTRA_REGISTERS: bool = Self::VEX;

            #[inline]
            fn detect() -> Option<Self> {
                $detector::get().then_some(Self(()))
            }
        }

        impl Token for $token {
            $($items)+

            // On `enabled` itself, rustc would ignore this attribute.
            #[inline(never)]
            fn enable<T>(self, mark: Watermark<'_>, work: impl FnOnce() -> T) -> T {
                #[target_feature(enable = $feature)]
                unsafe fn enabled<T>(mark: Watermark<'_>, work: impl FnOnce() -> T) -> T {
                    // Unless some variable needs it, LLVM does not align the frame. The vectors that it
                    // spills then straddle cache lines or pages, which can cost 70% more time.
                    if const { align_of::<$widest>() > 16 } {
                        core::hint::black_box(&mut core::mem::MaybeUninit::<$widest>::uninit());
                    }
                    mark.note();
                    work()
                }
                // SAFETY: `self` proves the feature.
                unsafe { enabled(mark, work) }
            }
        }
    };
}

#[cfg(avx512)]
use token;

token!(Ssse3, has_ssse3("ssse3"), enables: "ssse3", widest: __m128i, const VEX: bool = cfg!(target_feature = "avx"););
token!(Avx2, has_avx2("avx2"), enables: "avx2", widest: __m256i, const VEX: bool = true;);

#[inline(always)]
pub(super) fn prefetch(address: *const u8) {
    // SAFETY: this module is built only for targets with SSE2, and the instruction reads nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
}

/// Proof of SSSE3 or more. Vectors carry it, so that one type of vector serves every backend.
pub(crate) trait Token: Copy {
    /// Whether code under this token uses the three-operand encoding.
    const VEX: bool;
    /// Whether it proves AVX-512, with VBMI and GFNI.
    const FUSES: bool = false;

    /// See [`Outline`].
    fn enable<T>(self, mark: Watermark<'_>, work: impl FnOnce() -> T) -> T;

    #[inline(always)]
    fn xmm(self) -> Xmm<Self> {
        Xmm::with_token(self, &[0; 16])
    }
}

impl<T: Token> From<T> for Xmm<T> {
    #[inline(always)]
    fn from(token: T) -> Self {
        token.xmm()
    }
}

impl From<Avx2> for Ymm<Avx2> {
    #[inline(always)]
    fn from(token: Avx2) -> Self {
        Self::zero(token)
    }
}

impl<T: Token> Outline for Xmm<T> {
    #[inline(always)]
    fn outline<R>(self, mark: Watermark<'_>, work: impl FnOnce(Self) -> R) -> R {
        let token = self.1;
        token.enable(
            mark,
            #[inline(always)]
            move || work(token.xmm()),
        )
    }
}

impl<T: Token> Outline for Ymm<T> {
    #[inline(always)]
    fn outline<R>(self, mark: Watermark<'_>, work: impl FnOnce(Self) -> R) -> R {
        let token = self.1;
        token.enable(
            mark,
            #[inline(always)]
            move || work(Self::zero(token)),
        )
    }
}

/// Sixteen bytes, with the token that allows them.
#[derive(Clone, Copy)]
pub(crate) struct Xmm<T>(__m128i, T);

impl<T> Xmm<T> {
    #[inline(always)]
    fn with_token(token: T, bytes: &Block) -> Self {
        // SAFETY: both types are 16 bytes that may have any value.
        Self(unsafe { transmute::<Block, __m128i>(*bytes) }, token)
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> Block {
        // SAFETY: both types are 16 bytes that may have any value.
        unsafe { transmute::<__m128i, Block>(self.0) }
    }
}

/// The vector that needs no token: this module is built only for targets with SSE2.
pub(crate) type Baseline = Xmm<()>;

impl Baseline {
    intrinsics! {
        pub(crate) fn new(bytes: &Block) -> Self = Self(transmute::<Block, __m128i>(*bytes), ());
        pub(crate) fn top_bits(self) -> Self = Self(_mm_and_si128(self.0, _mm_set1_epi8(-128)), ());
        pub(crate) fn rotate_bytes_right(self) -> Self = {
            let down = _mm_and_si128(_mm_srli_epi16::<1>(self.0), _mm_set1_epi8(0x7f));
            Self(down, ()) ^ Self(_mm_slli_epi16::<7>(self.0), ()).top_bits()
        };
    }
}

/// Gives `make` a copy of `key` in a register that is known, and zeroes that register afterwards.
#[cfg(all(wipes, not(unoptimized)))]
#[inline(always)]
pub(crate) fn through_register<T>(key: &Block, make: impl FnOnce(Block) -> T) -> T {
    struct Clear;

    impl Drop for Clear {
        #[inline(always)]
        fn drop(&mut self) {
            let zero = Baseline::new(&[0; 16]).0;
            // SAFETY: there is no instruction; the compiler only has to put zero in the register.
            unsafe { asm!("", in("xmm0") zero, options(nostack, preserves_flags)) };
        }
    }

    let (mut key, _afterwards) = (Baseline::new(key), Clear);
    // SAFETY: likewise.
    unsafe { asm!("", inout("xmm0") key.0, options(nostack, preserves_flags)) };
    make(key.bytes())
}

impl<T> BitXor for Xmm<T> {
    type Output = Self;

    intrinsics! {
        fn bitxor(self, other: Self) -> Self = Self(_mm_xor_si128(self.0, other.0), self.1);
    }
}

impl<T: Token> Vector for Xmm<T> {
    #[inline(always)]
    fn broadcast(self, bytes: &Block) -> Self {
        Self::with_token(self.1, bytes)
    }

    intrinsics! {
        fn load_half(self, words: &[u32; 2]) -> Self = Self(_mm_loadl_epi64(words.as_ptr().cast()), self.1);
        fn and(self, other: Self) -> Self = Self(_mm_and_si128(self.0, other.0), self.1);
        fn add(self, other: Self) -> Self = Self(_mm_add_epi8(self.0, other.0), self.1);
        fn high_nibbles(self) -> Self = Self(_mm_srli_epi16::<4>(self.0), self.1).mask(0x0f);
        fn shuffle(self, indexes: Self) -> Self = Self(_mm_shuffle_epi8(self.0, indexes.0), self.1);
    }

    #[inline(always)]
    fn xor_in_order(self, other: Self) -> Self {
        if T::FUSES {
            // The assembly could use only half of the registers.
            return self ^ other;
        }
        exactly!(xmm "pxor", self, other, self ^ other)
    }

    #[cfg(feature = "camellia")]
    #[inline(always)]
    fn offer_aes(self, work: impl super::aes::AesWork<Self>) {
        aes::offer_on_xmm(work);
    }

    fused!(
        _mm_ternarylogic_epi64,
        _mm_gf2p8affine_epi64_epi8,
        _mm_set1_epi64x,
        _mm512_castsi128_si512,
        _mm512_castsi512_si128
    );
}

macro_rules! conversions {
    () => {
        intrinsics! {
            fn to_block(self) -> Block = transmute::<__m128i, Block>(self.0);
            fn to_halves(self) -> [[u32; 2]; 2] = transmute::<__m128i, [[u32; 2]; 2]>(self.0);
            fn load_halves(self, halves: &[[u32; 2]; 2]) -> Self =
                Self(_mm_loadu_si128(halves.as_ptr().cast()), self.1);
        }
    };
}

impl Register for Xmm<Ssse3> {
    conversions!();
    pair_of_two_vectors!();
}

/// The items of [`Register`] for a token that proves AVX2.
macro_rules! pair_in_a_ymm {
    ($token:ty) => {
        type Pair = Ymm<$token>;

        conversions!();

        intrinsics! {
            fn join(self, second: Self) -> Self::Pair = Ymm(_mm256_set_m128i(second.0, self.0), self.1);
        }

        #[inline(always)]
        fn split(pair: Self::Pair) -> [Self; 2] {
            pair.halves()
        }
    };
}
#[cfg(avx512)]
use {conversions, pair_in_a_ymm};

impl Register for Xmm<Avx2> {
    pair_in_a_ymm!(Avx2);
    quad_of_two_pairs!();
}

/// Two blocks in one register, with a token that proves at least AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Ymm<T>(__m256i, T);

impl<T: Token> Ymm<T> {
    intrinsics! {
        /// `token` must prove AVX2, which is why this is private.
        fn zero(token: T) -> Self = Self(transmute::<[u8; 32], __m256i>([0; 32]), token);
        fn halves(self) -> [Xmm<T>; 2] = [
            Xmm(_mm256_castsi256_si128(self.0), self.1),
            Xmm(_mm256_extracti128_si256::<1>(self.0), self.1),
        ];
    }
}

impl<T> BitXor for Ymm<T> {
    type Output = Self;

    intrinsics! {
        fn bitxor(self, other: Self) -> Self = Self(_mm256_xor_si256(self.0, other.0), self.1);
    }
}

impl<T: Token> Vector for Ymm<T> {
    intrinsics! {
        fn broadcast(self, bytes: &Block) -> Self =
            Self(_mm256_broadcastsi128_si256(Xmm::with_token(self.1, bytes).0), self.1);
        fn load_half(self, words: &[u32; 2]) -> Self =
            Self(_mm256_broadcastq_epi64(self.1.xmm().load_half(words).0), self.1);
        fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0), self.1);
        fn add(self, other: Self) -> Self = Self(_mm256_add_epi8(self.0, other.0), self.1);
        fn high_nibbles(self) -> Self = Self(_mm256_srli_epi16::<4>(self.0), self.1).mask(0x0f);
        fn shuffle(self, indexes: Self) -> Self = Self(_mm256_shuffle_epi8(self.0, indexes.0), self.1);
        fn gather_doubled(self, sources: &Doubled) -> Self =
            self.shuffle(Self(transmute::<Doubled, __m256i>(*sources), self.1));
    }

    #[inline(always)]
    fn xor_in_order(self, other: Self) -> Self {
        if T::FUSES {
            return self ^ other;
        }
        exactly!(ymm "pxor", self, other, self ^ other)
    }

    #[cfg(feature = "camellia")]
    #[inline(always)]
    fn offer_aes(self, work: impl super::aes::AesWork<Self>) {
        aes::offer_on_ymm(work);
    }

    fused!(
        _mm256_ternarylogic_epi64,
        _mm256_gf2p8affine_epi64_epi8,
        _mm256_set1_epi64x,
        _mm512_castsi256_si512,
        _mm512_castsi512_si256
    );
}
