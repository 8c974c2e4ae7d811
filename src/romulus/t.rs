//! Romulus-T: a keystream with a new key for every piece, and a hash of the ciphertext.
//!
//! Only two calls use the long-term key: the one that makes the first piece's key, and the one that
//! turns the hash into the tag. Opening checks the tag before it makes any keystream, as the
//! design's leakage argument requires, so a forgery leaves nothing to restore.

use super::chain::Cursor;
use super::compress::Compression;
use super::padding::{piece, rest_from, xor_into};
use super::tweak::{Counter, domain};
use crate::backend::skinny::{self, Encoding, HalfTk1, Job, Kernel};
use crate::backend::{Block, Guard};
use crate::mode::{Message, Status};
use core::ops::BitXor;

#[inline(always)]
pub(crate) fn run(guard: Guard<'_>, key: &Block, nonce: &Block, message: &mut Message<'_>) {
    skinny::run(guard, Alone(key, nonce, message));
}

/// The next call or two of Romulus-T. They work on a pair of blocks, or on its first.
pub(crate) enum Call<S> {
    /// One call with the long-term key as TK3, under this TK1 and TK2.
    UnderKey(HalfTk1, S),
    /// One call with a zero TK2, under this TK1 and TK3: the keystream of the last piece.
    Keystream(HalfTk1, S),
    /// The same, and beside it a call in the next domain, which makes the next piece's key.
    KeystreamAndKey(HalfTk1, S),
    /// Two calls under this tweakey.
    Hash([S; 3]),
}

/// The mode as a state machine, like those of [`super::chain::Steps`].
#[derive(Clone, Copy)]
pub(crate) struct T<S> {
    phase: Phase,
    /// In the hash, the index counts its blocks, and the counter the pieces of ciphertext.
    cursor: Cursor,
    compression: Compression<S>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    KeystreamStart,
    FirstKey,
    Keystream,
    HashStart,
    Hash,
    Tag,
    End,
}

impl<S: Copy + BitXor<Output = S>> T<S> {
    #[inline(always)]
    pub(crate) fn new(zero: S, message: &Message<'_>) -> Self {
        let phase = match message.status {
            Status::Sealing => Phase::KeystreamStart,
            Status::Opening => Phase::HashStart,
            _ => Phase::End,
        };
        Self {
            phase,
            cursor: Cursor::START,
            compression: Compression(zero),
        }
    }

    /// Uses `blocks`, which are the results of the last calls, and makes them those of the next.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn next<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        blocks: &mut [S; 2],
        nonce: &Block,
        message: &mut Message<'_>,
    ) -> Option<Call<S>> {
        let (cursor, zero) = (&mut self.cursor, encoding.load(&[0; 16]));
        let after_keystream = match message.status {
            Status::Sealing => Phase::HashStart,
            _ => Phase::End,
        };
        loop {
            self.phase = match self.phase {
                Phase::KeystreamStart if message.buffer.is_empty() => after_keystream,
                Phase::KeystreamStart => {
                    (self.phase, *cursor) = (Phase::FirstKey, Cursor::START);
                    blocks[0] = encoding.load(nonce);
                    return Some(Call::UnderKey(Counter::ZERO.tk1(domain::T_FIRST_KEY), zero));
                }
                Phase::FirstKey | Phase::Keystream => {
                    let mut key = blocks[0];
                    if self.phase == Phase::Keystream {
                        add_keystream(encoding, blocks[0], rest_from(message.buffer, cursor.index));
                        cursor.advance();
                        key = blocks[1];
                    }
                    (self.phase, *blocks) = (Phase::Keystream, [encoding.load(nonce); 2]);
                    let tk1 = cursor.counter.tk1(domain::T_KEYSTREAM);
                    match message.buffer.len().saturating_sub(16 * cursor.index) {
                        0 => after_keystream,
                        1..=16 => return Some(Call::Keystream(tk1, key)),
                        _ => return Some(Call::KeystreamAndKey(tk1, key)),
                    }
                }
                Phase::HashStart | Phase::Hash => {
                    match self.phase {
                        Phase::Hash => self.compression.end(encoding, blocks),
                        _ => {
                            (self.phase, *cursor, *blocks) = (Phase::Hash, Cursor::START, [zero; 2])
                        }
                    }
                    if cursor.index == hashed_blocks(message) {
                        self.phase = Phase::Tag;
                        return Some(Call::UnderKey(Counter::ZERO.tk1(domain::T_TAG), blocks[1]));
                    }
                    let block = &next_hashed_block(cursor, nonce, message);
                    let is_last = cursor.index == hashed_blocks(message);
                    let tweakey;
                    (self.compression, tweakey) =
                        Compression::begin(encoding, blocks, block, is_last);
                    return Some(Call::Hash(tweakey));
                }
                Phase::Tag => {
                    message.use_tag(encoding.store(blocks[0]));
                    match message.is_authentic() {
                        true => Phase::KeystreamStart,
                        false => Phase::End,
                    }
                }
                Phase::End => return None,
            };
        }
    }
}

