//! Romulus-T: a keystream with a new key for every piece, and a hash of the ciphertext.
//!
//! Only two calls use the long-term key: the one that makes the first piece's key, and the one that
//! turns the hash into the tag. Opening checks the tag before it makes any keystream, as the
//! design's leakage argument requires, so a forgery leaves nothing to restore.

use super::Flow;
use super::chain::Cursor;
use super::compress::{Compression, HashCipher};
use super::padding::{piece, rest_from};
use super::tweak::{Counter, domain};
use crate::backend::skinny::{self, Encoding, HalfTk1, Job, Kernel};
use crate::backend::{Block, Guard};
use crate::mode::{Message, Status, xor_into};
use core::ops::BitXor;

#[inline(always)]
pub(crate) fn run(guard: Guard<'_>, key: &Block, nonce: &Block, message: &mut Message<'_>) {
    skinny::run(guard, Alone(key, nonce, message));
}

/// The calls of Romulus-T. Each works on a pair of blocks, or on its first.
pub(crate) trait TCipher<S>: HashCipher<S> {
    /// One call with the long-term key as TK3.
    fn under_key(&mut self, blocks: &mut [S; 2], tk1: HalfTk1, tk2: S) -> Flow;

    /// Whether the received tag decrypts to the first half of `hash`, with the second as TK2. A
    /// cipher that gives no verdict is asked to compute the right tag instead.
    #[inline(always)]
    fn check_by_inverse(&mut self, _hash: &[S; 2], _: HalfTk1, _: &Message<'_>) -> Option<bool> {
        None
    }

    /// One call with a zero TK2, which makes keystream. Unless the piece `is_last`, a second call
    /// in the next domain makes the next piece's key.
    fn under_piece_key(&mut self, blocks: &mut [S; 2], tk1: HalfTk1, key: S, is_last: bool)
    -> Flow;
}

/// The calls that `message` needs next: how many are single, and how many pairs there are.
#[inline(always)]
pub(crate) fn calls(message: &Message<'_>) -> (usize, usize) {
    let hashed = Hashed::of(&[0; 16], message).blocks();
    match message.buffer.len().div_ceil(16) {
        _ if message.status == Status::Restoring => (0, 0),
        0 => (1, hashed),
        pieces => (3, hashed + pieces - 1),
    }
}

