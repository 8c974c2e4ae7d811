//! Camellia, the block cipher of RFC 3713, in constant time: a 16-byte block, and a key of 16, 24 or 32 bytes.
//!
//! These are plain block ciphers, for crates such as `ctr`, `cbc`, `cmac` and `xts-mode`. They are many times
//! faster on slices of blocks than on one block, where code with tables is faster still.
//!
//! ```
//! use skinny_romulus::camellia::Camellia128;
//! use skinny_romulus::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//!
//! let cipher = Camellia128::new(&[0x42; 16].into());
//! let mut blocks = [[7; 16].into(); 100];
//! cipher.encrypt_blocks(&mut blocks);
//! cipher.decrypt_block(&mut blocks[99]);
//! assert_eq!(blocks[99], [7; 16]);
//! ```

use crate::backend::camellia::StoredKeys;
use crate::backend::{Backend, Guard};
use crate::block_cipher::{KeyedCipher, untweaked_traits};
use cipher::Key;
use cipher::consts::{U16, U24, U32};

macro_rules! variant {
    ($name:ident, $label:literal, key: $key:ty, pairs_of_subkeys: $pairs:literal) => {
        #[doc = concat!($label, ".")]
        pub struct $name(StoredKeys<$pairs>);

        impl $name {
            /// Like `new`, on the given backend.
            #[inline]
            #[must_use]
            pub fn with_backend(key: &Key<Self>, backend: Backend) -> Self {
                StoredKeys::make(backend, key, Self)
            }
        }

        impl KeyedCipher for $name {
            #[inline(always)]
            fn backend(&self) -> Backend {
                self.0.backend
            }

            #[inline(always)]
            fn unguarded_copy(&self) -> Self {
                Self(self.0.clone())
            }

            #[inline(always)]
            fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, _: &[u8], blocks: &mut [u8]) {
                self.0.crypt::<DECRYPT>(guard, blocks);
            }
        }

        untweaked_traits!($name, $label, key: $key, block: U16);
    };
}

variant!(Camellia128, "Camellia-128", key: U16, pairs_of_subkeys: 13);
variant!(Camellia192, "Camellia-192", key: U24, pairs_of_subkeys: 17);
variant!(Camellia256, "Camellia-256", key: U32, pairs_of_subkeys: 17);
