//! The AEADs under test. One entry in each of the two lists here gives a scheme every AEAD test.

pub(crate) mod kinds;

use crate::reference::{self, romulus::*};
#[cfg(feature = "legacy")]
use skinny_romulus::legacy;
use skinny_romulus::{
    Backend, RomulusM, RomulusN, RomulusT,
    aead::{AeadInOut, KeyInit},
    cipher::AlgorithmName,
};
use std::fmt::Debug;

pub(crate) const TAG_LEN: usize = 16;

pub(crate) trait Scheme:
    AeadInOut + KeyInit + AlgorithmName + Clone + Debug + Send + Sync
{
    /// As the tables of test vectors spell it.
    const NAME: &str;
    const REFERENCE: &dyn reference::Aead;

    fn on(backend: Backend, key: &[u8]) -> Self;
}

macro_rules! schemes {
    ($($cipher:ty: $name:literal, $reference:expr;)*) => {$(
        impl Scheme for $cipher {
            const NAME: &str = $name;
            const REFERENCE: &dyn reference::Aead = &$reference;

            fn on(backend: Backend, key: &[u8]) -> Self {
                Self::with_backend(key.try_into().unwrap(), backend)
            }
        }
    )*};
}

schemes! {
    RomulusN: "romulus-n", ROMULUS_N;
    RomulusM: "romulus-m", ROMULUS_M;
    RomulusT: "romulus-t", ROMULUS_T;
}

#[cfg(feature = "legacy")]
schemes! {
    legacy::RomulusN1: "romulus-n1", ROMULUS_N1;
    legacy::RomulusM1: "romulus-m1", ROMULUS_M1;
    legacy::RomulusN3: "romulus-n3", ROMULUS_N3;
    legacy::SkinnyAeadM1: "skinny-aead-m1", reference::skinny_aead::SKINNY_AEAD_M1;
    legacy::SkinnyAeadM1Plus: "skinny-aead-m1-plus", reference::skinny_aead::SKINNY_AEAD_M1_PLUS;
}

/// Makes one test per scheme from each named `fn<A: Scheme>()`.
macro_rules! test_each_aead {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {$(
        mod $test {
            use skinny_romulus::*;

            $crate::aeads::test_each_aead! {
                @each $test, [$(#[$attribute])*],
                romulus_n: RomulusN,
                romulus_m: RomulusM,
                romulus_t: RomulusT,
            }
            #[cfg(feature = "legacy")]
            $crate::aeads::test_each_aead! {
                @each $test, [$(#[$attribute])*],
                romulus_n1: legacy::RomulusN1,
                romulus_m1: legacy::RomulusM1,
                romulus_n3: legacy::RomulusN3,
                skinny_aead_m1: legacy::SkinnyAeadM1,
                skinny_aead_m1_plus: legacy::SkinnyAeadM1Plus,
            }
        }
    )*};
    (@each $test:ident, $attributes:tt, $($name:ident: $cipher:ty,)*) => {
        $($crate::aeads::test_each_aead!(@one $test, $attributes, $name, $cipher);)*
    };
    (@one $test:ident, [$($attribute:tt)*], $name:ident, $cipher:ty) => {
        #[test]
        $($attribute)*
        fn $name() {
            super::$test::<$cipher>();
        }
    };
}
pub(crate) use test_each_aead;
