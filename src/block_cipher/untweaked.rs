//! The `cipher` crate's traits for a cipher that takes no tweak.

use super::calls::{KeyedCipher, many_blocks, one_block};
use super::traits::Engine;
use cipher::{
    Block, BlockCipherDecBackend, BlockCipherEncBackend, InOut, InOutBuf, ParBlocks,
    ParBlocksSizeUser, array::ArraySize, consts::U0,
};

pub(crate) trait Untweaked: KeyedCipher {
    /// The blocks in [`ParBytes`].
    type ParBlocks: ArraySize;
}

/// What a mode hands over at a time. CTR runs the rest of a message one block at a time, so more
/// than this would cost a message of a few kilobytes more than it gains.
#[cfg(isa = "x86")]
pub(crate) type ParBytes = cipher::consts::U1024;
#[cfg(not(isa = "x86"))]
pub(crate) type ParBytes = cipher::consts::U512;

impl<C: Untweaked> ParBlocksSizeUser for Engine<'_, C, U0> {
    type ParBlocksSize = C::ParBlocks;
}

macro_rules! engine {
    ($trait:ident, $decrypt:literal, $block:ident, $par_blocks:ident, $tail_blocks:ident) => {
        impl<C: Untweaked> $trait for Engine<'_, C, U0> {
            #[inline]
            fn $block(&self, block: InOut<'_, '_, Block<Self>>) {
                one_block::<C, $decrypt>(self.0, &[], block);
            }

            #[inline]
            fn $par_blocks(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
                self.$tail_blocks(blocks.into_buf());
            }

            #[inline]
            fn $tail_blocks(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                many_blocks::<C, $decrypt>(self.0, &[], blocks);
            }
        }
    };
}

engine!(
    BlockCipherEncBackend,
    false,
    encrypt_block,
    encrypt_par_blocks,
    encrypt_tail_blocks
);
engine!(
    BlockCipherDecBackend,
    true,
    decrypt_block,
    decrypt_par_blocks,
    decrypt_tail_blocks
);

/// All the traits of a public type that is a [`KeyedCipher`] and has `with_backend`.
macro_rules! untweaked_traits {
    ($name:ident, $label:literal, key: $key:ty, block: $block:ty) => {
        const _: () = {
            use $crate::block_cipher::{calls::many_blocks, traits::Engine, untweaked::Untweaked};
            use cipher::{Block, InOutBuf, consts, inout::NotEqualError, typenum::Quot};

            impl Untweaked for $name {
                type ParBlocks = Quot<$crate::block_cipher::untweaked::ParBytes, $block>;
            }

            impl Clone for $name {
                #[inline]
                fn clone(&self) -> Self {
                    self.backend().copy_secret(self, Self::unguarded_copy)
                }
            }

            algorithm_name!([] $name, $label);
            $crate::block_cipher::common_traits!([] $name, key: $key, block: $block);
            untweaked_traits!($name: BlockCipherEncrypt, BlockCipherEncClosure, false,
                encrypt_with_backend, encrypt_blocks_inout, encrypt_blocks, encrypt_blocks_b2b);
            untweaked_traits!($name: BlockCipherDecrypt, BlockCipherDecClosure, true,
                decrypt_with_backend, decrypt_blocks_inout, decrypt_blocks, decrypt_blocks_b2b);
        };
    };
    // One direction. Slices skip the engine, so that they reach the widest kernel.
    ($name:ident: $trait:ident, $closure:ident, $decrypt:literal,
     $with_backend:ident, $inout:ident, $in_place:ident, $b2b:ident) => {
        impl cipher::$trait for $name {
            #[inline]
            fn $with_backend(&self, f: impl cipher::$closure<BlockSize = Self::BlockSize>) {
                f.call(&Engine::<_, consts::U0>(self, core::marker::PhantomData));
            }

            #[inline]
            fn $inout(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                many_blocks::<Self, $decrypt>(self, &[], blocks);
            }

            #[inline]
            fn $in_place(&self, blocks: &mut [Block<Self>]) {
                self.$inout(blocks.into());
            }

            #[inline]
            fn $b2b(
                &self,
                input: &[Block<Self>],
                output: &mut [Block<Self>],
            ) -> Result<(), NotEqualError> {
                InOutBuf::new(input, output).map(|blocks| self.$inout(blocks))
            }
        }
    };
}
pub(crate) use untweaked_traits;
