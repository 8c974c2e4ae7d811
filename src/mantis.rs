//! MANTIS, the low-latency tweakable cipher of "The SKINNY Family of Block Ciphers and its
//! Low-Latency Variant MANTIS" by Beierle et al.: an 8-byte block and tweak, and a 16-byte key.
//!
//! **[`Mantis5`] and [`Mantis6`] are broken**, and are here only for existing devices. The claim
//! for [`Mantis7`] bounds data times time by 2^126, which is less than 128-bit security, and none
//! is made against related keys.
//!
//! ```
//! use skinny_romulus::cipher::KeyInit;
//! use skinny_romulus::cipher::tweak::{TweakBlockCipherDecrypt, TweakBlockCipherEncrypt};
//! use skinny_romulus::mantis::Mantis7;
//!
//! let cipher = Mantis7::new(&[0x42; 16].into());
//! let address = 0x2000_0040u64.to_le_bytes().into();
//! let mut block = [7; 8].into();
//! cipher.encrypt_block(&address, &mut block);
//! cipher.decrypt_block(&address, &mut block);
//! assert_eq!(block, [7; 8]);
//! ```

use crate::backend::{Backend, Guard, mantis};
use crate::block_cipher::{KeyedCipher, common_traits, tweak_traits};
use crate::wipe::wipe;
use cipher::consts::{U8, U16};
use cipher::{BlockSizeUser, Key};

struct Mantis<const ROUNDS: usize> {
    key: [u8; 16],
    backend: Backend,
}

impl<const ROUNDS: usize> BlockSizeUser for Mantis<ROUNDS> {
    type BlockSize = U8;
}

impl<const ROUNDS: usize> KeyedCipher for Mantis<ROUNDS> {
    #[inline(always)]
    fn backend(&self) -> Backend {
        self.backend
    }

    #[inline(always)]
    fn unguarded_copy(&self) -> Self {
        Self { ..*self }
    }

    #[inline(always)]
    fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, tweaks: &[u8], blocks: &mut [u8]) {
        mantis::crypt(guard, (ROUNDS, DECRYPT), &self.key, tweaks, blocks);
    }
}

impl<const ROUNDS: usize> Drop for Mantis<ROUNDS> {
    fn drop(&mut self) {
        wipe(&mut self.key, [0; 16]);
    }
}

macro_rules! mantis {
    ($(#[$doc:meta])* $name:ident, $rounds:literal) => {
        $(#[$doc])*
        pub struct $name(Mantis<$rounds>);

        impl $name {
            /// Like `new`, on the given backend.
            #[inline]
            #[must_use]
            pub fn with_backend(key: &Key<Self>, backend: Backend) -> Self {
                backend.copy_key(&key.0, move |key| Self(Mantis { key, backend }))
            }
        }

        impl Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                (self.0.backend).copy_secret(&self.0, |cipher| Self(cipher.unguarded_copy()))
            }
        }

        common_traits!([] $name, key: U16, block: U8);
        tweak_traits!([] $name, tweak: U8);
        algorithm_name!([] $name, concat!("MANTIS-", $rounds));
    };
}

mantis!(
    /// MANTIS-5. **Broken in practice:** its key has been recovered in about a core-hour.
    Mantis5, 5
);
mantis!(
    /// MANTIS-6. **Broken in theory:** published attacks cost less than the generic bound.
    Mantis6, 6
);
mantis!(
    /// MANTIS-7, the variant for which the designers state their main claim.
    Mantis7, 7
);
mantis!(
    /// MANTIS-8.
    Mantis8, 8
);
