//! The three masked types behind one trait, so that each check is written once.

use crate::generator::Generator;
use skinny_romulus::aead::{AeadInOut, KeyInit, Result, consts::U16};
use skinny_romulus::{Key, Nonce, Tag, cipher::AlgorithmName, masked};

/// The nonce and the associated data.
pub type Header<'a> = (&'a Nonce, &'a [u8]);

pub trait Member: Clone + Send + Sync + AlgorithmName + core::fmt::Debug {
    const NAME: &str;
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
