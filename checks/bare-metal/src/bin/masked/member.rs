//! The masked types behind one trait, so that each check is written once.

use crate::generator::Generator;
use skinny_romulus::aead::{AeadInOut, KeyInit, consts::U16};
use skinny_romulus::incremental::{Decryptor, Encryptor, Verifier};
use skinny_romulus::masked::{Error, Masks};
use skinny_romulus::{Key, Nonce, Tag, masked};

type Result<T> = core::result::Result<T, Error>;

/// The nonce and the associated data.
pub type Header<'a> = (&'a Nonce, &'a [u8]);

pub trait Member: Clone + Send + Sync + core::fmt::Debug {
    const NAME: &str;
    /// The random bytes that sealing takes.
    const RANDOM_LEN: usize = 32;
    type Unmasked: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16>;

    fn from_shares(shares: &[Key; 2]) -> Self;
    fn new(key: &Key, rng: &mut Generator) -> Result<Self>;
    fn seal(&mut self, rng: &mut Generator, header: Header<'_>, buffer: &mut [u8]) -> Result<Tag>;
    fn open(
        &mut self,
        rng: &mut Generator,
        header: Header<'_>,
        buffer: &mut [u8],
        tag: &Tag,
    ) -> Result<()>;

    /// The object's memory, which is its two shares.
    fn memory(&self) -> [[u8; 16]; 2] {
        assert_eq!(size_of::<Self>(), 32);
        // SAFETY: the object is that large, and has no padding.
        unsafe { core::mem::transmute_copy(self) }
    }
}

macro_rules! member {
    ($name:literal, $type:ident) => {
        impl Member for masked::$type {
            const NAME: &str = $name;
            type Unmasked = skinny_romulus::$type;

            fn from_shares(shares: &[Key; 2]) -> Self {
                Self::from_shares(shares)
            }

            fn new(key: &Key, rng: &mut Generator) -> Result<Self> {
                Self::new(key, rng)
            }

            fn seal(
                &mut self,
                rng: &mut Generator,
                (nonce, ad): Header<'_>,
                buffer: &mut [u8],
            ) -> Result<Tag> {
                self.encrypt(rng, nonce, ad, buffer)
            }

            fn open(
                &mut self,
                rng: &mut Generator,
                (nonce, ad): Header<'_>,
                buffer: &mut [u8],
                tag: &Tag,
            ) -> Result<()> {
                self.decrypt(rng, nonce, ad, buffer, tag)
            }
        }
    };
}

member!("N", RomulusN);
member!("M", RomulusM);
member!("T", RomulusT);

/// Romulus-T in pieces of 256 bytes. With `VERIFIES` it opens as the manual says, and otherwise in one pass.
#[derive(Clone, Debug)]
pub struct InPieces<const VERIFIES: bool>(masked::RomulusT);

impl<const VERIFIES: bool> Member for InPieces<VERIFIES> {
    const NAME: &str = if VERIFIES { "verified" } else { "pieces" };
    const RANDOM_LEN: usize = 80;
    type Unmasked = skinny_romulus::RomulusT;

    fn from_shares(shares: &[Key; 2]) -> Self {
        Self(masked::RomulusT::from_shares(shares))
    }

    fn new(key: &Key, rng: &mut Generator) -> Result<Self> {
        masked::RomulusT::new(key, rng).map(Self)
    }

    fn seal(
        &mut self,
        rng: &mut Generator,
        (nonce, ad): Header<'_>,
        buffer: &mut [u8],
    ) -> Result<Tag> {
        let mut encryptor = Encryptor::masked(&mut self.0, Masks::new(rng)?, nonce);
        (ad.chunks(256)).for_each(|piece| encryptor.associated_data(piece).unwrap());
        (buffer.chunks_mut(256)).for_each(|piece| encryptor.encrypt(piece).unwrap());
        Ok(encryptor.finish())
    }

    fn open(
        &mut self,
        rng: &mut Generator,
        (nonce, ad): Header<'_>,
        buffer: &mut [u8],
        tag: &Tag,
    ) -> Result<()> {
        if VERIFIES {
            let mut verifier = Verifier::masked(&mut self.0, Masks::new(rng)?, nonce);
            (ad.chunks(256)).for_each(|piece| verifier.associated_data(piece).unwrap());
            (buffer.chunks(256)).for_each(|piece| verifier.ciphertext(piece).unwrap());
            verifier.finish(tag).or(Err(Error::Forged))?;
        }
        let mut decryptor = Decryptor::masked(&mut self.0, Masks::new(rng)?, nonce);
        (ad.chunks(256)).for_each(|piece| decryptor.associated_data(piece).unwrap());
        (buffer.chunks_mut(256)).for_each(|piece| decryptor.decrypt_unverified(piece).unwrap());
        decryptor.finish(tag).or(Err(Error::Forged))
    }
}
