//! Romulus-T: a keystream with a new key for every piece, and a hash of the ciphertext.
//!
//! Only two calls use the long-term key: the one that makes the first piece's key, and the one that
//! turns the hash into the tag. Opening checks the tag before it makes any keystream, as the
//! design's leakage argument requires, so a forgery leaves nothing to restore.

use super::chain::Cursor;
use super::ciphers::{Direct, Flow, TCipher};
use super::compress::{Compression, HashInput};
use super::padding::{piece, rest_from};
use super::tweak::{Counter, domain};
use crate::backend::skinny::{Encoding, HalfTk1, on_kernel};
use crate::backend::{Block, Guard};
use crate::mode::{Message, Status, xor_into};
use core::ops::BitXor;

#[inline(always)]
pub(crate) fn process(guard: Guard<'_>, key: &Block, nonce: &Block, message: &mut Message<'_>) {
    on_kernel!(guard, |kernel| process_with(
        kernel,
        &mut Direct(kernel, key),
        nonce,
        message
    ));
}

/// Takes `message` through the mode, on a cipher that never stops it.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn process_with<E: Encoding>(
    encoding: E,
    cipher: &mut impl TCipher<E::State>,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    let zero = encoding.load(&[0; 16]);
    let _ended = T::new(zero, message).resume(encoding, cipher, &mut [zero; 2], (nonce, message));
}

/// The call that makes the first piece's key, in the first of `blocks`.
#[inline(always)]
pub(super) fn first_key<E: Encoding>(
    encoding: E,
    cipher: &mut impl TCipher<E::State>,
    blocks: &mut [E::State; 2],
    nonce: E::State,
) -> Flow {
    blocks[0] = nonce;
    let tk1 = Counter::ZERO.tk1(domain::T_FIRST_KEY);
    cipher.under_key(blocks, tk1, encoding.load(&[0; 16]))
}

/// That of the call that turns the hash into the tag.
pub(crate) const TAG_TK1: HalfTk1 = Counter::ZERO.tk1(domain::T_TAG);

/// The hash takes the pieces of both fields and then the nonce, two at a time. This is its last
/// block: the nonce if that is left over, the counter after the last piece of ciphertext, and the
/// hash's own padding, which ends with the bytes in use.
#[inline(always)]
pub(super) fn last_block(nonce: Option<&Block>, counter: Counter) -> [Block; 2] {
    let (mut block, half) = (
        [*nonce.unwrap_or(&[0; 16]), [0; 16]],
        usize::from(nonce.is_some()),
    );
    block[half][..7].copy_from_slice(&counter.to_bytes());
    block[1][15] = 16 * half as u8 + 7;
    block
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
            *phase = Phase::FirstKey;
            first_key(encoding, cipher, blocks, nonce)?;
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
        if self.phase == Phase::HashStart {
            (self.phase, *blocks) = (Phase::Hash, [encoding.load(&[0; 16]); 2]);
        }
        if self.phase == Phase::Hash {
            let Cursor { index, counter } = &mut self.cursor;
            let input = &mut (Hashed::of(nonce, message), counter);
            (self.compression).resume(encoding, cipher, (blocks, index), input)?;
            self.phase = Phase::Tag;
            if let Some(is_authentic) = cipher.check_by_inverse(blocks, TAG_TK1, message) {
                message.use_verdict(is_authentic);
                return Flow::Continue(());
            }
            cipher.under_key(blocks, TAG_TK1, blocks[1])?;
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

/// What is hashed: a field that is not empty always ends with a padded piece.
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
}

/// The counter follows the pieces of ciphertext as they are given out.
impl HashInput for (Hashed<'_>, &mut Counter) {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn block(&mut self, index: usize) -> Option<([Block; 2], bool)> {
        let (hashed, counter) = self;
        let [ad_end, ciphertext_end] = hashed.ends;
        if hashed.blocks().checked_sub(index + 1)? == 0 {
            let left_over = (ciphertext_end % 2 == 0).then_some(hashed.nonce);
            return Some((last_block(left_over, **counter), true));
        }
        let mut block = [[0; 16]; 2];
        for (index, half) in (2 * index..).zip(&mut block) {
            if index < ad_end {
                *half = piece(hashed.ad, index);
            } else if index < ciphertext_end {
                *half = piece(hashed.ciphertext, index - ad_end);
                // A piece that is all padding is not counted.
                if 16 * (index - ad_end) < hashed.ciphertext.len() {
                    counter.step();
                }
            } else {
                *half = *hashed.nonce;
            }
        }
        Some((block, false))
    }
}
