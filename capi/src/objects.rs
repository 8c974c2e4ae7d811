//! The main crate's incremental objects as trait objects, and which storage holds which.

use crate::storage::{Holds, Storage};
use crate::{DecryptorStorage, EncryptorStorage, VerifierStorage};
use crate::{ROMULUS_M, ROMULUS_N, ROMULUS_T};
use core::ffi::c_int;
use skinny_romulus::aead::Result;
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
    fn finish(&mut self) -> Tag;
}

pub(crate) trait Verifies: Authenticates + Checks {
    fn ciphertext(&mut self, piece: &[u8]) -> Result<()>;
}

pub(crate) trait Decrypts: Authenticates + Transforms + Checks {}

impl Storage for EncryptorStorage {
    type Object = dyn Encrypts;
    const KIND: u64 = 0x9d3c_61f2_e5a8_4700;
}

impl Storage for VerifierStorage {
    type Object = dyn Verifies;
    const KIND: u64 = 0xb746_0e9a_3cd1_8200;
}

impl Storage for DecryptorStorage {
    type Object = dyn Decrypts;
    const KIND: u64 = 0xc1f8_5b27_96e4_0d00;
}

macro_rules! held_in {
    ($storage:ty, $object:ty, $id:expr) => {
        impl Holds<$object> for $storage {
            const MEMBER: c_int = $id;

            fn as_object(object: *mut $object) -> *mut Self::Object {
                object
            }
        }

        impl Authenticates for $object {
            fn associated_data(&mut self, piece: &[u8]) -> Result<()> {
                <$object>::associated_data(self, piece)
            }
        }
    };
}

macro_rules! transforms {
    ($object:ty, $method:ident) => {
        impl Transforms for $object {
            fn transform(&mut self, piece: &mut [u8]) -> Result<()> {
                self.$method(piece)
            }
        }
    };
}

macro_rules! checks {
    ($object:ty) => {
        impl Checks for $object {
            fn finish(&mut self, tag: &Tag) -> Result<()> {
                <$object>::finish(self, tag)
            }
        }
    };
}

macro_rules! encrypting {
    ($($member:ty = $id:expr),+) => {$(
        held_in!(EncryptorStorage, Encryptor<$member>, $id);
        transforms!(Encryptor<$member>, encrypt);
        impl Encrypts for Encryptor<$member> {
            fn finish(&mut self) -> Tag {
                <Encryptor<$member>>::finish(self)
            }
        }
    )+};
}

macro_rules! opening {
    ($($member:ty = $id:expr),+) => {$(
        held_in!(VerifierStorage, Verifier<$member>, $id);
        checks!(Verifier<$member>);
        impl Verifies for Verifier<$member> {
            fn ciphertext(&mut self, piece: &[u8]) -> Result<()> {
                <Verifier<$member>>::ciphertext(self, piece)
            }
        }

        held_in!(DecryptorStorage, Decryptor<$member>, $id);
        transforms!(Decryptor<$member>, decrypt_unverified);
        checks!(Decryptor<$member>);
        impl Decrypts for Decryptor<$member> {}
    )+};
}

encrypting!(RomulusN = ROMULUS_N, RomulusT = ROMULUS_T);
opening!(
    RomulusN = ROMULUS_N,
    RomulusM = ROMULUS_M,
    RomulusT = ROMULUS_T
);
