//! Romulus-N, a piece at a time.

use super::steps::{Driver, InPieces, Keeps, PieceSteps, Tally};
use crate::RomulusN;
use crate::backend::Block;
use crate::backend::skinny::{Kernel, PLUS_ROUNDS};
use crate::mode::{Direction, Keyed};
use crate::romulus::ciphers::{ChainCipher, Scheduled};
use crate::romulus::{
    chain::Cursor, feedback::feed, n::end_associated_data, padding::piece, tweak::domain,
};

/// The cursor and the state, without the padding that a 32-bit target would add.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(crate) struct Kept(Cursor, Block);

impl Keeps for RomulusN {
    type Kept = Kept;
    const START: Kept = Kept(Cursor::START, [0; 16]);
}

impl InPieces for RomulusN {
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
        let schedule = &mut kernel.schedule(kernel.load(nonce), kernel.load(key));
        kernel.expect_calls(schedule, driver.pieces());
        let (cursor, state) = (&mut { kept.0 }, &mut kernel.load(&kept.1));
        driver.drive(&mut Chain {
            cipher: Scheduled(kernel, schedule),
            cursor,
            state,
        });
        *kept = Kept(*cursor, kernel.store(*state));
    }
}

/// One chain of calls. Romulus-M has two.
pub(super) struct Chain<'a, K: Kernel> {
    pub(super) cipher: Scheduled<'a, K, PLUS_ROUNDS>,
    pub(super) cursor: &'a mut Cursor,
    pub(super) state: &'a mut K::State,
}

impl<K: Kernel> Chain<'_, K> {
    /// Authenticates `rest` as a piece. If it is empty and follows whole ones, it is no piece.
    #[inline(always)]
    pub(super) fn absorb(&mut self, rest: &[u8], len: Tally, domain: u8) {
        if !rest.is_empty() || len.is_zero() {
            let piece = self.cipher.0.load(&piece(rest, 0));
            let _made = self
                .cursor
                .absorb(&mut self.cipher, self.state, piece, domain);
        }
    }

    #[inline(always)]
    pub(super) fn call(&mut self, domain: u8) {
        let _made = self
            .cipher
            .encrypt(self.state, self.cursor.counter.tk1(domain), None);
    }

    #[inline(always)]
    pub(super) fn feed(&mut self, piece: &mut [u8], direction: Direction) {
        feed(self.cipher.0, self.state, piece, direction);
        self.cursor.advance();
    }

    #[inline(always)]
    pub(super) fn output(&self) -> Block {
        self.cipher.0.store(self.cipher.0.output_map(*self.state))
    }
}

impl<K: Kernel> PieceSteps for Chain<'_, K> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn associated_data(&mut self, rest: &[u8], ad_len: Tally) {
        self.absorb(rest, ad_len, domain::N_AD);
        if rest.len() < 16 {
            let tk1 = end_associated_data(self.cursor, ad_len.length());
            let _made = self.cipher.encrypt(self.state, tk1, None);
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn begin_piece(&mut self, is_first: bool, _: bool) {
        if !is_first {
            self.call(domain::N_MESSAGE);
        }
    }

    #[inline(always)]
    fn keystream(&self) -> Block {
        self.output()
    }

    #[inline(always)]
    fn whole_piece(&mut self, piece: &mut Block, direction: Direction) {
        self.feed(piece, direction);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn tag(&mut self, rest: &mut [u8], direction: Direction, [_, len]: [Tally; 2]) -> Block {
        let ends_short = len.length().ends_short;
        if ends_short {
            self.feed(rest, direction);
        }
        self.call(domain::n_message_end(ends_short));
        self.output()
    }
}
