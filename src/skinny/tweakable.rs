//! A variant with the first words of its tweakey as a tweak.

use super::plain::Variant;
use super::{Skinny64_128, Skinny64_192, Skinny128_256, Skinny128_384, Skinny128_384Plus};
use crate::backend::Backend;
use crate::block_cipher::{common_traits, tweak_traits};
use cipher::array::{ArraySize, typenum::Unsigned};
use cipher::consts::{U8, U16, U32};
use cipher::{AlgorithmName, BlockSizeUser, Key};
use core::{fmt, marker::PhantomData};

/// The variants whose tweakey divides into a tweak of `TweakSize` bytes and a key: whole tweakey
/// words, at least one of each. Other splits do not compile.
///
/// ```compile_fail,E0599
/// use skinny_romulus::cipher::{KeyInit, consts::U8};
/// use skinny_romulus::skinny::{Skinny128_256, Tweakable};
///
/// Tweakable::<Skinny128_256, U8>::new_from_slice(&[0; 24]);
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait TweakSplit<TweakSize: ArraySize>: BlockSizeUser + Variant {
    /// The bytes that remain for the key.
    type RemainingSize: ArraySize;
}

macro_rules! splits {
    ($($variant:ty: $tweak:ty, $key:ty;)+) => {$(
        impl TweakSplit<$tweak> for $variant {
            type RemainingSize = $key;
        }
    )+};
}

splits! {
    Skinny64_128: U8, U8;
    Skinny64_192: U8, U16;
    Skinny64_192: U16, U8;
    Skinny128_256: U16, U16;
    Skinny128_384: U16, U32;
    Skinny128_384: U32, U16;
    Skinny128_384Plus: U16, U32;
    Skinny128_384Plus: U32, U16;
}

macro_rules! tweakable {
    ($(#[$doc:meta])* $name:ident, flagged: $flagged:literal) => {
        $(#[$doc])*
        pub struct $name<C, TweakSize>(C, PhantomData<fn() -> TweakSize>);

        impl<C: TweakSplit<T>, T: ArraySize> $name<C, T> {
            /// Like `new`, on the given backend.
            #[inline]
            #[must_use]
            pub fn with_backend(key: &Key<Self>, backend: Backend) -> Self {
                let tweak_words = T::USIZE / C::BlockSize::USIZE;
                backend.guard(|guard| {
                    if !$flagged {
                        return Self(C::expand(guard, tweak_words, key), PhantomData);
                    }
                    let mut cipher = C::expand(guard, tweak_words, key);
                    cipher.flag_tweak(guard);
                    Self(cipher, PhantomData)
                })
            }
        }

        common_traits!([C: TweakSplit<T>, T: ArraySize] $name<C, T>,
            key: C::RemainingSize, block: C::BlockSize);
        tweak_traits!([C: TweakSplit<T>, T: ArraySize] $name<C, T>, tweak: T);

        impl<C: TweakSplit<T>, T: ArraySize> Clone for $name<C, T> {
            #[inline]
            fn clone(&self) -> Self {
                let copy = |cipher: &C| Self(cipher.unguarded_copy(), PhantomData);
                self.0.backend().copy_secret(&self.0, copy)
            }
        }

        impl<C: TweakSplit<T>, T: ArraySize> AlgorithmName for $name<C, T> {
            fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($name), "<"))?;
                C::write_alg_name(f)?;
                write!(f, ", {}>", T::USIZE)
            }
        }
    };
}

tweakable!(
    /// Variant `C` with the tweakey `tweak ‖ key`. The key's share of the schedule is computed
    /// once, so a new tweak for every block is cheap.
    ///
    /// This is SKINNY as the paper's vectors, Romulus and SKINNY-AEAD have it.
    ///
    /// ```
    /// use skinny_romulus::cipher::{KeyInit, consts::U16, tweak::TweakBlockCipherDecrypt};
    /// use skinny_romulus::skinny::{Skinny128_256, Tweakable};
    ///
    /// let cipher = Tweakable::<Skinny128_256, U16>::new(&[0x42; 16].into());
    /// let mut sector = [[7; 16].into(); 32];
    ///
    /// cipher.encrypt_consecutive(&640u128.to_le_bytes().into(), &mut sector);
    /// assert_ne!(sector[0], sector[1]);
    /// cipher.decrypt_block(&641u128.to_le_bytes().into(), &mut sector[1]);
    /// assert_eq!(sector[1], [7; 16]);
    /// ```
    Tweakable,
    flagged: false
);

tweakable!(
    /// [`Tweakable`] with the paper's optional "tweak present" bit set in every round.
    ///
    /// Use it only to talk to the tweaked API of skinny-c or its Arduino port, whose tweak is one
    /// block long. Its output differs from [`Tweakable`]'s even when the tweak is zero.
    FlaggedTweakable,
    flagged: true
);