/// How far Romulus-T has come with a message.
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

    /// Goes on until the cipher stops it or the mode has ended.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn resume<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        cipher: &mut impl TCipher<S>,
        blocks: &mut [S; 2],
        (nonce, message): (&Block, &mut Message<'_>),
    ) -> Flow {
        while self.phase != Phase::End {
            let goes_on = if let Phase::HashStart | Phase::Hash | Phase::Tag = self.phase {
                self.authenticate(encoding, cipher, blocks, (nonce, message))?;
                message.is_authentic().then_some(Phase::KeystreamStart)
            } else {
                self.keystream(encoding, cipher, blocks, (nonce, message.buffer))?;
                (message.status == Status::Sealing).then_some(Phase::HashStart)
            };
            (self.phase, self.cursor) = (goes_on.unwrap_or(Phase::End), Cursor::START);
        }
        Flow::Continue(())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn keystream<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        cipher: &mut impl TCipher<S>,
        blocks: &mut [S; 2],
        (nonce, buffer): (&Block, &mut [u8]),
    ) -> Flow {
        let (Self { phase, cursor, .. }, nonce) = (self, encoding.load(nonce));
        if *phase == Phase::KeystreamStart && !buffer.is_empty() {
            (*phase, blocks[0]) = (Phase::FirstKey, nonce);
            let tk1 = Counter::ZERO.tk1(domain::T_FIRST_KEY);
            cipher.under_key(blocks, tk1, encoding.load(&[0; 16]))?;
        }
        loop {
            let mut key = blocks[0];
            if *phase == Phase::Keystream {
                add_keystream(encoding, blocks[0], rest_from(buffer, cursor.index));
                cursor.advance();
                key = blocks[1];
            }
            let Some(rest @ 1..) = buffer.len().checked_sub(16 * cursor.index) else {
                return Flow::Continue(());
            };
            (*phase, *blocks) = (Phase::Keystream, [nonce; 2]);
            cipher.under_piece_key(
                blocks,
                cursor.counter.tk1(domain::T_KEYSTREAM),
                key,
                rest <= 16,
            )?;
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn authenticate<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        cipher: &mut impl TCipher<S>,
        blocks: &mut [S; 2],
        (nonce, message): (&Block, &mut Message<'_>),
    ) -> Flow {
        let hashed = Hashed::of(nonce, message);
        while self.phase != Phase::Tag {
            match self.phase {
                Phase::Hash => self.compression.end(encoding, blocks),
                _ => (self.phase, *blocks) = (Phase::Hash, [encoding.load(&[0; 16]); 2]),
            }
            if self.cursor.index == hashed.blocks() {
                self.phase = Phase::Tag;
                let tk1 = Counter::ZERO.tk1(domain::T_TAG);
                if let Some(is_authentic) = cipher.check_by_inverse(blocks, tk1, message) {
                    message.use_verdict(is_authentic);
                    return Flow::Continue(());
                }
                cipher.under_key(blocks, tk1, blocks[1])?;
            } else {
                let tweakey;
                let block = hashed.next_block(&mut self.cursor);
                let is_last = self.cursor.index == hashed.blocks();
                (self.compression, tweakey) = Compression::begin(encoding, blocks, &block, is_last);
                cipher.hash(blocks, tweakey)?;
            }
        }
        message.use_tag(encoding.store(blocks[0]));
        Flow::Continue(())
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

/// What is hashed: both fields, the nonce, and the counter after the last piece of ciphertext. A
/// field that is not empty always ends with a padded piece.
struct Hashed<'a> {
    ad: &'a [u8],
    ciphertext: &'a [u8],
    nonce: &'a Block,
    /// The pieces up to the end of each field.
    ends: [usize; 2],
}

impl<'a> Hashed<'a> {
    #[inline(always)]
    fn of(nonce: &'a Block, message: &'a Message<'_>) -> Self {
        let (ad, ciphertext) = (message.ad, &*message.buffer);
        let pieces = |field: &[u8]| field.len() / 16 + usize::from(!field.is_empty());
        let ends = [pieces(ad), pieces(ad) + pieces(ciphertext)];
        Self {
            ad,
            ciphertext,
            nonce,
            ends,
        }
    }

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.ends[1].div_ceil(2) + 1
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn next_block(&self, cursor: &mut Cursor) -> [Block; 2] {
        let [ad_end, ciphertext_end] = self.ends;
        let mut block = [[0; 16]; 2];
        for (index, half) in (2 * cursor.index..).zip(&mut block) {
            if index < ad_end {
                *half = piece(self.ad, index);
            } else if index < ciphertext_end {
                *half = piece(self.ciphertext, index - ad_end);
                // A piece that is all padding is not counted.
                if 16 * (index - ad_end) < self.ciphertext.len() {
                    cursor.counter.step();
                }
            } else if index == ciphertext_end {
                *half = *self.nonce;
            }
        }
        cursor.index += 1;
        if cursor.index == self.blocks() {
            // The counter follows the nonce, and the hash's own padding ends with the bytes in use.
            let half = (ciphertext_end + 1) % 2;
            block[half][..7].copy_from_slice(&cursor.counter.to_bytes());
            block[1][15] = 16 * half as u8 + 7;
        }
        block
    }
}

/// The cipher that makes each call at once on a kernel. `L` is the long-term key, or nothing.
pub(crate) struct Direct<K, L>(pub(crate) K, pub(crate) L);

impl<K: Kernel> TCipher<K::State> for Direct<K, &Block> {
    #[inline(always)]
    fn under_key(&mut self, blocks: &mut [K::State; 2], tk1: HalfTk1, tk2: K::State) -> Flow {
        let Self(kernel, key) = *self;
        kernel.encrypt_once(
            &mut [kernel.load(&tk1.to_block()), tk2, kernel.load(key)],
            &mut blocks[0],
        );
        Flow::Continue(())
    }

    #[inline(always)]
    fn under_piece_key(
        &mut self,
        blocks: &mut [K::State; 2],
        tk1: HalfTk1,
        key: K::State,
        is_last: bool,
    ) -> Flow {
        self.piece(blocks, tk1, key, is_last)
    }
}

impl<K: Kernel, L> Direct<K, L> {
    /// [`TCipher::under_piece_key`], which needs no long-term key.
    #[inline(always)]
    pub(crate) fn piece(
        &self,
        blocks: &mut [K::State; 2],
        tk1: HalfTk1,
        key: K::State,
        is_last: bool,
    ) -> Flow {
        let kernel = self.0;
        if is_last {
            let mut tweakey = [kernel.load(&tk1.to_block()), kernel.load(&[0; 16]), key];
            kernel.encrypt_once(&mut tweakey, &mut blocks[0]);
        } else {
            kernel.encrypt_two_domains(tk1, key, blocks);
        }
        Flow::Continue(())
    }
}

impl<K: Kernel, L> HashCipher<K::State> for Direct<K, L> {
    #[inline(always)]
    fn hash(&mut self, blocks: &mut [K::State; 2], mut tweakey: [K::State; 3]) -> Flow {
        self.0.encrypt_two_blocks(&mut tweakey, blocks);
        Flow::Continue(())
    }
}

/// A key, a nonce and a message: the job of running the mode on them without a stop.
struct Alone<'a, 'm>(&'a Block, &'a Block, &'a mut Message<'m>);

impl Job for Alone<'_, '_> {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        let (Self(key, nonce, message), zero) = (self, kernel.load(&[0; 16]));
        let (mut steps, cipher) = (T::new(zero, message), &mut Direct(kernel, key));
        let _ended = steps.resume(kernel, cipher, &mut [zero; 2], (nonce, message));
    }
}
