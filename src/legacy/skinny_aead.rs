//! SKINNY-AEAD M1, from "SKINNY-AEAD and SKINNY-Hash" by Beierle et al. Every block has its own
//! TK1 and waits for no other, so long inputs run on the wide kernel.

use crate::backend::{Backend, Block, Bytes};
use crate::mode::{Message, Mode, verify};
use crate::romulus::xor_into;
use crate::skinny::Variant;
use crate::wipe::wipe;
use core::marker::PhantomData;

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

pub(super) struct SkinnyAead<C>(PhantomData<C>);

impl<C: Variant> Mode for SkinnyAead<C> {
    /// No length that fits in 64 bits can wrap the counter.
    fn accepts(_: usize, _: usize) -> bool {
        true
    }

    fn seal(backend: Backend, message: &mut Message<'_>) -> Block {
        pass::<C, false>(backend, message)
    }

    fn open(backend: Backend, message: &mut Message<'_>, tag: &Block) -> aead::Result<()> {
        verify(pass::<C, true>(backend, message), tag)
    }

    fn restore(backend: Backend, message: &mut Message<'_>, _tag: &Block) {
        let (key, nonce, _, buffer) = message.parts();
        Self::seal(
            backend,
            &mut Message {
                key,
                nonce,
                ad: &[],
                buffer,
            },
        );
    }
}

/// Numbered calls under one key and nonce.
struct Calls<'a, C> {
    cipher: &'a C,
    counter: u64,
}

impl<'a, C: Variant> Calls<'a, C> {
    fn new(cipher: &'a C) -> Self {
        Self { cipher, counter: 1 }
    }

    fn next_tk1(&mut self, domain: u8) -> Block {
        let tk1 = u128::from(self.counter) | u128::from(domain) << 120;
        // Multiplies by x, modulo x^64 + x^4 + x^3 + x + 1.
        self.counter = (self.counter << 1) ^ u64::from((self.counter >> 63) as u32 * 0x1b);
        tk1.to_le_bytes()
    }

    fn one(&mut self, domain: u8, mut block: Block) -> Bytes {
        self.cipher.run::<false>(&self.next_tk1(domain), &mut block);
        Bytes(block)
    }

    /// `blocks` is at most [`CHUNK`] whole blocks.
    fn many<const DECRYPT: bool>(&mut self, domain: u8, blocks: &mut [u8]) {
        let mut tweaks = [[0; 16]; CHUNK];
        for tweak in tweaks.iter_mut().take(blocks.len() / 16) {
            *tweak = self.next_tk1(domain);
        }
        self.cipher
            .run::<DECRYPT>(&tweaks.as_flattened()[..blocks.len()], blocks);
    }
}

fn pad(rest: &[u8]) -> Block {
    let mut padded = [0; 16];
    xor_into(&mut padded, rest);
    padded[rest.len() % 16] = 0x80;
    padded
}

fn add_blocks(mut sum: Bytes, mut blocks: &[u8]) -> Bytes {
    while let Some((block, rest)) = blocks.split_first_chunk() {
        (sum, blocks) = (sum ^ Bytes(*block), rest);
    }
    sum
}

fn authenticate<C: Variant>(cipher: &C, ad: &[u8]) -> Bytes {
    let (mut calls, mut sum) = (Calls::new(cipher), Bytes([0; 16]));
    let (whole, rest) = ad.split_at(ad.len() / 16 * 16);
    for chunk in whole.chunks(16 * CHUNK) {
        let mut buffer = [0; 16 * CHUNK];
        let blocks = &mut buffer[..chunk.len()];
        blocks.copy_from_slice(chunk);
        calls.many::<false>(domain::AD, blocks);
        sum = add_blocks(sum, blocks);
        wipe(&mut buffer, [0; 16 * CHUNK]);
    }
    if !rest.is_empty() {
        sum = sum ^ calls.one(domain::AD_REST, pad(rest));
    }
    sum
}

/// Either direction; returns the tag.
fn pass<C: Variant, const DECRYPT: bool>(backend: Backend, message: &mut Message<'_>) -> Block {
    let mut words = [*message.nonce, *message.key];
    let cipher = C::expand(1, words.as_flattened(), backend);
    wipe(&mut words, [[0; 16]; 2]);

    let (mut calls, mut sum) = (Calls::new(&cipher), Bytes([0; 16]));
    let (whole, rest) = message.buffer.split_at_mut(message.buffer.len() / 16 * 16);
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
        let input = pad(rest);
        xor_into(rest, &calls.one(domain::MESSAGE_REST, [0; 16]).0);
        sum = sum ^ Bytes(if DECRYPT { pad(rest) } else { input });
        tag_domain = domain::TAG_AFTER_REST;
    }
    (calls.one(tag_domain, sum.0) ^ authenticate(&cipher, message.ad)).0
}
