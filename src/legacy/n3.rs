//! Romulus-N3, from "Romulus v1.2". Its counter, domain byte and 12-byte tweak all share TK1.

use crate::backend::{Backend, Block, Bytes, Form, Plain};
use crate::mode::{Message, Mode, verify};
use crate::romulus::{Direction, Length, domain, feed, pad, piece};
use crate::skinny::{Skinny128_256, Variant};
use crate::wipe::wipe;

/// The counter's period is 2^24 - 1, and it would wrap silently.
const MAX_PIECES: u64 = (1 << 24) - 2;

/// The associated data alternates between pieces of 16 and of 12 bytes.
const PAIR: usize = 28;

pub(super) fn widen_nonce(nonce: &[u8; 12]) -> Block {
    let mut block = [0; 16];
    block[..12].copy_from_slice(nonce);
    block
}

pub(super) struct N3;

impl Mode for N3 {
    fn accepts(ad_len: usize, message_len: usize) -> bool {
        ad_len as u64 <= PAIR as u64 * MAX_PIECES / 2 && message_len as u64 <= 16 * MAX_PIECES
    }

    fn seal(backend: Backend, message: &mut Message<'_>) -> Block {
        pass(backend, message, Direction::Encrypt)
    }

    fn open(backend: Backend, message: &mut Message<'_>, tag: &Block) -> aead::Result<()> {
        verify(pass(backend, message, Direction::Decrypt), tag)
    }

    fn restore(backend: Backend, message: &mut Message<'_>, _tag: &Block) {
        Self::seal(backend, message);
    }
}

struct Chain {
    cipher: Skinny128_256,
    counter: u32,
    state: Bytes,
}

impl Chain {
    /// Multiplies by x, modulo x^24 + x^4 + x^3 + x + 1.
    fn step(&mut self) {
        self.counter = (self.counter << 1) ^ ((self.counter >> 23) * (1 << 24 | 0x1b));
    }

    fn encrypt(&mut self, domain: u8, tweak: &[u8; 12]) {
        let mut tk1 = [0; 16];
        tk1[..4].copy_from_slice(&self.counter.to_le_bytes());
        tk1[3] = 0x80 | domain;
        tk1[4..].copy_from_slice(tweak);
        self.cipher.run::<false>(&tk1, &mut self.state.0);
    }
}

/// Either direction; returns the tag.
fn pass(backend: Backend, message: &mut Message<'_>, direction: Direction) -> Block {
    let (key, nonce, ad, buffer) = message.parts();
    let [nonce @ .., _, _, _, _] = nonce;
    let mut chain = Chain {
        cipher: Skinny128_256::expand(1, key, backend),
        counter: 1,
        state: Bytes([0; 16]),
    };

    for pair in ad.chunks(PAIR).chain(ad.is_empty().then_some(ad)) {
        chain.state = chain.state ^ Bytes(piece(pair, 0));
        chain.step();
        if let Some(second @ [_, ..]) = pair.get(16..) {
            let tweak = second.try_into().unwrap_or_else(|_| pad(second));
            chain.encrypt(domain::N_AD, &tweak);
            chain.step();
        }
    }
    let ends_short = ad.is_empty() || !matches!(ad.len() % PAIR, 0 | 16);
    chain.encrypt(domain::n_ad_end(ends_short), nonce);

    let length = Length::of(buffer);
    chain.counter = 1;
    for index in 0..length.pieces {
        chain.state = feed(Plain, chain.state, buffer, index, direction);
        chain.step();
        chain.encrypt(domain::n_message(length, index + 1 == length.pieces), nonce);
    }
    let tag = Plain.output_map(chain.state).0;
    wipe(&mut chain.state.0, [0; 16]);
    tag
}

#[cfg(test)]
mod tests {
    use super::{Mode, N3};

    #[test]
    fn each_input_has_its_own_limit() {
        assert!(N3::accepts(234_880_996, 268_435_424));
        assert!(!N3::accepts(234_880_997, 0));
        assert!(!N3::accepts(0, 268_435_425));
    }
}
