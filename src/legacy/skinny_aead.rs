//! SKINNY-AEAD M1, from "SKINNY-AEAD and SKINNY-Hash" by Beierle et al. Every block has its own
//! TK1 and waits for no other, so long inputs run on the bitsliced kernel.

use crate::backend::skinny::StoredKeys;
use crate::backend::{Block, Guard};
use crate::mode::padding::{crypt_short, padded};
use crate::mode::{Direction, Message, Status};

/// The blocks that go to the cipher at once: one pass of the widest kernel.
const CHUNK: usize = if cfg!(simd) { 64 } else { 8 };

mod domain {
    pub(super) const MESSAGE: u8 = 0x00;
    pub(super) const MESSAGE_REST: u8 = 0x01;
    pub(super) const AD: u8 = 0x02;
    pub(super) const AD_REST: u8 = 0x03;
    pub(super) const TAG: u8 = 0x04;
    pub(super) const TAG_AFTER_REST: u8 = 0x05;
}

/// No length that fits in 64 bits can wrap the counter.
#[inline]
pub(super) fn accepts(_: usize, _: usize) -> bool {
    true
}

#[inline(never)]
pub(super) fn process<const ROUNDS: usize>(
    guard: Guard<'_>,
    key: &Block,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    guard.mark.note();
    let words = [*nonce, *key];
    let cipher = &StoredKeys::<8, ROUNDS>::wrapped(guard, 1, words.as_flattened(), |keys| keys);
    let sum = match message.status {
        Status::Opening => crypt::<ROUNDS, true>(Numbered::new(guard, cipher), message.buffer),
        _ => crypt::<ROUNDS, false>(Numbered::new(guard, cipher), message.buffer),
    };
    if message.status != Status::Restoring {
        message
            .use_tag((sum ^ authenticate(Numbered::new(guard, cipher), message.ad)).to_ne_bytes());
    }
}

/// Numbered calls under one key and nonce.
struct Numbered<'a, const ROUNDS: usize> {
    guard: Guard<'a>,
    cipher: &'a StoredKeys<8, ROUNDS>,
    counter: u64,
}

impl<'a, const ROUNDS: usize> Numbered<'a, ROUNDS> {
    fn new(guard: Guard<'a>, cipher: &'a StoredKeys<8, ROUNDS>) -> Self {
        let counter = 1;
        Self {
            guard,
            cipher,
            counter,
        }
    }

    fn next_tk1(&mut self, domain: u8) -> Block {
        let tk1 = u128::from(self.counter) | u128::from(domain) << 120;
        // Multiplies by x, modulo x^64 + x^4 + x^3 + x + 1.
        self.counter =
            (self.counter << 1) ^ u64::from(((self.counter >> 63) as u32).wrapping_neg() & 0x1b);
        tk1.to_le_bytes()
    }

    fn one(&mut self, domain: u8, mut block: Block) -> u128 {
        let tk1 = self.next_tk1(domain);
        self.cipher.crypt::<false>(self.guard, &tk1, &mut block);
        u128::from_ne_bytes(block)
    }

    /// `blocks` is at most [`CHUNK`] whole blocks.
    fn many<const DECRYPT: bool>(&mut self, domain: u8, blocks: &mut [u8]) {
        let mut tweaks = [[0; 16]; CHUNK];
        for tweak in tweaks.iter_mut().take(blocks.len() / 16) {
            *tweak = self.next_tk1(domain);
        }
        self.cipher
            .crypt::<DECRYPT>(self.guard, &tweaks.as_flattened()[..blocks.len()], blocks);
    }
}

fn add_blocks(mut sum: u128, mut blocks: &[u8]) -> u128 {
    while let Some((block, rest)) = blocks.split_first_chunk() {
        (sum, blocks) = (sum ^ u128::from_ne_bytes(*block), rest);
    }
    sum
}

fn authenticate<const ROUNDS: usize>(mut calls: Numbered<'_, ROUNDS>, ad: &[u8]) -> u128 {
    let mut sum = 0;
    let (whole, rest) = ad.split_at(ad.len() / 16 * 16);
    for chunk in whole.chunks(16 * CHUNK) {
        let mut buffer = [0; 16 * CHUNK];
        let blocks = &mut buffer[..chunk.len()];
        blocks.copy_from_slice(chunk);
        calls.many::<false>(domain::AD, blocks);
        sum = add_blocks(sum, blocks);
    }
    if !rest.is_empty() {
        sum ^= calls.one(domain::AD_REST, padded(rest));
    }
    sum
}

/// Encrypts or decrypts `buffer`, and returns its share of the tag.
fn crypt<const ROUNDS: usize, const DECRYPT: bool>(
    mut calls: Numbered<'_, ROUNDS>,
    buffer: &mut [u8],
) -> u128 {
    let mut sum = 0;
    let (whole, rest) = buffer.split_at_mut(buffer.len() / 16 * 16);
    for chunk in whole.chunks_mut(16 * CHUNK) {
        if !DECRYPT {
            sum = add_blocks(sum, chunk);
        }
        calls.many::<DECRYPT>(domain::MESSAGE, chunk);
        if DECRYPT {
            sum = add_blocks(sum, chunk);
        }
    }
    let mut tag_domain = domain::TAG;
    if !rest.is_empty() {
        let mut block = calls.one(domain::MESSAGE_REST, [0; 16]).to_ne_bytes();
        let direction = match DECRYPT {
            false => Direction::Encrypt,
            true => Direction::Decrypt,
        };
        crypt_short(rest, &mut block, direction);
        sum ^= u128::from_ne_bytes(block);
        tag_domain = domain::TAG_AFTER_REST;
    }
    calls.one(tag_domain, sum.to_ne_bytes())
}
