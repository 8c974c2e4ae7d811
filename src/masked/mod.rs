//! Romulus with first-order masking against power analysis, for Cortex-M3, M4, M7 and M33.
//!
//! This module needs the `masked` feature and the `armv7m` backend. Elsewhere it does not exist, so
//! that no program gets an unmasked cipher under these names.
//!
//! The key is stored as two *shares*, each random by itself, whose XOR is the key. Each message
//! draws 32 bytes from your generator to change them. The types give the same bytes as the unmasked
//! ones, so the other end of a link needs no masking.
//!
//! **The code passes simulated first-order leakage models. It has not been measured on a chip, and
//! claims nothing against second-order or fault attacks.** `docs/firmware.md` has the details.
//!
//! ```ignore
//! use skinny_romulus::masked::RomulusT;
//!
//! let mut cipher = RomulusT::from_shares(&shares);
//! let tag = cipher.encrypt(&mut rng, &nonce, b"sensor 7", &mut buffer)?;
//! cipher.decrypt(&mut rng, &nonce, b"sensor 7", &mut buffer, &tag)?;
//! ```
//!
//! # An update that is larger than RAM
//!
//! [`RomulusT`] works [in pieces](crate::incremental) too:
//!
//! ```ignore
//! use skinny_romulus::incremental::{Decryptor, Verifier};
//! use skinny_romulus::masked::Masks;
//!
//! let mut verifier = Verifier::masked(&mut cipher, Masks::new(&mut rng)?, &nonce);
//! update.chunks(256).try_for_each(|piece| verifier.ciphertext(piece))?;
//! verifier.finish(&tag)?;
//!
//! let mut decryptor = Decryptor::masked(&mut cipher, Masks::new(&mut rng)?, &nonce);
//! update.chunks_mut(256).try_for_each(|piece| decryptor.decrypt_unverified(piece))?;
//! decryptor.finish(&tag)?;
//! ```
//!
//! # A generator from an older `rand_core`
//!
//! A HAL's generator often has the traits of another version. This adapter takes any of them, as in
//! `Hal(|bytes: &mut [u8]| trng.try_fill_bytes(bytes).is_ok())`:
//!
//! ```
//! use skinny_romulus::aead::{Error, rand_core::{TryCryptoRng, TryRng, utils}};
//!
//! struct Hal<F>(F);
//!
//! impl<F: FnMut(&mut [u8]) -> bool> TryRng for Hal<F> {
//!     type Error = Error;
//!
//!     fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
//!         self.0(bytes).then_some(()).ok_or(Error)
//!     }
//!
//!     fn try_next_u32(&mut self) -> Result<u32, Error> {
//!         utils::next_word_via_fill(self)
//!     }
//!
//!     fn try_next_u64(&mut self) -> Result<u64, Error> {
//!         utils::next_word_via_fill(self)
//!     }
//! }
//!
//! impl<F: FnMut(&mut [u8]) -> bool> TryCryptoRng for Hal<F> {}
//! # assert!(Hal(|_: &mut [u8]| false).try_next_u32().is_err());
//! ```

// On other targets only rustdoc reads this module, and it needs no more than the signatures.
#[cfg(masked)]
mod chain;
mod error;
#[cfg(masked)]
mod keyed;
mod masks;
#[cfg(masked)]
mod pieces;
#[cfg(masked)]
mod t;

#[cfg(masked)]
pub(crate) use pieces::MessageKey;
#[cfg(not(masked))]
pub(crate) type MessageKey = ();
pub use {error::Error, masks::Masks};

use crate::{Key, Nonce, Tag};
use aead::rand_core::TryCryptoRng;
use error::Result;

macro_rules! masked_type {
    ($(#[$attribute:meta])* $name:ident, $label:literal, $process:path) => {
        $(#[$attribute])*
        pub struct $name(#[cfg(masked)] keyed::Keyed, #[cfg(not(masked))] ());

        impl Clone for $name {
            fn clone(&self) -> Self {
                self.0.duplicate(Self)
            }
        }

        impl $name {
            /// The cipher whose key is the XOR of `shares`. One of them must have been drawn at
            /// random, or the key is handled unmasked, from this call on.
            #[must_use]
            pub fn from_shares(shares: &[Key; 2]) -> Self {
                keyed::Keyed::from_shares(shares, Self)
            }

            /// Splits `key` into shares. This call handles the key unmasked, so make it where
            /// nobody can measure, or store shares and use [`Self::from_shares`].
            ///
            /// # Errors
            ///
            /// If the generator fails.
            pub fn new(key: &Key, rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self> {
                keyed::Keyed::split(key, rng, Self)
            }

            /// Encrypts `buffer` in place, and returns the tag.
            ///
            /// # Errors
            ///
            /// If the generator fails. Nothing has then changed.
            pub fn encrypt(
                &mut self,
                rng: &mut (impl TryCryptoRng + ?Sized),
                nonce: &Nonce,
                associated_data: &[u8],
                buffer: &mut [u8],
            ) -> Result<Tag> {
                let message = &mut crate::mode::Message::to_seal(associated_data, buffer, 16);
                self.0.complete(rng, nonce, message, $process)?;
                Ok(message.tag.into())
            }

            /// Decrypts `buffer` in place.
            ///
            /// # Errors
            ///
            /// [`Error::Forged`] or [`Error::Generator`]. Either way `buffer` holds the
            /// ciphertext.
            pub fn decrypt(
                &mut self,
                rng: &mut (impl TryCryptoRng + ?Sized),
                nonce: &Nonce,
                associated_data: &[u8],
                buffer: &mut [u8],
                tag: &Tag,
            ) -> Result<()> {
                let message = &mut crate::mode::Message::to_open(associated_data, buffer, tag);
                self.0.complete(rng, nonce, message, $process)
            }
        }

        algorithm_name!([] $name, $label);
        holds_secret!([] $name);
    };
}

masked_type!(
    /// [`crate::RomulusT`] with the protection that its design asks for. **A nonce must never
    /// repeat under one key.**
    ///
    /// The two calls under the long-term key are masked. All others run at full speed, since each
    /// of their keys is used for only one piece of one message. Decryption runs the masked inverse
    /// cipher on the tag that it received, so the right tag of a forgery is never computed.
    RomulusT,
    "Romulus-T",
    t::process
);

masked_type!(
    /// [`crate::RomulusN`] with every cipher call masked, and the tag compared on shares. **A nonce
    /// must never repeat under one key.**
    RomulusN,
    "Romulus-N",
    chain::process::<crate::romulus::N<false>>
);

masked_type!(
    /// [`crate::RomulusM`] with every cipher call masked, and the tag compared on shares.
    RomulusM,
    "Romulus-M",
    chain::process::<crate::romulus::M>
);
