//! Romulus-N3, from "Romulus v1.2". Its counter, domain byte and 12-byte tweak all share TK1.

use crate::backend::skinny::{Bytes, Encoding, StoredKeys, Unencoded};
use crate::backend::{Block, Guard};
use crate::mode::Message;
use crate::romulus::{Length, domain, feed, pad, piece, rest_from};

/// The counter's period is 2^24 - 1, and it would wrap silently.
const MAX_PIECES: u64 = (1 << 24) - 2;

/// The associated data alternates between pieces of 16 and of 12 bytes.
const PAIR: usize = 28;

#[inline]
pub(super) fn accepts(ad_len: usize, message_len: usize) -> bool {
    ad_len as u64 <= PAIR as u64 * MAX_PIECES / 2 && message_len as u64 <= 16 * MAX_PIECES
}

struct N3<'a> {
    guard: Guard<'a>,
    /// SKINNY-128-256.
    cipher: StoredKeys<8, 48>,
    counter: u32,
    state: Bytes,
}

impl N3<'_> {
    /// Multiplies by x, modulo x^24 + x^4 + x^3 + x + 1.
    fn step(&mut self) {
        self.counter =
            (self.counter << 1) ^ ((self.counter >> 23).wrapping_neg() & (1 << 24 | 0x1b));
    }

    #[inline]
    fn encrypt(&mut self, domain: u8, tweak: &[u8; 12]) {
        let mut tk1 = [0; 16];
        tk1[..4].copy_from_slice(&self.counter.to_le_bytes());
        tk1[3] = 0x80 | domain;
        tk1[4..].copy_from_slice(tweak);
        let mut block = Unencoded.store(self.state);
        self.cipher.crypt::<false>(self.guard, &tk1, &mut block);
        self.state = Unencoded.load(&block);
    }
}

/// It restores a forgery by encrypting it again.
#[cfg_attr(on_demand, inline)]
pub(super) fn process(guard: Guard<'_>, key: &Block, nonce: &[u8; 12], message: &mut Message<'_>) {
    guard.mark.note();
    let (ad, direction) = (message.ad, message.direction());
    let mut chain = N3 {
        guard,
        cipher: StoredKeys::wrapped(guard, 1, key, |keys| keys),
        counter: 1,
        state: Unencoded.load(&[0; 16]),
    };

    for pair in ad.chunks(PAIR).chain(ad.is_empty().then_some(ad)) {
        chain.state = chain.state ^ Unencoded.load(&piece(pair, 0));
        chain.step();
        if let Some(second @ [_, ..]) = pair.get(16..) {
            let tweak = second.try_into().unwrap_or_else(|_| pad(second));
            chain.encrypt(domain::N_AD, &tweak);
            chain.step();
        }
    }
    let ends_short = ad.is_empty() || !matches!(ad.len() % PAIR, 0 | 16);
    chain.encrypt(domain::n_ad_end(ends_short), nonce);

    let length = Length::of(message.buffer);
    chain.counter = 1;
    for index in 0..length.pieces {
        feed(
            Unencoded,
            &mut chain.state,
            rest_from(message.buffer, index),
            direction,
        );
        chain.step();
        match index + 1 == length.pieces {
            true => chain.encrypt(domain::n_message_end(length.ends_short), nonce),
            false => chain.encrypt(domain::N_MESSAGE, nonce),
        }
    }
    message.use_tag(Unencoded.store(Unencoded.output_map(chain.state)));
}

#[cfg(test)]
mod tests {
    use super::accepts;

    #[test]
    fn each_input_has_its_own_limit() {
        assert!(accepts(234_880_996, 268_435_424));
        assert!(!accepts(234_880_997, 0));
        assert!(!accepts(0, 268_435_425));
    }
}
