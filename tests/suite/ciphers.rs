//! The block ciphers under test. One line in the list here gives a type every block-cipher test.
//!
//! They are trait objects over bytes, because generic tests would be compiled once for each.

pub(crate) use crate::reference::Direction;
use crate::reference::{camellia::Camellia, gift, mantis::Mantis, skinny::*};
#[cfg(feature = "camellia")]
use skinny_romulus::camellia::{Camellia128, Camellia192, Camellia256};
#[cfg(feature = "gift")]
use skinny_romulus::gift::{Gift64, Gift128};
use skinny_romulus::{
    Backend,
    cipher::{
        Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockSizeUser, InOutBuf, KeyInit,
        KeySizeUser,
        array::ArraySize,
        consts::{U8, U16, U32},
        tweak::{TweakBlockCipherDecrypt, TweakBlockCipherEncrypt, TweakSizeUser},
        typenum::Unsigned,
    },
    mantis::{Mantis5, Mantis6, Mantis7, Mantis8},
    skinny::{
        FlaggedTweakable, Skinny64_64, Skinny64_128, Skinny64_192, Skinny128_128, Skinny128_256,
        Skinny128_384, Skinny128_384Plus, Tweakable,
    },
};
use std::fmt::Debug;

/// A plain cipher takes empty tweaks.
pub(crate) trait Cipher: Debug + Send + Sync {
    fn block(&self, direction: Direction, tweak: &[u8], block: InOutBuf<'_, '_, u8>);

    fn blocks(&self, direction: Direction, tweaks: &[u8], blocks: InOutBuf<'_, '_, u8>);

    fn consecutive(&self, _: Direction, _first_tweak: &[u8], _: InOutBuf<'_, '_, u8>) {
        unreachable!("{self:?} takes no tweak");
    }

    fn cloned(&self) -> Box<dyn Cipher>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reference {
    Skinny(Skinny),
    Mantis(Mantis),
    #[cfg_attr(not(feature = "gift"), allow(dead_code, reason = "no type has it"))]
    Gift(gift::Gift),
    #[cfg_attr(not(feature = "camellia"), allow(dead_code, reason = "no type has it"))]
    Camellia(Camellia),
}

impl Reference {
    pub(crate) fn run(
        self,
        direction: Direction,
        key: &[u8],
        tweak: &[u8],
        block: &[u8],
    ) -> Vec<u8> {
        let tweakey = [tweak, key].concat();
        match (self, direction) {
            (Self::Skinny(cipher), Direction::Encrypt) => cipher.encrypt(&tweakey, block),
            (Self::Skinny(cipher), Direction::Decrypt) => cipher.decrypt(&tweakey, block),
            (Self::Mantis(cipher), Direction::Encrypt) => cipher.encrypt(key, tweak, block),
            (Self::Mantis(cipher), Direction::Decrypt) => cipher.decrypt(key, tweak, block),
            (Self::Gift(cipher), Direction::Encrypt) => cipher.under(key).encrypt(block),
            (Self::Gift(cipher), Direction::Decrypt) => cipher.under(key).decrypt(block),
            (Self::Camellia(cipher), _) => cipher.run(direction, key, block),
        }
    }
}

pub(crate) struct Variant {
    pub(crate) name: &'static str,
    pub(crate) reference: Reference,
    pub(crate) block_len: usize,
    pub(crate) key_len: usize,
    pub(crate) tweak_len: usize,
    pub(crate) on: fn(Backend, &[u8]) -> Box<dyn Cipher>,
    pub(crate) new_from_slice: fn(&[u8]) -> Option<Box<dyn Cipher>>,
    pub(crate) memory_around_drop: fn(Backend, &[u8]) -> [Vec<u8>; 2],
}

impl Variant {
    pub(crate) fn named(name: &str) -> &'static Self {
        VARIANTS
            .iter()
            .find(|variant| variant.name == name)
            .expect(name)
    }

    /// How many blocks the widest kernel of any backend takes.
    pub(crate) fn widest(&self) -> usize {
        (if cfg!(target_arch = "x86_64") {
            2048
        } else {
            1024
        }) / self.block_len
    }
}

macro_rules! methods {
    (plain) => {
        fn block(&self, direction: Direction, _: &[u8], block: InOutBuf<'_, '_, u8>) {
            match direction {
                Direction::Encrypt => self.encrypt_block_inout(block.try_into().unwrap()),
                Direction::Decrypt => self.decrypt_block_inout(block.try_into().unwrap()),
            }
        }

        fn blocks(&self, direction: Direction, _: &[u8], blocks: InOutBuf<'_, '_, u8>) {
            match direction {
                Direction::Encrypt => self.encrypt_blocks_inout(blocks.into_chunks().0),
                Direction::Decrypt => self.decrypt_blocks_inout(blocks.into_chunks().0),
            }
        }
    };
    (tweaked) => {
        fn block(&self, direction: Direction, tweak: &[u8], block: InOutBuf<'_, '_, u8>) {
            let (tweak, block) = (tweak.try_into().unwrap(), block.try_into().unwrap());
            match direction {
                Direction::Encrypt => self.encrypt_block_inout(tweak, block),
                Direction::Decrypt => self.decrypt_block_inout(tweak, block),
            }
        }

        fn blocks(&self, direction: Direction, tweaks: &[u8], blocks: InOutBuf<'_, '_, u8>) {
            let (tweaks, blocks) = (arrays(tweaks), blocks.into_chunks().0);
            match direction {
                Direction::Encrypt => self.encrypt_blocks_inout(tweaks, blocks).unwrap(),
                Direction::Decrypt => self.decrypt_blocks_inout(tweaks, blocks).unwrap(),
            }
        }

        fn consecutive(&self, direction: Direction, first: &[u8], blocks: InOutBuf<'_, '_, u8>) {
            let (first, blocks) = (first.try_into().unwrap(), blocks.into_chunks().0);
            match direction {
                Direction::Encrypt => self.encrypt_consecutive_inout(first, blocks),
                Direction::Decrypt => self.decrypt_consecutive_inout(first, blocks),
            }
        }
    };
}

