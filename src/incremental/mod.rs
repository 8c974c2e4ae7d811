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

mod cutting;
mod m;
mod n;
mod t;

use crate::mode::{Direction, tags_match};
use crate::{Nonce, RomulusM, RomulusN, RomulusT, Tag};
use aead::{Error, Result};
use core::fmt;
use cutting::{Input, Member, Progress};

/// [`RomulusN`], [`RomulusM`] or [`RomulusT`].
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Cipher: Member {}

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
pub struct Encryptor<C: OnePass>(Progress<C>);

impl<C: OnePass> Encryptor<C> {
    /// **The nonce must never repeat under one key**, even if a message is left unfinished.
    #[inline(always)]
    pub fn new(cipher: &C, nonce: &Nonce) -> Self {
        Progress::wrapped(cipher, nonce, None, Self)
    }

    /// Encrypts the next piece of the message in place.
    ///
    /// # Errors
    ///
    /// If all the input would pass 2^59 bytes. Nothing is changed then.
    #[inline]
    pub fn encrypt(&mut self, piece: &mut [u8]) -> Result<()> {
        self.0.take(Input::InPlace(piece, Direction::Encrypt))
    }

    /// The tag.
    #[inline(always)]
    #[must_use]
    pub fn finish(mut self) -> Tag {
        let mut tag = Tag::default();
        C::run(&mut self.0, Input::End(&mut |computed| tag.0 = computed));
        tag
    }
}

/// Checks the tag of one message, and gives out no plaintext.
#[must_use = "nothing is verified until `finish`"]
#[derive(Clone)]
pub struct Verifier<C: Cipher>(Progress<C>, Option<Tag>);

impl<C: Cipher> Verifier<C> {
    /// Takes the next piece of the ciphertext.
    ///
    /// # Errors
    ///
    /// If all the input would pass 2^59 bytes. Nothing is changed then.
    #[inline]
    pub fn ciphertext(&mut self, piece: &[u8]) -> Result<()> {
        self.0.take(Input::Ciphertext(piece))
    }
}

/// Decrypts one message, and checks its tag only afterwards. See the [module](self).
#[must_use = "nothing is verified until `finish`"]
#[derive(Clone)]
pub struct Decryptor<C: Cipher>(Progress<C>, Option<Tag>);

impl<C: Cipher> Decryptor<C> {
    /// Decrypts the next piece of the ciphertext in place. **The result may be forged**, unless a
    /// [`Verifier`] has accepted these very bytes.
    ///
    /// Letting an attacker see it is worse still under Romulus-N and -T. It is the keystream of a
    /// nonce that the attacker chose, and so reveals other messages under that nonce.
    ///
    /// # Errors
    ///
    /// If all the input would pass 2^59 bytes. Nothing is changed then.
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
                Progress::wrapped(cipher, nonce, None, |progress| Self(progress, None))
            }
        }

        impl<C: Cipher> $name<C> {
            /// For a message whose tag is known already, which Romulus-M requires.
            #[inline(always)]
            pub fn with_tag(cipher: &C, nonce: &Nonce, tag: &Tag) -> Self {
                Progress::wrapped(cipher, nonce, Some(tag), |progress| Self(progress, Some(*tag)))
            }

            /// Checks the tag, in constant time.
            ///
            /// # Errors
            ///
            /// If the message is forged, or `tag` is not the one that `with_tag` was given. Pieces
            /// that were decrypted stay so: discard them.
            #[inline(always)]
            pub fn finish(mut self, tag: &Tag) -> Result<()> {
                verify(&mut self.0, self.1.as_ref().unwrap_or(tag), tag)
            }
        }
    )+};
}

receivers!(Verifier, Decryptor);

/// Both tags must be right. Romulus-M has decrypted under the `first`, so a match with the last
/// alone would vouch for another plaintext than the sender's.
#[inline]
fn verify<C: Cipher>(progress: &mut Progress<C>, first: &Tag, last: &Tag) -> Result<()> {
    let mut is_authentic = false;
    C::run(
        progress,
        Input::End(&mut |computed| {
            let [computed, first, last] =
                [&computed, &first.0, &last.0].map(|tag| u128::from_ne_bytes(*tag));
            is_authentic = tags_match(
                ((computed ^ first) | (computed ^ last)).to_ne_bytes(),
                &[0; 16],
            );
        }),
    );
    is_authentic.then_some(()).ok_or(Error)
}

macro_rules! all_three {
    ($($name:ident: $bound:ident),+) => {$(
        impl<C: $bound> $name<C> {
            /// Takes the next piece of the associated data.
            ///
            /// # Errors
            ///
            /// If a piece of the message has been given, even an empty one, or if all the input
            /// would pass 2^59 bytes. Nothing is changed then.
            #[inline]
            pub fn associated_data(&mut self, piece: &[u8]) -> Result<()> {
                self.0.take(Input::AssociatedData(piece))
            }
        }

        impl<C: $bound> fmt::Debug for $name<C> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "zeroize")]
        impl<C: $bound> zeroize::ZeroizeOnDrop for $name<C> {}
    )+};
}

all_three!(Encryptor: OnePass, Verifier: Cipher, Decryptor: Cipher);
