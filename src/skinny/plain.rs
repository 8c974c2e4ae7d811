//! The seven variants, with the whole tweakey as the key.

use super::calls::{KeyedCipher, many_blocks, one_block};
use super::traits::{Engine, common_traits};
use crate::backend::skinny::{BlockCipher, StoredKeys};
use crate::backend::{Backend, Guard};
use cipher::array::ArraySize;
use cipher::consts::{U0, U8, U16, U24, U32, U48, U64};
use cipher::{
    AlgorithmName, Block, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherDecrypt,
    BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, InOut, InOutBuf, Key,
    ParBlocks, ParBlocksSizeUser, inout::NotEqualError,
};
use core::{fmt, marker::PhantomData};

/// What the variants share.
pub(crate) trait Variant: KeyedCipher + AlgorithmName + Clone {
    /// 512 bytes: modes such as CTR run what is left of a message one block at a time, so a wider
    /// batch would slow short messages.
    type ParBlocks: ArraySize;

    /// The cipher whose tweakey is `tweak_words` of zeros and then `key`.
    fn expand(guard: Guard<'_>, tweak_words: usize, key: &[u8]) -> Self;

    /// Makes every round add the "tweak present" bit.
    fn flag_tweak(&mut self, guard: Guard<'_>);
}

impl<C: Variant> ParBlocksSizeUser for Engine<'_, C, U0> {
    type ParBlocksSize = C::ParBlocks;
}

macro_rules! engine {
    ($trait:ident, $decrypt:literal, $block:ident, $par_blocks:ident, $tail_blocks:ident) => {
        impl<C: Variant> $trait for Engine<'_, C, U0> {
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

/// One direction of a variant. Slices skip the engine, so that they reach the widest kernel.
macro_rules! direction {
    ($name:ident: $trait:ident, $closure:ident, $decrypt:literal,
     $with_backend:ident, $inout:ident, $in_place:ident, $b2b:ident) => {
        impl $trait for $name {
            #[inline]
            fn $with_backend(&self, f: impl $closure<BlockSize = Self::BlockSize>) {
                f.call(&Engine::<_, U0>(self, PhantomData));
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

macro_rules! variant {
    ($(#[$doc:meta])* $name:ident, $label:literal, cell_bits: $bits:literal, block: $block:ty,
     par_blocks: $par_blocks:ty, key: $key:ty, rounds: $rounds:literal) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(StoredKeys<$bits, $rounds>);

        impl $name {
            /// Like `new`, on the given backend.
            #[inline]
            #[must_use]
            pub fn with_backend(key: &Key<Self>, backend: Backend) -> Self {
                backend.guard(|guard| Self::expand(guard, 0, key))
            }
        }

        impl Variant for $name {
            type ParBlocks = $par_blocks;

            #[cfg_attr(on_demand, inline)]
            fn expand(guard: Guard<'_>, tweak_words: usize, key: &[u8]) -> Self {
                StoredKeys::wrapped(guard, tweak_words, key, Self)
            }

            #[cfg_attr(on_demand, inline)]
            fn flag_tweak(&mut self, guard: Guard<'_>) {
                self.0.flag_tweak(guard);
            }
        }

        impl KeyedCipher for $name {
            #[inline(always)]
            fn backend(&self) -> Backend {
                self.0.backend()
            }

            #[inline(always)]
            fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, tweaks: &[u8], blocks: &mut [u8]) {
                self.0.crypt::<DECRYPT>(guard, tweaks, blocks);
            }
        }

        common_traits!([] $name, $name, key: $key, block: $block);
        direction!($name: BlockCipherEncrypt, BlockCipherEncClosure, false,
            encrypt_with_backend, encrypt_blocks_inout, encrypt_blocks, encrypt_blocks_b2b);
        direction!($name: BlockCipherDecrypt, BlockCipherDecClosure, true,
            decrypt_with_backend, decrypt_blocks_inout, decrypt_blocks, decrypt_blocks_b2b);

        impl AlgorithmName for $name {
            fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str($label)
            }
        }
    };
}

variant!(
    /// SKINNY-64-64. **A 64-bit key is too short for real use.**
    Skinny64_64, "SKINNY-64-64", cell_bits: 4, block: U8, par_blocks: U64, key: U8, rounds: 32
);
variant!(
    /// SKINNY-64-128: an 8-byte block and a 16-byte tweakey.
    Skinny64_128, "SKINNY-64-128", cell_bits: 4, block: U8, par_blocks: U64, key: U16, rounds: 36
);
variant!(
    /// SKINNY-64-192: an 8-byte block and a 24-byte tweakey.
    Skinny64_192, "SKINNY-64-192", cell_bits: 4, block: U8, par_blocks: U64, key: U24, rounds: 40
);
variant!(
    /// SKINNY-128-128: a 16-byte block and a 16-byte tweakey.
    Skinny128_128, "SKINNY-128-128", cell_bits: 8, block: U16, par_blocks: U32, key: U16, rounds: 40
);
variant!(
    /// SKINNY-128-256: a 16-byte block and a 32-byte tweakey.
    Skinny128_256, "SKINNY-128-256", cell_bits: 8, block: U16, par_blocks: U32, key: U32, rounds: 48
);
variant!(
    /// SKINNY-128-384: a 16-byte block and a 48-byte tweakey.
    Skinny128_384, "SKINNY-128-384", cell_bits: 8, block: U16, par_blocks: U32, key: U48, rounds: 56
);
variant!(
    /// Skinny-128-384+, the cipher of Romulus: [`Skinny128_384`] with 40 rounds for 56.
    Skinny128_384Plus, "Skinny-128-384+", cell_bits: 8, block: U16, par_blocks: U32, key: U48, rounds: 40
);
