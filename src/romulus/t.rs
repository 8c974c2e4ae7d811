//! Romulus-T: a keystream with a new key for every piece, then a hash of the ciphertext.

use super::compress::Chain;
use super::padding::{piece, xor_into};
use super::tweak::{Counter, domain};
use crate::backend::{Backend, Block, HalfTk1, Job, Kernel, PLUS_ROUNDS};
use crate::mode::{Message, Mode, verify};

pub(crate) struct T;

impl Mode for T {
    fn seal(backend: Backend, message: &mut Message<'_>) -> Block {
        backend.run(Keystream(message));
        backend.run(Authenticate(message))
    }

    fn open(backend: Backend, message: &mut Message<'_>, tag: &Block) -> aead::Result<()> {
        // The leakage argument of the design needs the check before any keystream.
        verify(backend.run(Authenticate(message)), tag)?;
        backend.run(Keystream(message));
        Ok(())
    }

    /// A failed `open` has not touched the buffer.
    fn restore(_: Backend, _: &mut Message<'_>, _: &Block) {}
}

/// A call that shares its tweakey with no other.
#[cfg_attr(not(unoptimized), inline(always))]
fn encrypt_once<K: Kernel>(
    kernel: K,
    tk1: HalfTk1,
    tweak: K::State,
    key: K::State,
    block: K::State,
) -> K::State {
    let schedule = &mut kernel.schedule::<PLUS_ROUNDS>(tweak, key);
    kernel.encrypt(schedule, tk1, block)
}

/// XORs the keystream into the buffer.
struct Keystream<'a, 'm>(&'a mut Message<'m>);

impl Job for Keystream<'_, '_> {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        let (key, nonce, _, buffer) = self.0.parts();
        if buffer.is_empty() {
            return;
        }
        let (nonce, zero) = (kernel.load(nonce), kernel.load(&[0; 16]));
        let tk1 = Counter::ZERO.tk1(domain::T_FIRST_KEY);
        let mut piece_key = encrypt_once(kernel, tk1, zero, kernel.load(key), nonce);
        let mut counter = Counter::START;
        let mut pieces = buffer.chunks_mut(16);
        while let Some(piece) = pieces.next() {
            let tk1 = counter.tk1(domain::T_KEYSTREAM);
            let keystream;
            // The last piece needs no next key.
            if pieces.len() == 0 {
                keystream = encrypt_once(kernel, tk1, zero, piece_key, nonce);
            } else {
                [keystream, piece_key] = kernel.encrypt_fork(tk1, piece_key, nonce);
            }
            match piece.first_chunk_mut() {
                Some(whole) => *whole = kernel.store(kernel.load(whole) ^ keystream),
                None => xor_into(piece, &kernel.store(keystream)),
            }
            counter.step();
        }
    }
}

/// Computes the tag of the ciphertext in the buffer.
struct Authenticate<'a, 'm>(&'a mut Message<'m>);

/// The pieces of a hashed field: none if it is empty, and otherwise always a padded one.
#[inline(always)]
fn field_pieces(field: &[u8]) -> usize {
    field.len() / 16 + usize::from(!field.is_empty())
}

impl Job for Authenticate<'_, '_> {
    type Output = Block;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) -> Block {
        let (key, nonce, ad, buffer) = self.0.parts();
        let ad_end = field_pieces(ad);
        let ciphertext_end = ad_end + field_pieces(buffer);
        let ciphertext_pieces = buffer.len().div_ceil(16);

        // The hash takes both fields, the nonce, and the count of ciphertext pieces.
        let last_block = ciphertext_end.div_ceil(2);
        let mut counter = Counter::START;
        let mut chain = Chain::new(kernel, &[[0; 16]; 2]);
        for number in 0..last_block + 1 {
            let mut block = [[0; 16]; 2];
            for (index, half) in (2 * number..).zip(&mut block) {
                if index < ad_end {
                    *half = piece(ad, index);
                } else if index < ciphertext_end {
                    *half = piece(buffer, index - ad_end);
                    if index - ad_end < ciphertext_pieces {
                        counter.step();
                    }
                } else if index == ciphertext_end {
                    *half = *nonce;
                }
            }
            if number == last_block {
                // The count follows the nonce, and the hash's padding ends with the bytes in use.
                let half = (ciphertext_end + 1) % 2;
                block[half][..7].copy_from_slice(&counter.to_bytes());
                block[1][15] = 16 * half as u8 + 7;
            }
            chain.compress(&block, number == last_block);
        }
        let [left, right] = chain.halves;
        let tk1 = Counter::ZERO.tk1(domain::T_TAG);
        kernel.store(encrypt_once(kernel, tk1, right, kernel.load(key), left))
    }
}
