//! AES-NI and VAES. They are written as assembly, which needs no function that is compiled for them.

use super::{Token, Xmm, Ymm, arch::*};
use crate::backend::arch::aes::{Aes, AesWork};
use core::arch::asm;

cpufeatures::new!(has_aes, "aes");
cpufeatures::new!(has_vaes, "vaes");

#[inline(always)]
pub(crate) fn detect() {
    has_aes::init();
    has_vaes::init();
}

/// Proof of the instructions on 128 bits.
#[derive(Clone, Copy)]
struct AesNi;

/// Proof of those on 256.
#[derive(Clone, Copy)]
struct Vaes;

/// The last round of AES under `key`. Beyond the vector's token, it is sound only with one of those proofs, which
/// every caller in this file holds, and Miri never gets.
macro_rules! last_rounds {
    ($vector:ident, $register:ident) => {
        impl<T: Token> $vector<T> {
            #[inline(always)]
            fn last_round<const INVERSE: bool>(self, key: Self) -> Self {
                match INVERSE {
                    false => exactly!($register "aesenclast", self, key, self),
                    true => exactly!($register "aesdeclast", self, key, self),
                }
            }
        }
    };
}

last_rounds!(Xmm, xmm);
last_rounds!(Ymm, ymm);

impl<T: Token> Aes<Xmm<T>> for AesNi {
    #[inline(always)]
    fn substitute<const INVERSE: bool>(self, a: Xmm<T>, b: Xmm<T>) -> Xmm<T> {
        (a ^ b).last_round::<INVERSE>(a.1.xmm())
    }
}

impl<T: Token> Aes<Ymm<T>> for AesNi {
    #[inline(always)]
    fn substitute<const INVERSE: bool>(self, a: Ymm<T>, b: Ymm<T>) -> Ymm<T> {
        let ([low, high], zero) = ((a ^ b).halves(), a.1.xmm());
        let low = low.last_round::<INVERSE>(zero);
        let high = high.last_round::<INVERSE>(zero);
        // SAFETY: a `Ymm` proves AVX2.
        Ymm(unsafe { _mm256_set_m128i(high.0, low.0) }, a.1)
    }
}

impl<T: Token> Aes<Ymm<T>> for Vaes {
    #[inline(always)]
    fn substitute<const INVERSE: bool>(self, a: Ymm<T>, b: Ymm<T>) -> Ymm<T> {
        (a ^ b).last_round::<INVERSE>(Ymm::zero(a.1))
    }
}

#[inline(always)]
pub(super) fn offer_on_xmm<T: Token>(work: impl AesWork<Xmm<T>>) {
    match !cfg!(miri) && has_aes::get() {
        true => work.with_aes(AesNi),
        false => work.without_aes(),
    }
}

#[inline(always)]
pub(super) fn offer_on_ymm<T: Token>(work: impl AesWork<Ymm<T>>) {
    match (has_vaes::get(), !cfg!(miri) && has_aes::get()) {
        (true, true) => work.with_aes(Vaes),
        (false, true) => work.with_aes(AesNi),
        (_, false) => work.without_aes(),
    }
}
