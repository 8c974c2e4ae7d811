//! One message on its way through a mode: the tag check, and what follows a forgery.

use crate::backend::Block;
use aead::{Error, Result};
use subtle::ConstantTimeEq;

/// What a mode has to do with a message next, or how it ended.
///
/// ```text
/// Sealing ────────────────────────────────> Done
/// Opening ──┬── the tag is right ─────────> Done
///           └── it is wrong ──> Restoring ──> Refused
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Sealing,
    /// The buffer may hold unverified plaintext during and after this.
    Opening,
    /// Turning what `Opening` left back into the ciphertext.
    Restoring,
    Done,
    Refused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Encrypt,
    Decrypt,
}

/// A message that is encrypted or decrypted in place.
///
/// Whoever drives a mode, alone or in a lane, runs it for as long as the message
/// [is pending](Self::is_pending), and [advances](Self::advance) the message after each run.
pub(crate) struct Message<'a> {
    pub(crate) ad: &'a [u8],
    pub(crate) buffer: &'a mut [u8],
    /// The tag that was received, or the one that was made.
    pub(crate) tag: Block,
    /// A shorter tag is followed by zeros.
    pub(crate) tag_len: u8,
    pub(crate) status: Status,
    is_authentic: bool,
}

impl<'a> Message<'a> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn to_seal(ad: &'a [u8], buffer: &'a mut [u8], tag_len: usize) -> Self {
        debug_assert!(tag_len <= 16);
        Self {
            ad,
            buffer,
            tag: [0; 16],
            tag_len: tag_len as u8,
            status: Status::Sealing,
            is_authentic: false,
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn to_open(ad: &'a [u8], buffer: &'a mut [u8], tag: &[u8]) -> Self {
        let mut message = Self::to_seal(ad, buffer, tag.len());
        match tag.first_chunk() {
            Some(whole) => message.tag = super::copy(whole),
            None => message.tag[..tag.len()].copy_from_slice(tag),
        }
        message.status = Status::Opening;
        message
    }

    /// `tag` with zeros in place of the bytes that this message's tag does not have.
    #[inline(always)]
    pub(crate) fn truncated(&self, tag: Block) -> Block {
        match self.tag_len {
            16.. => tag,
            len => (u128::from_le_bytes(tag) & !(u128::MAX << (8 * len))).to_le_bytes(),
        }
    }

    #[inline(always)]
    pub(crate) fn direction(&self) -> Direction {
        match self.status {
            Status::Opening => Direction::Decrypt,
            _ => Direction::Encrypt,
        }
    }

    /// Takes the tag that the mode has computed: keeps it when sealing, and checks it when opening.
    /// The right tag of a forgery is itself a forgery, so it never leaves the guard.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn use_tag(&mut self, computed: Block) {
        match self.status {
            Status::Sealing => self.tag = computed,
            Status::Opening => self.is_authentic = tags_match(computed, &self.tag),
            _ => {}
        }
    }

    /// Takes the verdict of a mode that has checked the tag without handing over the right one.
    #[inline(always)]
    pub(crate) fn use_verdict(&mut self, is_authentic: bool) {
        debug_assert!(self.status == Status::Opening);
        self.is_authentic = is_authentic;
    }

    /// Whether a tag has been checked, and was right.
    #[inline(always)]
    pub(crate) fn is_authentic(&self) -> bool {
        self.is_authentic
    }

    #[inline(always)]
    pub(crate) fn is_pending(&self) -> bool {
        !matches!(self.status, Status::Done | Status::Refused)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn advance(&mut self) {
        self.status = match self.status {
            Status::Opening if !self.is_authentic => Status::Restoring,
            Status::Restoring | Status::Refused => Status::Refused,
            _ => Status::Done,
        };
    }

    /// Lets the mode `process` the message until nothing is pending.
    #[inline(always)]
    pub(crate) fn complete(&mut self, mut process: impl FnMut(&mut Self)) {
        while self.is_pending() {
            process(self);
            self.advance();
        }
    }

    #[inline(always)]
    pub(crate) fn verdict(&self) -> Result<()> {
        match self.status {
            Status::Done => Ok(()),
            _ => Err(Error),
        }
    }
}

/// Compares in constant time. The verdict is the only thing about a secret that is branched on.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn tags_match(computed: Block, received: &Block) -> bool {
    let difference = u128::from_ne_bytes(computed) ^ u128::from_ne_bytes(*received);
    let folded = (difference >> 64) as u64 | difference as u64;
    let folded = (folded >> 32) as u32 | folded as u32;
    folded.ct_eq(&0).into()
}

#[cfg(test)]
mod tests {
    /// Folding the difference with XOR would refuse every single flipped bit, but not these.
    #[test]
    fn equal_differences_in_two_bytes_do_not_cancel() {
        for second in 1..16 {
            for first in 0..second {
                let mut received = [0; 16];
                (received[first], received[second]) = (1, 1);
                assert!(!super::tags_match([0; 16], &received), "{received:?}");
            }
        }
    }
}
