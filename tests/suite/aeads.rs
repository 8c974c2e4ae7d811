//! The AEADs under test. One entry in each of the two lists here gives a scheme every AEAD test.

pub(crate) mod kinds;

use crate::reference::{self, romulus::*};
#[cfg(feature = "gift")]
use skinny_romulus::gift;
#[cfg(feature = "legacy")]
use skinny_romulus::legacy;
use skinny_romulus::{
    Backend, RomulusM, RomulusN, RomulusT,
    aead::{AeadInOut, KeyInit, TagPosition, array::typenum::Unsigned},
    cipher::AlgorithmName,
};
use std::fmt::Debug;

/// Of every scheme that is built on SKINNY.
pub(crate) const TAG_LEN: usize = 16;

pub(crate) trait Scheme:
    AeadInOut + KeyInit + AlgorithmName + Clone + Debug + Send + Sync
{
    /// As the tables of test vectors spell it.
    const NAME: &str;
    const REFERENCE: &dyn reference::Aead;
    const KEY_LEN: usize = Self::KeySize::USIZE;
    const TAG_LEN: usize = Self::TagSize::USIZE;

    /// Those on which the scheme runs different code.
    fn backends() -> Vec<Backend> {
        Backend::available().collect()
    }

    fn on(backend: Backend, key: &[u8]) -> Self;

    /// Returns the ciphertext and the tag.
    fn split(sealed: &[u8]) -> (&[u8], &[u8]) {
        match Self::TAG_POSITION {
            TagPosition::Postfix => sealed.split_at(sealed.len() - Self::TAG_LEN),
            TagPosition::Prefix => (&sealed[Self::TAG_LEN..], &sealed[..Self::TAG_LEN]),
        }
    }

    fn join(ciphertext: &[u8], tag: &[u8]) -> Vec<u8> {
        match Self::TAG_POSITION {
            TagPosition::Postfix => [ciphertext, tag].concat(),
            TagPosition::Prefix => [tag, ciphertext].concat(),
        }
    }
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

#[cfg(feature = "gift")]
schemes! {
    gift::GiftCofb: "gift-cofb", reference::gift_cofb::GiftCofb;
    gift::SundaeGift0: "sundae-gift-0", reference::sundae_gift::SundaeGift;
    gift::SundaeGift64: "sundae-gift-64", reference::sundae_gift::SundaeGift;
    gift::SundaeGift96: "sundae-gift-96", reference::sundae_gift::SundaeGift;
    gift::SundaeGift128: "sundae-gift-128", reference::sundae_gift::SundaeGift;
}

/// The ten members, named as their specification names them.
#[cfg(feature = "saeaes")]
pub(crate) mod saeaes {
    use super::*;
    use aes::{Aes128, Aes192, Aes256};
    use skinny_romulus::aead::consts::{U8, U15, U16};
    use skinny_romulus::saeaes::Saeaes;

    macro_rules! members {
        ($($member:ident = <$aes:ty, $ad_block:ty, $tag:ty>: $name:literal;)*) => {$(
            pub(crate) type $member = Saeaes<$aes, $ad_block, $tag>;

            impl Scheme for $member {
                const NAME: &str = $name;
                const REFERENCE: &dyn reference::Aead = &reference::saeaes::Saeaes {
                    ad_block_len: <$ad_block>::USIZE,
                    tag_len: <$tag>::USIZE,
                };

                /// The `aes` crate chooses its own code, so there is only one way to run this.
                fn backends() -> Vec<Backend> {
                    vec![Backend::detect()]
                }

                fn on(_: Backend, key: &[u8]) -> Self {
                    Self::new(key.try_into().unwrap())
                }
            }
        )*};
    }

    members! {
        Saeaes128_64_64 = <Aes128, U8, U8>: "saeaes128-64-64";
        Saeaes128_64_128 = <Aes128, U8, U16>: "saeaes128-64-128";
        Saeaes128_120_64 = <Aes128, U15, U8>: "saeaes128-120-64";
        Saeaes128_120_128 = <Aes128, U15, U16>: "saeaes128-120-128";
        Saeaes192_64_64 = <Aes192, U8, U8>: "saeaes192-64-64";
        Saeaes192_64_128 = <Aes192, U8, U16>: "saeaes192-64-128";
        Saeaes192_120_128 = <Aes192, U15, U16>: "saeaes192-120-128";
        Saeaes256_64_64 = <Aes256, U8, U8>: "saeaes256-64-64";
        Saeaes256_64_128 = <Aes256, U8, U16>: "saeaes256-64-128";
        Saeaes256_120_128 = <Aes256, U15, U16>: "saeaes256-120-128";
    }
}

/// Makes one test per scheme from each named `fn<A: Scheme>()`. A leading `[GROUP, ...]:` chooses
/// among these groups; without it, all but `siblings` are tested.
///
/// - `skinny`: Romulus and the legacy schemes, which hold a bare key and count their blocks.
/// - `others`: GIFT-COFB, SUNDAE-GIFT-96, and two SAEAES members that differ in every parameter.
/// - `nonceless`: SUNDAE-GIFT-0.
/// - `siblings`: the members that differ from those only in a size. Every test is compiled once
///   for each scheme, and on every target, so these get little more than their vectors.
macro_rules! test_each_aead {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {
        $crate::aeads::test_each_aead!([skinny, others, nonceless]: $($(#[$attribute])* $test),*);
    };
    (@groups [$($group:ident),*], $test:tt) => {
        $($crate::aeads::test_each_aead!(@group $group, $test);)*
    };
    (@group skinny, $test:tt) => {
        $crate::aeads::test_each_aead! {
            @each $test, all(), skinny_romulus,
            romulus_n: RomulusN,
            romulus_m: RomulusM,
            romulus_t: RomulusT,
        }
        $crate::aeads::test_each_aead! {
            @each $test, feature = "legacy", skinny_romulus::legacy,
            romulus_n1: RomulusN1,
            romulus_m1: RomulusM1,
            romulus_n3: RomulusN3,
            skinny_aead_m1: SkinnyAeadM1,
            skinny_aead_m1_plus: SkinnyAeadM1Plus,
        }
    };
    (@group others, $test:tt) => {
        $crate::aeads::test_each_aead! {
            @each $test, feature = "gift", skinny_romulus::gift,
            gift_cofb: GiftCofb,
            sundae_gift_96: SundaeGift96,
        }
        $crate::aeads::test_each_aead! {
            @each $test, feature = "saeaes", $crate::aeads::saeaes,
            saeaes128_120_64: Saeaes128_120_64,
            saeaes256_64_128: Saeaes256_64_128,
        }
    };
    (@group nonceless, $test:tt) => {
        $crate::aeads::test_each_aead! {
            @each $test, feature = "gift", skinny_romulus::gift,
            sundae_gift_0: SundaeGift0,
        }
    };
    (@group siblings, $test:tt) => {
        $crate::aeads::test_each_aead! {
            @each $test, feature = "gift", skinny_romulus::gift,
            sundae_gift_64: SundaeGift64,
            sundae_gift_128: SundaeGift128,
        }
        $crate::aeads::test_each_aead! {
            @each $test, feature = "saeaes", $crate::aeads::saeaes,
            saeaes128_64_64: Saeaes128_64_64,
            saeaes128_64_128: Saeaes128_64_128,
            saeaes128_120_128: Saeaes128_120_128,
            saeaes192_64_64: Saeaes192_64_64,
            saeaes192_64_128: Saeaes192_64_128,
            saeaes192_120_128: Saeaes192_120_128,
            saeaes256_64_64: Saeaes256_64_64,
            saeaes256_120_128: Saeaes256_120_128,
        }
    };
    (@each $test:tt, $condition:meta, $module:path, $($name:ident: $cipher:ident,)*) => {$(
        #[cfg($condition)]
        $crate::aeads::test_each_aead!(@one $test, $module, $name, $cipher);
    )*};
    (@one ($test:ident $($attribute:tt)*), $module:path, $name:ident, $cipher:ident) => {
        #[test]
        $($attribute)*
        fn $name() {
            use $module as module;
            super::$test::<module::$cipher>();
        }
    };
    ($groups:tt: $($(#[$attribute:meta])* $test:ident),* $(,)?) => {$(
        mod $test {
            $crate::aeads::test_each_aead!(@groups $groups, ($test $(#[$attribute])*));
        }
    )*};
}
pub(crate) use test_each_aead;
