//! The seven variants, with the whole tweakey as the key.

use crate::backend::skinny::StoredKeys;
use crate::backend::{Backend, Guard};
use crate::block_cipher::{KeyedCipher, untweaked_traits};
use cipher::consts::{U8, U16, U24, U32, U48};
use cipher::{AlgorithmName, Key};

/// What the variants share.
pub(crate) trait Variant: KeyedCipher + AlgorithmName + Clone {
    /// The cipher whose tweakey is `tweak_words` of zeros and then `key`.
    fn expand(guard: Guard<'_>, tweak_words: usize, key: &[u8]) -> Self;

    /// Makes every round add the "tweak present" bit.
    fn flag_tweak(&mut self, guard: Guard<'_>);
}

macro_rules! variant {
    ($(#[$doc:meta])* $name:ident, $label:literal, cell_bits: $bits:literal, block: $block:ty,
     key: $key:ty, rounds: $rounds:literal) => {
        $(#[$doc])*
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
            fn unguarded_copy(&self) -> Self {
                Self(self.0.clone())
            }

            #[inline(always)]
            fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, tweaks: &[u8], blocks: &mut [u8]) {
                self.0.crypt::<DECRYPT>(guard, tweaks, blocks);
            }
        }

        untweaked_traits!($name, $label, key: $key, block: $block);
    };
}

variant!(
    /// SKINNY-64-64. **A 64-bit key is too short for real use.**
    Skinny64_64, "SKINNY-64-64", cell_bits: 4, block: U8, key: U8, rounds: 32
);
variant!(
    /// SKINNY-64-128: an 8-byte block and a 16-byte tweakey.
    Skinny64_128, "SKINNY-64-128", cell_bits: 4, block: U8, key: U16, rounds: 36
);
variant!(
    /// SKINNY-64-192: an 8-byte block and a 24-byte tweakey.
    Skinny64_192, "SKINNY-64-192", cell_bits: 4, block: U8, key: U24, rounds: 40
);
variant!(
    /// SKINNY-128-128: a 16-byte block and a 16-byte tweakey.
    Skinny128_128, "SKINNY-128-128", cell_bits: 8, block: U16, key: U16, rounds: 40
);
variant!(
    /// SKINNY-128-256: a 16-byte block and a 32-byte tweakey.
    Skinny128_256, "SKINNY-128-256", cell_bits: 8, block: U16, key: U32, rounds: 48
);
variant!(
    /// SKINNY-128-384: a 16-byte block and a 48-byte tweakey.
    Skinny128_384, "SKINNY-128-384", cell_bits: 8, block: U16, key: U48, rounds: 56
);
variant!(
    /// Skinny-128-384+, the cipher of Romulus: [`Skinny128_384`] with 40 rounds for 56.
    Skinny128_384Plus, "Skinny-128-384+", cell_bits: 8, block: U16, key: U48, rounds: 40
);
