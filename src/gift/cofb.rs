//! GIFT-COFB, by Banik et al.: one chain through the nonce, the associated data and the message.
//!
//! It restores a forgery by encrypting it again, which takes the same calls as sealing.

use crate::backend::gift::{self, Kernel, Work};
use crate::backend::{Block, Guard};
use crate::mode::padding::{crypt_short, padded};
use crate::mode::{Direction, Message};

#[inline(always)]
pub(super) fn process(guard: Guard<'_>, key: &Block, nonce: &Block, message: &mut Message<'_>) {
    gift::process(guard, key, Cofb(nonce, message));
}

struct Cofb<'a, 'b>(&'a Block, &'a mut Message<'b>);

/// The secret offset that each block's first half gets: an element of GF(2^64).
#[derive(Clone, Copy)]
struct Mask(u64);

impl Mask {
    /// Multiplies by x, modulo x^64 + x^4 + x^3 + x + 1.
    #[inline(always)]
    fn doubled(self) -> Self {
        let carries = ((self.0 >> 32) as i32 >> 31) as u32;
        Self(self.0 << 1 ^ u64::from(carries & 0x1b))
    }

    #[inline(always)]
    fn tripled(self) -> Self {
        Self(self.0 ^ self.doubled().0)
    }

    /// The mask of the next block, given the bytes that are left of its input.
    #[inline(always)]
    fn next(self, left: usize) -> Self {
        match left {
            17.. => self.doubled(),
            16 => self.tripled(),
            _ => self.tripled().tripled(),
        }
    }
}

/// The input of the next call, after one that gave `state`.
#[inline(always)]
fn fed<K: Kernel>(kernel: K, state: K::State, block: Block, mask: Mask) -> K::State {
    kernel.feedback(state) ^ kernel.load(u128::from_be_bytes(block) ^ u128::from(mask.0) << 64)
}

impl Work for Cofb<'_, '_> {
    #[inline(always)]
    fn blocks(&self) -> usize {
        self.1.ad.len() / 16 + self.1.buffer.len() / 16
    }

    #[inline(always)]
    fn on_kernel<K: Kernel>(self, kernel: K) {
        let Self(nonce, message) = self;
        let state = &mut kernel.load(u128::from_be_bytes(*nonce));
        kernel.encrypt(state);
        let mut mask = Mask((kernel.store(*state) >> 64) as u64);

        // Empty associated data is one short block.
        let mut ad = message.ad;
        loop {
            mask = mask.next(ad.len());
            if ad.len() <= 16 && message.buffer.is_empty() {
                mask = mask.tripled().tripled();
            }
            *state = fed(kernel, *state, padded(ad), mask);
            kernel.encrypt(state);
            match ad.get(16..) {
                Some(rest @ [_, ..]) => ad = rest,
                _ => break,
            }
        }

        let direction = message.direction();
        let mut rest = &mut *message.buffer;
        while !rest.is_empty() {
            mask = mask.next(rest.len());
            let keystream = kernel.store(*state);
            *state = if let Some(whole) = rest.first_chunk_mut() {
                let input = *whole;
                *whole = (u128::from_be_bytes(input) ^ keystream).to_be_bytes();
                // Adding the keystream as a state gives the plaintext without waiting for `store`.
                match direction {
                    Direction::Encrypt => fed(kernel, *state, input, mask),
                    Direction::Decrypt => fed(kernel, *state, input, mask) ^ *state,
                }
            } else {
                let block = &mut keystream.to_be_bytes();
                crypt_short(rest, block, direction);
                fed(kernel, *state, *block, mask)
            };
            kernel.encrypt(state);
            rest = rest.get_mut(16..).unwrap_or_default();
        }
        message.use_tag(kernel.store(*state).to_be_bytes());
    }
}
