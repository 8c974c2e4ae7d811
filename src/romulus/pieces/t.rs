//! Romulus-T, a piece at a time. Verifying needs only the hash, so it makes no keystream.

use super::steps::{Driver, InPieces, Keeps, PieceSteps, Tally};
use crate::RomulusT;
use crate::backend::{Block, skinny::Kernel};
use crate::mode::{Direction, Keyed, xor_into};
use crate::romulus::ciphers::{Direct, TCipher};
use crate::romulus::t::{TAG_TK1, first_key, last_block};
use crate::romulus::tweak::{Counter, domain};
use crate::romulus::{compress::compress_all, padding::piece};

#[derive(Clone, Copy)]
pub(crate) struct Kept {
    /// The counter of the next piece of the message to begin.
    counter: Counter,
    /// The keystream of the piece that has begun, and the key of the next.
    keys: [Block; 2],
    chain: [Block; 2],
    /// The hash takes two pieces at a time. This is the first, if it `is_held`.
    held: Block,
    is_held: bool,
}

impl Keeps for RomulusT {
    type Kept = Kept;
    const START: Kept = Kept {
        counter: Counter::START,
        keys: [[0; 16]; 2],
        chain: [[0; 16]; 2],
        held: [0; 16],
        is_held: false,
    };
}

impl InPieces for RomulusT {
    #[inline(always)]
    fn keyed(&self) -> &Keyed {
        &self.0
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn with_steps<K: Kernel>(
        kernel: K,
        [key, nonce]: [&Block; 2],
        kept: &mut Kept,
        driver: impl Driver,
    ) {
        let cipher = Direct(kernel, key);
        driver.drive(&mut TSteps {
            kernel,
            cipher,
            nonce,
            kept,
        });
    }
}

pub(crate) struct TSteps<'a, K, C> {
    pub(crate) kernel: K,
    pub(crate) cipher: C,
    pub(crate) nonce: &'a Block,
    pub(crate) kept: &'a mut Kept,
}

impl<K: Kernel, C: TCipher<K::State>> TSteps<'_, K, C> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn compress(&mut self, block: &[Block; 2], is_last: bool) {
        compress_all(self.kernel, &mut self.kept.chain, (block, is_last));
    }

    /// Hashes a piece of a field, or its padded end. An empty field has neither.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn hash(&mut self, rest: &[u8], field_len: Tally) {
        if field_len.is_zero() {
            return;
        }
        self.kept.is_held = !self.kept.is_held;
        match self.kept.is_held {
            true => self.kept.held = piece(rest, 0),
            false => self.compress(&[self.kept.held, piece(rest, 0)], false),
        }
    }

    /// Turns `piece` into its output, and returns its ciphertext.
    #[inline(always)]
    fn crypt(&self, piece: &mut [u8], direction: Direction) -> Block {
        let mut ciphertext = [0; 16];
        xor_into(&mut ciphertext, piece);
        xor_into(piece, &self.keystream());
        if direction == Direction::Encrypt {
            xor_into(&mut ciphertext, &self.keystream());
        }
        ciphertext
    }
}

impl<K: Kernel, C: TCipher<K::State>> PieceSteps for TSteps<'_, K, C> {
    #[inline(always)]
    fn associated_data(&mut self, rest: &[u8], ad_len: Tally) {
        self.hash(rest, ad_len);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn begin_piece(&mut self, is_first: bool, has_output: bool) {
        let (kernel, tk1) = (self.kernel, self.kept.counter.tk1(domain::T_KEYSTREAM));
        self.kept.counter.step();
        if !has_output {
            return;
        }
        let nonce = kernel.load(self.nonce);
        let blocks = &mut [kernel.load(&self.kept.keys[1]); 2];
        if is_first {
            let _made = first_key(kernel, &mut self.cipher, blocks, nonce);
        }
        let (key, blocks) = (blocks[0], &mut [nonce; 2]);
        let _made = self.cipher.under_piece_key(blocks, tk1, key, false);
        self.kept.keys = [kernel.store(blocks[0]), kernel.store(blocks[1])];
    }

    #[inline(always)]
    fn keystream(&self) -> Block {
        self.kept.keys[0]
    }

    #[inline(always)]
    fn whole_piece(&mut self, piece: &mut Block, direction: Direction) {
        let ciphertext = self.crypt(piece, direction);
        self.hash(&ciphertext, Tally::WHOLE_PIECE);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn tag(&mut self, rest: &mut [u8], direction: Direction, [_, len]: [Tally; 2]) -> Block {
        let ciphertext = self.crypt(rest, direction);
        for (rest, len) in [
            (&ciphertext[..rest.len().min(16)], len),
            (self.nonce, Tally::WHOLE_PIECE),
        ] {
            self.hash(rest, len);
        }
        let left_over = self.kept.is_held.then_some(self.nonce);
        self.compress(&last_block(left_over, self.kept.counter), true);

        let (kernel, [left, right]) = (self.kernel, &self.kept.chain);
        let blocks = &mut [kernel.load(left); 2];
        let _made = self.cipher.under_key(blocks, TAG_TK1, kernel.load(right));
        kernel.store(blocks[0])
    }
}
