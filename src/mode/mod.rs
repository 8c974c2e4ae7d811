//! What every AEAD shares: limits, the tag check and failure behaviour.

mod aead_type;
mod keyed;

pub(crate) use aead_type::aead_type;
pub(crate) use keyed::Keyed;

use crate::backend::{Backend, Block};
use crate::wipe::wipe;
use aead::{Error, Result};
use subtle::ConstantTimeEq;

/// One message under one key, encrypted or decrypted in place. It is passed by reference, since
/// each copy would add to firmware's stack.
pub(crate) struct Message<'a> {
    pub(crate) key: &'a Block,
    pub(crate) nonce: &'a Block,
    pub(crate) ad: &'a [u8],
    pub(crate) buffer: &'a mut [u8],
}

impl Message<'_> {
    /// Key, nonce, associated data and buffer.
    #[inline(always)]
    pub(crate) fn parts(&mut self) -> (&Block, &Block, &[u8], &mut [u8]) {
        (self.key, self.nonce, self.ad, self.buffer)
    }
}

pub(crate) trait Mode {
    /// Whether the specification allows these lengths.
    #[inline]
    fn accepts(ad_len: usize, message_len: usize) -> bool {
        (ad_len as u64).saturating_add(message_len as u64) <= 1 << 59
    }

    /// Encrypts, and returns the tag.
    fn seal(backend: Backend, message: &mut Message<'_>) -> Block;

    /// Decrypts. After an error the buffer may hold unverified plaintext.
    fn open(backend: Backend, message: &mut Message<'_>, tag: &Block) -> Result<()>;

    /// Turns what a failed `open` left back into the ciphertext.
    fn restore(backend: Backend, message: &mut Message<'_>, tag: &Block);
}

/// Compares in constant time. The verdict is the only thing about a secret that is branched on.
pub(crate) fn verify(mut expected: Block, received: &Block) -> Result<()> {
    let difference = u128::from_ne_bytes(expected) ^ u128::from_ne_bytes(*received);
    // The right tag for a forged message is a forgery.
    wipe(&mut expected, [0; 16]);
    let folded = (difference >> 64) as u64 | difference as u64;
    let folded = (folded >> 32) as u32 | folded as u32;
    match folded.ct_eq(&0).into() {
        true => Ok(()),
        false => Err(Error),
    }
}

/// Decrypts, and leaves the ciphertext in the buffer if the tag is wrong.
pub(crate) fn open_or_restore<M: Mode>(
    backend: Backend,
    message: &mut Message<'_>,
    tag: &Block,
) -> Result<()> {
    let verdict = M::open(backend, message, tag);
    if verdict.is_err() {
        M::restore(backend, message, tag);
    }
    verdict
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Folding the difference with XOR would refuse every single flipped bit, but not these.
    #[test]
    fn equal_differences_in_two_bytes_do_not_cancel() {
        for second in 1..16 {
            for first in 0..second {
                let mut received = [0; 16];
                (received[first], received[second]) = (1, 1);
                assert!(verify([0; 16], &received).is_err(), "{received:?}");
            }
        }
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn the_limit_is_on_the_sum_of_the_lengths() {
        let accepts = <crate::romulus::N<40>>::accepts;
        assert!(accepts(1 << 59, 0) && accepts(0, 1 << 59) && accepts(1 << 58, 1 << 58));
        assert!(!accepts(1 << 59, 1) && !accepts(1, 1 << 59));
        assert!(!accepts(usize::MAX, 2));
    }
}