macro_rules! tweak_len {
    (plain $cipher:ty) => {
        0
    };
    ($kind:ident $cipher:ty) => {
        <$cipher as TweakSizeUser>::TweakSize::USIZE
    };
}

macro_rules! variants {
    ($($kind:ident, $family:ident { $($(#[$cfg:meta])? $cipher:ty: $reference:expr;)* })*) => {
        $($($(#[$cfg])? impl Cipher for $cipher {
            methods!($kind);

            fn cloned(&self) -> Box<dyn Cipher> {
                Box::new(self.clone())
            }
        })*)*

        pub(crate) static VARIANTS: &[Variant] = &[$($($(#[$cfg])? Variant {
            name: stringify!($cipher),
            reference: Reference::$family($reference),
            block_len: <$cipher as BlockSizeUser>::BlockSize::USIZE,
            key_len: <$cipher as KeySizeUser>::KeySize::USIZE,
            tweak_len: tweak_len!($kind $cipher),
            on: |backend, key| Box::new(<$cipher>::with_backend(key.try_into().unwrap(), backend)),
            new_from_slice: |key| Some(Box::new(<$cipher>::new_from_slice(key).ok()?)),
            memory_around_drop: |backend, key| {
                let cipher = <$cipher>::with_backend(key.try_into().unwrap(), backend);
                crate::wiping::memory_around_drop(cipher)
            },
        },)*)*];
    };
}

variants! {
    plain, Skinny {
        Skinny64_64: SKINNY_64_64;
        Skinny64_128: SKINNY_64_128;
        Skinny64_192: SKINNY_64_192;
        Skinny128_128: SKINNY_128_128;
        Skinny128_256: SKINNY_128_256;
        Skinny128_384: SKINNY_128_384;
        Skinny128_384Plus: SKINNY_128_384_PLUS;
    }
    tweaked, Skinny {
        Tweakable<Skinny64_128, U8>: SKINNY_64_128;
        Tweakable<Skinny64_192, U8>: SKINNY_64_192;
        Tweakable<Skinny64_192, U16>: SKINNY_64_192;
        Tweakable<Skinny128_256, U16>: SKINNY_128_256;
        Tweakable<Skinny128_384, U16>: SKINNY_128_384;
        Tweakable<Skinny128_384, U32>: SKINNY_128_384;
        Tweakable<Skinny128_384Plus, U16>: SKINNY_128_384_PLUS;
        Tweakable<Skinny128_384Plus, U32>: SKINNY_128_384_PLUS;
        FlaggedTweakable<Skinny64_128, U8>: SKINNY_64_128.flagged();
        FlaggedTweakable<Skinny64_192, U8>: SKINNY_64_192.flagged();
        FlaggedTweakable<Skinny64_192, U16>: SKINNY_64_192.flagged();
        FlaggedTweakable<Skinny128_256, U16>: SKINNY_128_256.flagged();
        FlaggedTweakable<Skinny128_384, U16>: SKINNY_128_384.flagged();
        FlaggedTweakable<Skinny128_384, U32>: SKINNY_128_384.flagged();
        FlaggedTweakable<Skinny128_384Plus, U16>: SKINNY_128_384_PLUS.flagged();
        FlaggedTweakable<Skinny128_384Plus, U32>: SKINNY_128_384_PLUS.flagged();
    }
    tweaked, Mantis {
        Mantis5: Mantis { rounds: 5 };
        Mantis6: Mantis { rounds: 6 };
        Mantis7: Mantis { rounds: 7 };
        Mantis8: Mantis { rounds: 8 };
    }
    plain, Gift {
        #[cfg(feature = "gift")]
        Gift64: gift::GIFT_64;
        #[cfg(feature = "gift")]
        Gift128: gift::GIFT_128;
    }
    plain, Camellia {
        #[cfg(feature = "camellia")]
        Camellia128: Camellia { key_len: 16 };
        #[cfg(feature = "camellia")]
        Camellia192: Camellia { key_len: 24 };
        #[cfg(feature = "camellia")]
        Camellia256: Camellia { key_len: 32 };
    }
}

pub(crate) fn arrays<N: ArraySize>(bytes: &[u8]) -> &[Array<u8, N>] {
    Array::slice_as_chunks(bytes).0
}

pub(crate) fn arrays_mut<N: ArraySize>(bytes: &mut [u8]) -> &mut [Array<u8, N>] {
    Array::slice_as_chunks_mut(bytes).0
}
