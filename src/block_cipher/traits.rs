//! The traits that every block cipher has, and the traits and methods of a tweakable one.
//!
//! The macros take a type's generic parameters in brackets, and then the type. Its first field is
//! a [`KeyedCipher`].

use super::calls::{KeyedCipher, one_block};
use cipher::array::ArraySize;
use cipher::tweak::{Tweak, TweakBlockCipherDecBackend, TweakBlockCipherEncBackend, TweakSizeUser};
use cipher::{Block, BlockSizeUser, InOut};
use core::marker::PhantomData;

/// What the `cipher` crate calls a backend, for tweaks of `T` bytes.
pub(crate) struct Engine<'a, C, T>(pub(crate) &'a C, pub(crate) PhantomData<T>);

impl<C: KeyedCipher, T> BlockSizeUser for Engine<'_, C, T> {
    type BlockSize = C::BlockSize;
}

impl<C, T: ArraySize> TweakSizeUser for Engine<'_, C, T> {
    type TweakSize = T;
}

impl<C: KeyedCipher, T: ArraySize> TweakBlockCipherEncBackend for Engine<'_, C, T> {
    #[inline]
    fn encrypt_block_inout(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>) {
        one_block::<C, false>(self.0, tweak, block);
    }
}

impl<C: KeyedCipher, T: ArraySize> TweakBlockCipherDecBackend for Engine<'_, C, T> {
    #[inline]
    fn decrypt_block_inout(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>) {
        one_block::<C, true>(self.0, tweak, block);
    }
}

/// What every block cipher has, given its `with_backend`.
macro_rules! common_traits {
    ([$($generics:tt)*] $name:ident $(<$($argument:tt),+>)?, key: $key:ty, block: $block:ty) => {
        impl<$($generics)*> cipher::KeySizeUser for $name$(<$($argument),+>)? {
            type KeySize = $key;
        }

        impl<$($generics)*> cipher::KeyInit for $name$(<$($argument),+>)? {
            #[inline]
            fn new(key: &cipher::Key<Self>) -> Self {
                Self::with_backend(key, $crate::Backend::detect())
            }
        }

        impl<$($generics)*> cipher::BlockSizeUser for $name$(<$($argument),+>)? {
            type BlockSize = $block;
        }

        holds_secret!([$($generics)*] $name$(<$($argument),+>)?);
    };
}
pub(crate) use common_traits;

/// What a tweakable cipher has besides, in both directions.
macro_rules! tweak_traits {
    ([$($generics:tt)*] $cipher:ty, tweak: $tweak:ty) => {
        const _: () = {
            use cipher::tweak::*;
            use cipher::{Array, Block, InOutBuf, inout::NotEqualError};
            use $crate::block_cipher::{calls, traits::Engine};

            impl<$($generics)*> TweakSizeUser for $cipher {
                type TweakSize = $tweak;
            }

            tweak_traits!([$($generics)*] $cipher, "Encrypts", decrypt: false,
                TweakBlockCipherEncrypt, TweakBlockCipherEncClosure, encrypt_with_backend,
                [encrypt_blocks, encrypt_blocks_b2b, encrypt_blocks_inout],
                [encrypt_consecutive, encrypt_consecutive_b2b, encrypt_consecutive_inout]);
            tweak_traits!([$($generics)*] $cipher, "Decrypts", decrypt: true,
                TweakBlockCipherDecrypt, TweakBlockCipherDecClosure, decrypt_with_backend,
                [decrypt_blocks, decrypt_blocks_b2b, decrypt_blocks_inout],
                [decrypt_consecutive, decrypt_consecutive_b2b, decrypt_consecutive_inout]);
        };
    };
    ([$($generics:tt)*] $cipher:ty, $verb:literal, decrypt: $decrypt:literal,
     $trait:ident, $closure:ident, $with_backend:ident,
     [$blocks:ident, $blocks_b2b:ident, $blocks_inout:ident],
     [$consecutive:ident, $consecutive_b2b:ident, $consecutive_inout:ident]) => {
        impl<$($generics)*> $trait for $cipher {
            #[inline]
            fn $with_backend(
                &self,
                f: impl $closure<BlockSize = Self::BlockSize, TweakSize = Self::TweakSize>,
            ) {
                f.call(&Engine(&self.0, core::marker::PhantomData));
            }
        }

        impl<$($generics)*> $cipher {
            #[doc = concat!($verb, " each block under its own tweak.")]
            ///
            /// # Errors
            ///
            /// If the lengths differ. Nothing is written then.
            #[inline]
            pub fn $blocks(
                &self,
                tweaks: &[Tweak<Self>],
                blocks: &mut [Block<Self>],
            ) -> Result<(), NotEqualError> {
                self.$blocks_inout(tweaks, blocks.into())
            }

            #[doc = concat!("[`Self::", stringify!($blocks), "`] from one buffer to another.")]
            ///
            /// # Errors
            ///
            /// If the lengths differ. Nothing is written then.
            #[inline]
            pub fn $blocks_b2b(
                &self,
                tweaks: &[Tweak<Self>],
                input: &[Block<Self>],
                output: &mut [Block<Self>],
            ) -> Result<(), NotEqualError> {
                self.$blocks_inout(tweaks, InOutBuf::new(input, output)?)
            }

            #[doc = concat!("[`Self::", stringify!($blocks), "`] for either kind of buffer.")]
            ///
            /// # Errors
            ///
            /// If the lengths differ. Nothing is written then.
            #[inline]
            pub fn $blocks_inout(
                &self,
                tweaks: &[Tweak<Self>],
                blocks: InOutBuf<'_, '_, Block<Self>>,
            ) -> Result<(), NotEqualError> {
                if tweaks.len() != blocks.len() {
                    return Err(NotEqualError);
                }
                calls::many_blocks::<_, $decrypt>(&self.0, Array::slice_as_flattened(tweaks), blocks);
                Ok(())
            }

            #[doc = concat!($verb, " block `i` under the tweak `first_tweak + i`.")]
            ///
            /// The whole tweak counts, as a little-endian integer, and after all ones comes zero.
            /// The time taken does not depend on the tweak.
            #[inline]
            pub fn $consecutive(&self, first_tweak: &Tweak<Self>, blocks: &mut [Block<Self>]) {
                self.$consecutive_inout(first_tweak, blocks.into());
            }

            #[doc = concat!("[`Self::", stringify!($consecutive), "`] from one buffer to another.")]
            ///
            /// # Errors
            ///
            /// If the lengths differ. Nothing is written then.
            #[inline]
            pub fn $consecutive_b2b(
                &self,
                first_tweak: &Tweak<Self>,
                input: &[Block<Self>],
                output: &mut [Block<Self>],
            ) -> Result<(), NotEqualError> {
                InOutBuf::new(input, output).map(|blocks| self.$consecutive_inout(first_tweak, blocks))
            }

            #[doc = concat!("[`Self::", stringify!($consecutive), "`] for either kind of buffer.")]
            #[inline]
            pub fn $consecutive_inout(
                &self,
                first_tweak: &Tweak<Self>,
                blocks: InOutBuf<'_, '_, Block<Self>>,
            ) {
                calls::consecutive_blocks::<_, _, $decrypt>(&self.0, first_tweak, blocks);
            }
        }
    };
}
pub(crate) use tweak_traits;
