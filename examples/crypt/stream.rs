//! The STREAM construction over whichever mode a file names. A *frame* is a message and its tag.

use skinny_romulus::batch::{self, Decrypt, Encrypt};
use skinny_romulus::{Member, Nonce, Romulus};

use crate::chunks::{CHUNK_LEN, TAG_LEN};
use crate::header::{Mode, NoncePrefix, Parameters};
use crate::key_file::SecretKey;

/// Chunks count from 1, which leaves this number to the header.
pub(crate) const KEY_CHECK: u32 = 0;

pub(crate) struct Stream {
    cipher: Romulus,
    prefix: NoncePrefix,
    header: Vec<u8>,
}

impl Stream {
    pub(crate) fn new(key: &SecretKey, parameters: Parameters) -> Self {
        let member = match parameters.mode {
            Mode::N => Member::N,
            Mode::M => Member::M,
            Mode::T => Member::T,
        };
        Self {
            cipher: Romulus::new(member, key.bytes().into()),
            prefix: parameters.nonce_prefix,
            header: parameters.to_bytes().into(),
        }
    }

    pub(crate) fn sealing<'a>(&'a self, number: u32, frame: &'a mut [u8]) -> Encrypt<'a> {
        let nonce = self.nonce(number, frame);
        Encrypt::attached(&self.cipher, &nonce, &self.header, frame)
    }

    pub(crate) fn opening<'a>(&'a self, number: u32, frame: &'a mut [u8]) -> Decrypt<'a> {
        let nonce = self.nonce(number, frame);
        Decrypt::attached(&self.cipher, &nonce, &self.header, frame)
    }

    /// A frame that does not open is unchanged, so it can be tried under another number.
    pub(crate) fn opens(&self, number: u32, frame: &mut [u8]) -> bool {
        batch::decrypt(&mut [self.opening(number, frame)]).is_ok()
    }

    /// A message's place in the file is part of its nonce, so it opens nowhere else.
    fn nonce(&self, number: u32, frame: &[u8]) -> Nonce {
        let is_last = number != KEY_CHECK && frame.len() < CHUNK_LEN + TAG_LEN;
        let bytes = self.prefix.into_iter().chain(number.to_be_bytes());
        bytes.chain([is_last.into()]).collect()
    }
}