/// XORs `keystream` into the first piece of `rest`.
#[inline(always)]
fn add_keystream<E: Encoding>(encoding: E, keystream: E::State, rest: &mut [u8]) {
    match rest.first_chunk_mut() {
        Some(whole) => *whole = encoding.store(encoding.load(whole) ^ keystream),
        None => xor_into(rest, &encoding.store(keystream)),
    }
}

/// The pieces of a hashed field: none if it is empty, and otherwise always a padded one at the end.
#[inline(always)]
fn field_pieces(field: &[u8]) -> usize {
    field.len() / 16 + usize::from(!field.is_empty())
}

/// The hash takes both fields, the nonce, and the counter after the last piece of ciphertext.
#[inline(always)]
fn hashed_blocks(message: &Message<'_>) -> usize {
    (field_pieces(message.ad) + field_pieces(message.buffer)).div_ceil(2) + 1
}

#[cfg_attr(not(unoptimized), inline(always))]
fn next_hashed_block(cursor: &mut Cursor, nonce: &Block, message: &Message<'_>) -> [Block; 2] {
    let ad_end = field_pieces(message.ad);
    let ciphertext_end = ad_end + field_pieces(message.buffer);
    let mut block = [[0; 16]; 2];
    for (index, half) in (2 * cursor.index..).zip(&mut block) {
        if index < ad_end {
            *half = piece(message.ad, index);
        } else if index < ciphertext_end {
            *half = piece(message.buffer, index - ad_end);
            // A piece that is all padding is not counted.
            if 16 * (index - ad_end) < message.buffer.len() {
                cursor.counter.step();
            }
        } else if index == ciphertext_end {
            *half = *nonce;
        }
    }
    cursor.index += 1;
    if cursor.index == hashed_blocks(message) {
        // The counter follows the nonce, and the hash's own padding ends with the bytes in use.
        let half = (ciphertext_end + 1) % 2;
        block[half][..7].copy_from_slice(&cursor.counter.to_bytes());
        block[1][15] = 16 * half as u8 + 7;
    }
    block
}

/// A key, a nonce and a message: the job of making all their calls on one kernel.
struct Alone<'a, 'm>(&'a Block, &'a Block, &'a mut Message<'m>);

impl Job for Alone<'_, '_> {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        let (Self(key, nonce, message), zero) = (self, kernel.load(&[0; 16]));
        let (mut steps, mut blocks) = (T::new(zero, message), [zero; 2]);
        while let Some(call) = steps.next(kernel, &mut blocks, nonce, message) {
            let (tk1, tk2, tk3) = match call {
                Call::UnderKey(tk1, tk2) => (tk1, tk2, kernel.load(key)),
                Call::Keystream(tk1, key) => (tk1, zero, key),
                Call::KeystreamAndKey(tk1, key) => {
                    blocks = kernel.encrypt_two_domains(tk1, key, blocks[0]);
                    continue;
                }
                Call::Hash(tweakey) => {
                    blocks = kernel.encrypt_two_blocks(tweakey, blocks);
                    continue;
                }
            };
            blocks[0] = kernel.encrypt_once([kernel.load(&tk1.to_block()), tk2, tk3], blocks[0]);
        }
    }
}
