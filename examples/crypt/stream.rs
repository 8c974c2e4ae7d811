//! The STREAM construction over whichever mode a file names.

use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use skinny_romulus::{RomulusM, RomulusN, RomulusT, aead};

use crate::header::{KeyCheck, Mode, Parameters};
use crate::key_file::SecretKey;

pub(crate) const TAG_LEN: usize = 16;

/// Chunks count from 1, which leaves this position to the header.
const KEY_CHECK: Position = Position {
    number: 0,
    is_last: false,
};

/// A message's place in the file. It is part of the nonce, so a message opens nowhere else.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) number: u32,
    pub(crate) is_last: bool,
}

pub(crate) struct Stream {
    cipher: Cipher,
    parameters: Parameters,
}

enum Cipher {
    N(StreamBE32<RomulusN>),
    M(StreamBE32<RomulusM>),
    T(StreamBE32<RomulusT>),
}

impl Stream {
    pub(crate) fn new(key: &SecretKey, parameters: Parameters) -> Self {
        let (key, prefix) = (key.bytes().into(), &parameters.nonce_prefix.into());
        let cipher = match parameters.mode {
            Mode::N => Cipher::N(StreamBE32::new(key, prefix)),
            Mode::M => Cipher::M(StreamBE32::new(key, prefix)),
            Mode::T => Cipher::T(StreamBE32::new(key, prefix)),
        };
        Self { cipher, parameters }
    }

    /// Encrypts `buffer` and appends the tag.
    pub(crate) fn seal(&self, position: Position, buffer: &mut Vec<u8>) -> aead::Result<()> {
        let Position { number, is_last } = position;
        let header = &self.parameters.to_bytes();
        match &self.cipher {
            Cipher::N(stream) => stream.encrypt_in_place(number, is_last, header, buffer),
            Cipher::M(stream) => stream.encrypt_in_place(number, is_last, header, buffer),
            Cipher::T(stream) => stream.encrypt_in_place(number, is_last, header, buffer),
        }
    }

    /// Decrypts `buffer` and removes the tag. On failure `buffer` is unchanged.
    pub(crate) fn open(&self, position: Position, buffer: &mut Vec<u8>) -> aead::Result<()> {
        let Position { number, is_last } = position;
        let header = &self.parameters.to_bytes();
        match &self.cipher {
            Cipher::N(stream) => stream.decrypt_in_place(number, is_last, header, buffer),
            Cipher::M(stream) => stream.decrypt_in_place(number, is_last, header, buffer),
            Cipher::T(stream) => stream.decrypt_in_place(number, is_last, header, buffer),
        }
    }

    pub(crate) fn key_check(&self) -> aead::Result<KeyCheck> {
        let mut tag = Vec::new();
        self.seal(KEY_CHECK, &mut tag)?;
        tag.try_into().map_err(|_| aead::Error)
    }

    pub(crate) fn accepts(&self, key_check: KeyCheck) -> bool {
        self.open(KEY_CHECK, &mut key_check.to_vec()).is_ok()
    }
}
