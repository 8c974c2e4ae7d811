//! The main crate's incremental objects as trait objects, and which storage holds which.
//!
//! The traits are implemented for an `Option`, since finishing consumes an object and a trait
//! object can only be borrowed.

use crate::storage::{Holds, Storage};
use crate::{DecryptorStorage, EncryptorStorage, VerifierStorage};
use skinny_romulus::aead::{Error, Result};
use skinny_romulus::incremental::{Decryptor, Encryptor, Verifier};
use skinny_romulus::{RomulusM, RomulusN, RomulusT, Tag};

pub(crate) trait Authenticates {
    fn associated_data(&mut self, piece: &[u8]) -> Result<()>;
}

pub(crate) trait Transforms {
    fn transform(&mut self, piece: &mut [u8]) -> Result<()>;
}

pub(crate) trait Checks {
    fn finish(&mut self, tag: &Tag) -> Result<()>;
}

pub(crate) trait Encrypts: Authenticates + Transforms {
    fn finish(&mut self) -> Result<Tag>;
}

pub(crate) trait Verifies: Authenticates + Checks {
    fn ciphertext(&mut self, piece: &[u8]) -> Result<()>;
}

pub(crate) trait Decrypts: Authenticates + Transforms + Checks {}

impl Storage for EncryptorStorage {
    type Object = dyn Encrypts;
    const KIND: u64 = 0x9d3c_61f2_e5a8_470b;
}

impl Storage for VerifierStorage {
    type Object = dyn Verifies;
    const KIND: u64 = 0xb746_0e9a_3cd1_825f;
}

impl Storage for DecryptorStorage {
    type Object = dyn Decrypts;
    const KIND: u64 = 0xc1f8_5b27_96e4_0da3;
}

macro_rules! held_in {
    ($storage:ty, $object:ty) => {
        impl Holds<$object> for $storage {
            fn as_object(slot: *mut Option<$object>) -> *mut Self::Object {
                slot
            }
        }

        impl Authenticates for Option<$object> {
            fn associated_data(&mut self, piece: &[u8]) -> Result<()> {
                self.as_mut().ok_or(Error)?.associated_data(piece)
            }
        }
    };
}

macro_rules! transforms {
    ($object:ty, $method:ident) => {
        impl Transforms for Option<$object> {
            fn transform(&mut self, piece: &mut [u8]) -> Result<()> {
                self.as_mut().ok_or(Error)?.$method(piece)
            }
        }
    };
}

macro_rules! checks {
    ($object:ty) => {
        impl Checks for Option<$object> {
            fn finish(&mut self, tag: &Tag) -> Result<()> {
                self.take().ok_or(Error)?.finish(tag)
            }
        }
    };
}

macro_rules! encrypting {
    ($($member:ty),+) => {$(
        held_in!(EncryptorStorage, Encryptor<$member>);
        transforms!(Encryptor<$member>, encrypt);
        impl Encrypts for Option<Encryptor<$member>> {
            fn finish(&mut self) -> Result<Tag> {
                Ok(self.take().ok_or(Error)?.finish())
            }
        }
    )+};
}

macro_rules! opening {
    ($($member:ty),+) => {$(
        held_in!(VerifierStorage, Verifier<$member>);
        checks!(Verifier<$member>);
        impl Verifies for Option<Verifier<$member>> {
            fn ciphertext(&mut self, piece: &[u8]) -> Result<()> {
                self.as_mut().ok_or(Error)?.ciphertext(piece)
            }
        }

        held_in!(DecryptorStorage, Decryptor<$member>);
        transforms!(Decryptor<$member>, decrypt_unverified);
        checks!(Decryptor<$member>);
        impl Decrypts for Option<Decryptor<$member>> {}
    )+};
}

encrypting!(RomulusN, RomulusT);
opening!(RomulusN, RomulusM, RomulusT);
