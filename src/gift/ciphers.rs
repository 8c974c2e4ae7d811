//! The two block ciphers.

use crate::backend::gift::StoredKeys;
use crate::backend::{Backend, Guard};
use crate::block_cipher::{KeyedCipher, untweaked_traits};
use cipher::Key;
use cipher::consts::{U8, U16};

macro_rules! variant {
    ($(#[$doc:meta])* $name:ident, $label:literal, bits: $bits:literal, block: $block:ty,
     rounds: $rounds:literal) => {
        $(#[$doc])*
        pub struct $name(StoredKeys<$bits, $rounds>);

        // These three are not generic; `build.rs` says why, at `on_demand`.
        impl $name {
            /// Like `new`, on the given backend.
            #[cfg_attr(on_demand, inline)]
            #[must_use]
            pub fn with_backend(key: &Key<Self>, backend: Backend) -> Self {
                // Hiding the pointer stops LLVM from loading the key here, and passing it on this stack.
                backend.guard(|guard| Self(StoredKeys::new(guard, core::hint::black_box(&key.0))))
            }

            #[cfg_attr(on_demand, inline)]
            fn encrypt_under(&self, guard: Guard<'_>, blocks: &mut [u8]) {
                self.0.crypt::<false>(guard, blocks);
            }

            #[cfg_attr(on_demand, inline)]
            fn decrypt_under(&self, guard: Guard<'_>, blocks: &mut [u8]) {
                self.0.crypt::<true>(guard, blocks);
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
            fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, _: &[u8], blocks: &mut [u8]) {
                match DECRYPT {
                    false => self.encrypt_under(guard, blocks),
                    true => self.decrypt_under(guard, blocks),
                }
            }
        }

        untweaked_traits!($name, $label, key: U16, block: $block);
    };
}

variant!(
    /// GIFT-64-128: an 8-byte block and a 16-byte key, both big-endian as in the designers'
    /// vectors. **Change the key long before 2^32 blocks.**
    Gift64, "GIFT-64", bits: 64, block: U8, rounds: 28
);
variant!(
    /// GIFT-128-128: a 16-byte block and a 16-byte key, both big-endian as in the designers'
    /// vectors. The AEADs use GIFTb-128, which orders a block's bits differently.
    ///
    /// ```
    /// use skinny_romulus::cipher::{BlockCipherEncrypt, KeyInit};
    /// use skinny_romulus::gift::Gift128;
    ///
    /// let mut block = [0; 16].into();
    /// Gift128::new(&[0; 16].into()).encrypt_block(&mut block);
    /// assert_eq!(block[..4], [0xcd, 0x0b, 0xd7, 0x38]);
    /// ```
    Gift128, "GIFT-128", bits: 128, block: U16, rounds: 40
);
