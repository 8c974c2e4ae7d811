//! Blocks under one key with their known ciphertexts, and the ways to run them.

use crate::{
    case::{Placement, random_bytes},
    ciphers::{Cipher, Direction, Variant},
};
use skinny_romulus::{Backend, cipher::InOutBuf};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Call {
    EachBlock,
    Slice,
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

    pub(crate) fn calls(&self) -> impl Iterator<Item = Call> {
        let slice = self.variant.takes_slices().then_some(Call::Slice);
        [Call::EachBlock].into_iter().chain(slice)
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

fn tweak_of<'a>(variant: &Variant, tweaks: &'a [u8], block: usize) -> &'a [u8] {
    &tweaks[block * variant.tweak_len..][..variant.tweak_len]
}
