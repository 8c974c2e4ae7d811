//! Messages in pieces, for a device that cannot hold a whole one.
//!
//! Pieces may have any length, are changed in place, and give their output at once. However the
//! associated data and the message are cut, the bytes are those of one call of the [`aead`] traits.
//!
//! **Verify first, and then decrypt.** A tag covers the whole message, so until it has been checked
//! any decrypted byte may be an attacker's. Give the ciphertext to a [`Verifier`], and only if that
//! accepts it, give the same bytes to a [`Decryptor`]. They must not change in between.
//!
//! ```
//! use skinny_romulus::incremental::{Decryptor, Encryptor, Verifier};
//! use skinny_romulus::{Nonce, RomulusN, aead::KeyInit};
//!
//! let (cipher, nonce) = (RomulusN::new(&[0x42; 16].into()), Nonce::default());
//! let mut flash = [7; 1000];
//!
//! let mut encryptor = Encryptor::new(&cipher, &nonce);
//! encryptor.associated_data(b"version 2")?;
//! flash.chunks_mut(100).try_for_each(|piece| encryptor.encrypt(piece))?;
//! let tag = encryptor.finish();
//!
//! let mut verifier = Verifier::new(&cipher, &nonce);
//! verifier.associated_data(b"version 2")?;
//! flash.chunks(256).try_for_each(|piece| verifier.ciphertext(piece))?;
//! verifier.finish(&tag)?;
//!
//! let mut decryptor = Decryptor::new(&cipher, &nonce);
//! decryptor.associated_data(b"version 2")?;
//! flash.chunks_mut(256).try_for_each(|piece| decryptor.decrypt_unverified(piece))?;
//! decryptor.finish(&tag)?;
//! assert_eq!(flash, [7; 1000]);
//! # Ok::<(), skinny_romulus::aead::Error>(())
//! ```
//!
//! | Cipher calls for 32 bytes | [`Encryptor`] | [`Verifier`] | [`Decryptor`] | Verifying and then decrypting |
//! |---|--:|--:|--:|---|
//! | [`RomulusN`] | 2 | 2 | 2 | Twice one call |
//! | [`RomulusM`] | none | 3 | 3 | Twice one call |
//! | [`RomulusT`] | 6 | 2 | 6 | A third more than one call |
//!
//! Romulus-M's keystream starts from its tag. So it decrypts only if given the tag first, and it
//! cannot encrypt in one pass: the first byte of ciphertext depends on the last of plaintext.
//!
//! ```compile_fail,E0277
//! use skinny_romulus::{RomulusM, aead::KeyInit, incremental::Encryptor};
//!
//! Encryptor::new(&RomulusM::new(&[0x42; 16].into()), &[0; 16].into());
//! ```
//!
//! Each object holds a copy of the key, which `finish` wipes in place, and so does a drop.
//!
//! With the `masked` feature, each also has a constructor `masked`, for Romulus-T under a masked key.
#![expect(private_bounds, reason = "they seal the traits")]

mod cutting;
#[cfg(any(masked, all(doc, feature = "masked")))]
mod masked;
mod progress;

use crate::mode::Direction;
use crate::{Nonce, RomulusM, RomulusN, RomulusT, Tag};
use aead::Result;
use cutting::Input;
use progress::{Entry, Progress, Unmasked};

/// [`RomulusN`], [`RomulusM`] or [`RomulusT`].
pub trait Cipher: Unmasked {}

/// [`RomulusN`] or [`RomulusT`], which need their tag only at the end.
pub trait OnePass: Cipher {}

impl Cipher for RomulusN {}
impl Cipher for RomulusM {}
impl Cipher for RomulusT {}
impl OnePass for RomulusN {}
impl OnePass for RomulusT {}

/// Encrypts one message. It is not `Clone`, since two copies would use one nonce twice.
///
/// ```compile_fail,E0308
/// use skinny_romulus::{RomulusN, incremental::Encryptor};
///
/// fn copy(encryptor: &Encryptor<RomulusN>) -> Encryptor<RomulusN> {
///     encryptor.clone()
/// }
/// ```
#[must_use = "a message is useless without the tag that `finish` returns"]
pub struct Encryptor<C: Entry>(Progress<C>);

