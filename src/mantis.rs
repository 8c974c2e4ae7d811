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
//! let address = 0x2000_0040u64.to_be_bytes().into();
//! let mut block = [7; 8].into();
//! cipher.encrypt_block(&address, &mut block);
//! cipher.decrypt_block(&address, &mut block);
//! assert_eq!(block, [7; 8]);
//! ```

use crate::backend::{Backend, mantis};
use crate::wipe::wipe;
use cipher::consts::{U8, U16};
use cipher::tweak::{
    Tweak, TweakBlockCipherDecBackend, TweakBlockCipherDecClosure, TweakBlockCipherDecrypt,
    TweakBlockCipherEncBackend, TweakBlockCipherEncClosure, TweakBlockCipherEncrypt, TweakSizeUser,
};
use cipher::{AlgorithmName, Block, BlockSizeUser, InOut, Key, KeyInit, KeySizeUser};
use core::fmt;

#[derive(Clone)]
struct Engine<const ROUNDS: usize> {
    key: [u8; 16],
    backend: Backend,
}

impl<const ROUNDS: usize> Engine<ROUNDS> {
    #[inline]
    fn run(&self, decrypt: bool, tweak: &Tweak<Self>, mut block: InOut<'_, '_, Block<Self>>) {
        *block.get_out() = block.clone_in();
        let block = &mut block.get_out().0;
        self.backend
            .guard(|guard| mantis::crypt(guard, (ROUNDS, decrypt), &self.key, &tweak.0, block));
    }
}

impl<const ROUNDS: usize> BlockSizeUser for Engine<ROUNDS> {
    type BlockSize = U8;
}

impl<const ROUNDS: usize> TweakSizeUser for Engine<ROUNDS> {
    type TweakSize = U8;
}

impl<const ROUNDS: usize> TweakBlockCipherEncBackend for Engine<ROUNDS> {
    #[inline]
    fn encrypt_block_inout(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>) {
        self.run(false, tweak, block);
    }
}

impl<const ROUNDS: usize> TweakBlockCipherDecBackend for Engine<ROUNDS> {
    #[inline]
    fn decrypt_block_inout(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>) {
        self.run(true, tweak, block);
    }
}

impl<const ROUNDS: usize> Drop for Engine<ROUNDS> {
    fn drop(&mut self) {
        wipe(&mut self.key, [0; 16]);
    }
}

macro_rules! mantis {
    ($(#[$doc:meta])* $name:ident, $rounds:literal) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(Engine<$rounds>);

        impl $name {
            /// Like `new`, on the given backend.
            #[inline]
            #[must_use]
            pub fn with_backend(key: &Key<Self>, backend: Backend) -> Self {
                Self(Engine { key: key.0, backend })
            }
        }

        impl KeySizeUser for $name {
            type KeySize = U16;
        }

        impl KeyInit for $name {
            #[inline]
            fn new(key: &Key<Self>) -> Self {
                Self::with_backend(key, Backend::detect())
            }
        }

        impl BlockSizeUser for $name {
            type BlockSize = U8;
        }

        impl TweakSizeUser for $name {
            type TweakSize = U8;
        }

        impl TweakBlockCipherEncrypt for $name {
            #[inline]
            fn encrypt_with_backend(&self, f: impl TweakBlockCipherEncClosure<BlockSize = U8, TweakSize = U8>) {
                f.call(&self.0);
            }
        }

        impl TweakBlockCipherDecrypt for $name {
            #[inline]
            fn decrypt_with_backend(&self, f: impl TweakBlockCipherDecClosure<BlockSize = U8, TweakSize = U8>) {
                f.call(&self.0);
            }
        }

        impl AlgorithmName for $name {
            fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!("MANTIS-", $rounds))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::ZeroizeOnDrop for $name {}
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
