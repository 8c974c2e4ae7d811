//! A variant with the first words of its tweakey as a tweak.

use super::plain::{Variant, run, run_one};
use super::{Skinny64_128, Skinny64_192, Skinny128_256, Skinny128_384, Skinny128_384Plus};
use crate::backend::Backend;
use cipher::array::{Array, ArraySize, typenum::Unsigned};
use cipher::consts::{U8, U16, U32};
use cipher::tweak::{
    Tweak, TweakBlockCipherDecBackend, TweakBlockCipherDecClosure, TweakBlockCipherDecrypt,
    TweakBlockCipherEncBackend, TweakBlockCipherEncClosure, TweakBlockCipherEncrypt, TweakSizeUser,
};
use cipher::{
    AlgorithmName, Block, BlockSizeUser, InOut, InOutBuf, Key, KeyInit, KeySizeUser,
    inout::NotEqualError,
};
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

/// The `cipher` crate's view of a tweakable cipher.
struct Engine<'a, C, T>(&'a C, PhantomData<T>);

impl<C: Variant, T> BlockSizeUser for Engine<'_, C, T> {
    type BlockSize = C::BlockSize;
}

impl<C, T: ArraySize> TweakSizeUser for Engine<'_, C, T> {
    type TweakSize = T;
}

impl<C: Variant, T: ArraySize> TweakBlockCipherEncBackend for Engine<'_, C, T> {
    #[inline]
    fn encrypt_block_inout(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>) {
        run_one::<C, false>(self.0, tweak, block);
    }
}

impl<C: Variant, T: ArraySize> TweakBlockCipherDecBackend for Engine<'_, C, T> {
    #[inline]
    fn decrypt_block_inout(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>) {
        run_one::<C, true>(self.0, tweak, block);
    }
}

macro_rules! direction {
    ($name:ident: $verb:literal, $trait:ident, $closure:ident, $decrypt:literal,
     $with_backend:ident, $inout:ident, $in_place:ident, $b2b:ident) => {
        impl<C: TweakSplit<T>, T: ArraySize> $trait for $name<C, T> {
            #[inline]
            fn $with_backend(&self, f: impl $closure<BlockSize = C::BlockSize, TweakSize = T>) {
                f.call(&Engine(&self.0, PhantomData));
            }
        }

        impl<C: TweakSplit<T>, T: ArraySize> $name<C, T> {
            #[doc = concat!($verb, " each block under its own tweak, many at a time.")]
            ///
            /// # Errors
            ///
            /// If the lengths differ. Nothing is written then.
            #[inline]
            pub fn $in_place(
                &self,
                tweaks: &[Tweak<Self>],
                blocks: &mut [Block<Self>],
            ) -> Result<(), NotEqualError> {
                self.$inout(tweaks, blocks.into())
            }

            #[doc = concat!("[`Self::", stringify!($in_place), "`] from one buffer to another.")]
            ///
            /// # Errors
            ///
            /// If the lengths differ. Nothing is written then.
            #[inline]
            pub fn $b2b(
                &self,
                tweaks: &[Tweak<Self>],
                input: &[Block<Self>],
                output: &mut [Block<Self>],
            ) -> Result<(), NotEqualError> {
                self.$inout(tweaks, InOutBuf::new(input, output)?)
            }

            #[doc = concat!("[`Self::", stringify!($in_place), "`] for either kind of buffer.")]
            ///
            /// # Errors
            ///
            /// If the lengths differ. Nothing is written then.
            #[inline]
            pub fn $inout(
                &self,
                tweaks: &[Tweak<Self>],
                blocks: InOutBuf<'_, '_, Block<Self>>,
            ) -> Result<(), NotEqualError> {
                if tweaks.len() != blocks.len() {
                    return Err(NotEqualError);
                }
                run::<C, $decrypt>(&self.0, Array::slice_as_flattened(tweaks), blocks);
                Ok(())
            }
        }
    };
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

        impl<C: TweakSplit<T>, T: ArraySize> KeySizeUser for $name<C, T> {
            type KeySize = C::RemainingSize;
        }

        impl<C: TweakSplit<T>, T: ArraySize> KeyInit for $name<C, T> {
            #[inline]
            fn new(key: &Key<Self>) -> Self {
                Self::with_backend(key, Backend::detect())
            }
        }

        impl<C: TweakSplit<T>, T: ArraySize> BlockSizeUser for $name<C, T> {
            type BlockSize = C::BlockSize;
        }

        impl<C: TweakSplit<T>, T: ArraySize> TweakSizeUser for $name<C, T> {
            type TweakSize = T;
        }

        direction!($name: "Encrypts", TweakBlockCipherEncrypt, TweakBlockCipherEncClosure, false,
            encrypt_with_backend, encrypt_blocks_inout, encrypt_blocks, encrypt_blocks_b2b);
        direction!($name: "Decrypts", TweakBlockCipherDecrypt, TweakBlockCipherDecClosure, true,
            decrypt_with_backend, decrypt_blocks_inout, decrypt_blocks, decrypt_blocks_b2b);

        impl<C: TweakSplit<T>, T: ArraySize> Clone for $name<C, T> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        impl<C: TweakSplit<T>, T: ArraySize> AlgorithmName for $name<C, T> {
            fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($name), "<"))?;
                C::write_alg_name(f)?;
                write!(f, ", {}>", T::USIZE)
            }
        }

        impl<C: TweakSplit<T>, T: ArraySize> fmt::Debug for $name<C, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "zeroize")]
        impl<C: TweakSplit<T>, T: ArraySize> zeroize::ZeroizeOnDrop for $name<C, T> {}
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
    /// let addresses = [0u128, 16].map(|address| address.to_le_bytes().into());
    /// let mut memory = [[7; 16].into(); 2];
    ///
    /// cipher.encrypt_blocks(&addresses, &mut memory)?;
    /// assert_ne!(memory[0], memory[1]);
    /// cipher.decrypt_block(&addresses[1], &mut memory[1]);
    /// assert_eq!(memory[1], [7; 16]);
    /// # Ok::<(), skinny_romulus::cipher::inout::NotEqualError>(())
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