impl<C: OnePass> Encryptor<C> {
    /// **The nonce must never repeat under one key**, even if a message is left unfinished.
    #[inline(always)]
    pub fn new(cipher: &C, nonce: &Nonce) -> Self {
        Progress::wrapped(cipher, nonce, None, Self)
    }
}

impl<C: Entry> Encryptor<C> {
    /// Encrypts the next piece of the message in place.
    ///
    /// # Errors
    ///
    /// After `finish`, or if all the input would pass 2^59 bytes. Nothing is changed then.
    #[inline]
    pub fn encrypt(&mut self, piece: &mut [u8]) -> Result<()> {
        self.0.take(Input::InPlace(piece, Direction::Encrypt))
    }

    /// Gives the tag, and wipes the key. Another call gives the same tag.
    #[inline]
    #[must_use]
    pub fn finish(&mut self) -> Tag {
        self.0.make_tag()
    }
}

/// Checks the tag of one message, and gives out no plaintext.
#[must_use = "nothing is verified until `finish`"]
pub struct Verifier<C: Entry>(Progress<C>);

impl<C: Entry> Verifier<C> {
    /// Takes the next piece of the ciphertext.
    ///
    /// # Errors
    ///
    /// After `finish`, or if all the input would pass 2^59 bytes. Nothing is changed then.
    #[inline]
    pub fn ciphertext(&mut self, piece: &[u8]) -> Result<()> {
        self.0.take(Input::Ciphertext(piece))
    }
}

/// Decrypts one message, and checks its tag only afterwards. See the [module](self).
#[must_use = "nothing is verified until `finish`"]
pub struct Decryptor<C: Entry>(Progress<C>);

impl<C: Entry> Decryptor<C> {
    /// Decrypts the next piece of the ciphertext in place. **The result may be forged**, unless a
    /// [`Verifier`] has accepted these very bytes.
    ///
    /// Never let an attacker see it. Under Romulus-N and -T it gives away keystream for a nonce of
    /// the attacker's choice. Under -M and -T, a genuine message decrypts even if the associated
    /// data is wrong.
    ///
    /// # Errors
    ///
    /// After `finish`, or if all the input would pass 2^59 bytes. Nothing is changed then.
    #[inline]
    pub fn decrypt_unverified(&mut self, piece: &mut [u8]) -> Result<()> {
        self.0.take(Input::InPlace(piece, Direction::Decrypt))
    }
}

macro_rules! receivers {
    ($($name:ident),+) => {$(
        impl<C: OnePass> $name<C> {
            /// For a message whose tag comes at its end.
            #[inline(always)]
            pub fn new(cipher: &C, nonce: &Nonce) -> Self {
                Progress::wrapped(cipher, nonce, None, Self)
            }
        }

        impl<C: Cipher> $name<C> {
            /// For a message whose tag is known already, which Romulus-M requires. `finish` must
            /// get the same tag.
            #[inline(always)]
            pub fn with_tag(cipher: &C, nonce: &Nonce, tag: &Tag) -> Self {
                Progress::wrapped(cipher, nonce, Some(tag), Self)
            }
        }

        impl<C: Entry> $name<C> {
            /// Checks the tag in constant time, and wipes the key. An object has one try: afterwards
            /// it accepts only the tag that it has accepted, if any.
            ///
            /// # Errors
            ///
            /// If the message is forged, or `with_tag` was given another tag. Pieces that were
            /// decrypted stay so: discard them.
            #[inline]
            pub fn finish(&mut self, tag: &Tag) -> Result<()> {
                self.0.check_tag(tag)
            }
        }

        impl<C: Cipher> Clone for $name<C> {
            #[inline]
            fn clone(&self) -> Self {
                self.0.duplicate(Self)
            }
        }
    )+};
}

receivers!(Verifier, Decryptor);

macro_rules! all_three {
    ($($name:ident),+) => {$(
        impl<C: Entry> $name<C> {
            /// Takes the next piece of the associated data.
            ///
            /// # Errors
            ///
            /// After a piece of the message, even an empty one, or `finish`, or if all the input
            /// would pass 2^59 bytes. Nothing is changed then.
            #[inline]
            pub fn associated_data(&mut self, piece: &[u8]) -> Result<()> {
                self.0.take(Input::AssociatedData(piece))
            }
        }

        holds_secret!([C: Entry] $name<C>);
    )+};
}

all_three!(Encryptor, Verifier, Decryptor);
