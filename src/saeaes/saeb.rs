//! SAEB, by Naito, Matsui, Sugawara and Suzuki: one chain through the associated data, the nonce
//! and the message, whose state is one block.
//!
//! It restores a forgery by encrypting it again, which takes the same calls as sealing.

use crate::backend::{Backend, Block, Guard};
use crate::mode::padding::{crypt_short, padded};
use crate::mode::{Direction, Message};
use cipher::{
    BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, consts::U16,
};

/// The stack that is erased for the cipher's own functions, which cannot note their frames.
pub(super) type CipherFrames = [usize; 128];

const MESSAGE_BLOCK_LEN: usize = 8;

/// What the state's last byte gets.
mod domain {
    pub(super) const WHOLE_END: u8 = 1;
    pub(super) const SHORT_END: u8 = 2;
    pub(super) const NONCE: u8 = 3;
}

/// Runs the mode until nothing is pending. `ad_block_len` is 8 or 15.
pub(super) fn complete(
    cipher: &impl BlockCipherEncrypt<BlockSize = U16>,
    ad_block_len: usize,
    nonce: &[u8; 15],
    message: &mut Message<'_>,
) {
    Backend::detect().guard(move |guard| {
        message.complete(|message| {
            cipher.encrypt_with_backend(Saeb {
                guard,
                ad_block_len,
                nonce,
                message,
            });
        });
    });
}

/// A whole message is one closure, so that the cipher chooses its code once.
struct Saeb<'a, 'b> {
    guard: Guard<'a>,
    ad_block_len: usize,
    nonce: &'a [u8; 15],
    message: &'a mut Message<'b>,
}

impl BlockSizeUser for Saeb<'_, '_> {
    type BlockSize = U16;
}

impl BlockCipherEncClosure for Saeb<'_, '_> {
    #[inline(always)]
    fn call<B: BlockCipherEncBackend<BlockSize = U16>>(self, cipher: &B) {
        let (ad_block_len, message) = (self.ad_block_len, self.message);
        self.guard.mark.note_with_room_for::<CipherFrames>();
        let state = &mut [0; 16];

        let mut ad = message.ad;
        let block_mask = u128::MAX >> if ad_block_len == 8 { 64 } else { 8 };
        while ad.len() > ad_block_len {
            absorb(cipher, state, u128::from_le_bytes(padded(ad)) & block_mask);
            ad = &ad[ad_block_len..];
        }
        let last = last_block(padded(ad), ad.len() == ad_block_len, block_mask);
        absorb(cipher, state, last);

        let mut nonce = [domain::NONCE; 16];
        nonce[..15].copy_from_slice(self.nonce);
        absorb(cipher, state, u128::from_le_bytes(nonce));

        let direction = message.direction();
        let mut rest = &mut *message.buffer;
        while let (MESSAGE_BLOCK_LEN.., Some(block)) =
            (rest.len().saturating_sub(1), rest.first_chunk_mut())
        {
            let input = u64::from_le_bytes(*block);
            let output = input ^ u128::from_le_bytes(*state) as u64;
            *block = output.to_le_bytes();
            let plaintext = match direction {
                Direction::Encrypt => input,
                Direction::Decrypt => output,
            };
            absorb(cipher, state, plaintext.into());
            rest = &mut rest[MESSAGE_BLOCK_LEN..];
        }
        let mut plaintext = *state;
        crypt_short(rest, &mut plaintext, direction);
        let last = last_block(plaintext, rest.len() == MESSAGE_BLOCK_LEN, u64::MAX.into());
        absorb(cipher, state, last);
        message.use_tag(message.truncated(*state));
    }
}

/// `block` is little-endian.
#[inline(always)]
fn absorb(cipher: &impl BlockCipherEncBackend<BlockSize = U16>, state: &mut Block, block: u128) {
    let mut sum = cipher::Array::from(block.to_le_bytes());
    crate::mode::xor_into(&mut sum, state);
    cipher.encrypt_block_inplace(&mut sum);
    *state = sum.0;
}

/// The padding of a whole block falls outside `block_mask`, and so is dropped.
#[inline(always)]
fn last_block(padded: Block, is_whole: bool, block_mask: u128) -> u128 {
    let domain = match is_whole {
        true => domain::WHOLE_END,
        false => domain::SHORT_END,
    };
    u128::from_le_bytes(padded) & block_mask | u128::from(domain) << 120
}
