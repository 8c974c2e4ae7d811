//! Blocks under one key with their known ciphertexts, and the ways to run them.

use crate::{
    case::{Placement, random_bytes},
    ciphers::{Cipher, Direction, Variant},
};
use skinny_romulus::{Backend, cipher::InOutBuf};
use std::iter::successors;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Call {
    EachBlock,
    Slice,
    /// Is given only the first tweak.
    Consecutive,
}

pub(crate) struct BlockCase {
    pub(crate) variant: &'static Variant,
    pub(crate) key: Vec<u8>,
    /// One for each block.
    pub(crate) tweaks: Vec<u8>,
    pub(crate) plaintext: Vec<u8>,
    pub(crate) ciphertext: Vec<u8>,
}

impl BlockCase {
    /// Has the reference compute the other text from `input`.
    pub(crate) fn new(
        variant: &'static Variant,
        direction: Direction,
        key: &[u8],
        tweaks: &[u8],
        input: &[u8],
    ) -> Self {
        let run = |(i, block)| {
            variant
                .reference
                .run(direction, key, tweak_of(variant, tweaks, i), block)
        };
        let output = input
            .chunks(variant.block_len)
            .enumerate()
            .flat_map(run)
            .collect();
        let (plaintext, ciphertext) = match direction {
            Direction::Encrypt => (input.to_vec(), output),
            Direction::Decrypt => (output, input.to_vec()),
        };
        Self {
            variant,
            key: key.to_vec(),
            tweaks: tweaks.to_vec(),
            plaintext,
            ciphertext,
        }
    }

    pub(crate) fn random(variant: &'static Variant, count: usize) -> Self {
        let key = random_bytes(1, variant.key_len);
        let tweaks = random_bytes(2, count * variant.tweak_len);
        let plaintext = random_bytes(3, count * variant.block_len);
        Self::new(variant, Direction::Encrypt, &key, &tweaks, &plaintext)
    }

    /// Block `i` has the tweak `first_tweak + i`, counted here a byte at a time.
    pub(crate) fn consecutive(
        variant: &'static Variant,
        key: &[u8],
        first_tweak: &[u8],
        plaintext: &[u8],
    ) -> Self {
        let tweaks = successors(Some(first_tweak.to_vec()), |tweak| Some(next_tweak(tweak)));
        let count = plaintext.len() / variant.block_len;
        let tweaks: Vec<_> = tweaks.take(count).flatten().collect();
        Self::new(variant, Direction::Encrypt, key, &tweaks, plaintext)
    }

    pub(crate) fn prefix(&self, count: usize) -> Self {
        let len = count * self.variant.block_len;
        Self {
            variant: self.variant,
            key: self.key.clone(),
            tweaks: self.tweaks[..count * self.variant.tweak_len].to_vec(),
            plaintext: self.plaintext[..len].to_vec(),
            ciphertext: self.ciphertext[..len].to_vec(),
        }
    }

    pub(crate) fn cipher(&self, backend: Backend) -> Box<dyn Cipher> {
        (self.variant.on)(backend, &self.key)
    }

    /// Each direction, with its input and its output.
    pub(crate) fn directions(&self) -> [(Direction, &[u8], &[u8]); 2] {
        [
            (Direction::Encrypt, &self.plaintext, &self.ciphertext),
            (Direction::Decrypt, &self.ciphertext, &self.plaintext),
        ]
    }

    /// Those that can express this case's tweaks.
    pub(crate) fn calls(&self) -> impl Iterator<Item = Call> {
        let tweaks = || self.tweaks.chunks(self.variant.tweak_len);
        let is_consecutive = !self.tweaks.is_empty()
            && (tweaks().zip(tweaks().skip(1))).all(|(tweak, next)| next_tweak(tweak) == next);
        let consecutive = is_consecutive.then_some(Call::Consecutive);
        [Call::EachBlock, Call::Slice]
            .into_iter()
            .chain(consecutive)
    }

    pub(crate) fn run(
        &self,
        cipher: &dyn Cipher,
        call: Call,
        direction: Direction,
        tweaks: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
    ) {
        match call {
            Call::Slice => cipher.blocks(direction, tweaks, buffer),
            Call::Consecutive => {
                // With no blocks there is no first tweak, and any will do.
                let first = tweaks.get(..self.variant.tweak_len);
                let first = first.unwrap_or(&[0; 32][..self.variant.tweak_len]);
                cipher.consecutive(direction, first, buffer);
            }
            Call::EachBlock => {
                for i in 0..buffer.len() / self.variant.block_len {
                    let (block, rest) = buffer.split_at(self.variant.block_len);
                    cipher.block(direction, tweak_of(self.variant, tweaks, i), block);
                    buffer = rest;
                }
            }
        }
    }

    /// Checks both directions, in place and separate.
    pub(crate) fn assert_holds_for(&self, cipher: &dyn Cipher, call: Call, origin: &str) {
        let (name, block_len) = (self.variant.name, self.variant.block_len);
        let count = self.plaintext.len() / block_len;
        for (direction, input, expected) in self.directions() {
            for placement in Placement::ALL {
                let mut output = vec![0; input.len()];
                let buffer = placement.buffer(input, &mut output);
                self.run(cipher, call, direction, &self.tweaks, buffer);
                assert!(
                    output == expected,
                    "{name}, {origin}, {direction:?}, {call:?}, {placement:?}: block {} of {count}",
                    output
                        .iter()
                        .zip(expected)
                        .take_while(|(a, b)| a == b)
                        .count()
                        / block_len,
                );
            }
        }
    }

    pub(crate) fn assert_holds_on(&self, backend: Backend) {
        let cipher = self.cipher(backend);
        for call in self.calls() {
            self.assert_holds_for(&*cipher, call, backend.name());
        }
    }

    pub(crate) fn assert_holds(&self) {
        Backend::available().for_each(|backend| self.assert_holds_on(backend));
    }
}

fn next_tweak(tweak: &[u8]) -> Vec<u8> {
    let mut next = tweak.to_vec();
    for byte in &mut next {
        *byte = byte.wrapping_add(1);
        if *byte != 0 {
            break;
        }
    }
    next
}

fn tweak_of<'a>(variant: &Variant, tweaks: &'a [u8], block: usize) -> &'a [u8] {
    &tweaks[block * variant.tweak_len..][..variant.tweak_len]
}
