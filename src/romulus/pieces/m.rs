//! Romulus-M's decryption, a piece at a time: the MAC follows the keystream.

use super::n::Chain;
use super::steps::{Driver, InPieces, Keeps, PieceSteps, Tally};
use crate::RomulusM;
use crate::backend::Block;
use crate::backend::skinny::{Kernel, PLUS_ROUNDS};
use crate::mode::{Direction, Keyed};
use crate::romulus::{chain::Cursor, ciphers::Scheduled, tweak::domain};

const MAC: usize = 0;
const KEYSTREAM: usize = 1;

impl Keeps for RomulusM {
    /// Both chains' cursors and states.
    type Kept = ([Cursor; 2], [Block; 2]);
    const START: Self::Kept = ([Cursor::START; 2], [[0; 16]; 2]);
}

impl InPieces for RomulusM {
    #[inline(always)]
    fn keyed(&self) -> &Keyed {
        &self.0
    }

    #[inline(always)]
    fn start_from_tag((_, states): &mut Self::Kept, tag: &Block) {
        states[KEYSTREAM] = *tag;
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn with_steps<K: Kernel>(
        kernel: K,
        [key, nonce]: [&Block; 2],
        (cursors, kept): &mut Self::Kept,
        driver: impl Driver,
    ) {
        let schedule = &mut kernel.schedule(kernel.load(nonce), kernel.load(key));
        kernel.expect_calls(schedule, driver.pieces());
        let states = &mut [kernel.load(&kept[MAC]), kernel.load(&kept[KEYSTREAM])];
        driver.drive(&mut Chains {
            kernel,
            schedule,
            cursors,
            states,
        });
        *kept = [kernel.store(states[MAC]), kernel.store(states[KEYSTREAM])];
    }
}

struct Chains<'a, K: Kernel> {
    kernel: K,
    schedule: &'a mut K::Schedule<PLUS_ROUNDS>,
    cursors: &'a mut [Cursor; 2],
    states: &'a mut [K::State; 2],
}

impl<K: Kernel> Chains<'_, K> {
    #[inline(always)]
    fn chain(&mut self, which: usize) -> Chain<'_, K> {
        Chain {
            cipher: Scheduled(self.kernel, self.schedule),
            cursor: &mut self.cursors[which],
            state: &mut self.states[which],
        }
    }
}

impl<K: Kernel> PieceSteps for Chains<'_, K> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn associated_data(&mut self, rest: &[u8], ad_len: Tally) {
        self.chain(MAC).absorb(rest, ad_len, domain::M_AD);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn begin_piece(&mut self, _: bool, _: bool) {
        self.chain(KEYSTREAM).call(domain::M_KEYSTREAM);
    }

    #[inline(always)]
    fn keystream(&self) -> Block {
        self.kernel
            .store(self.kernel.output_map(self.states[KEYSTREAM]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn whole_piece(&mut self, piece: &mut Block, _: Direction) {
        self.chain(KEYSTREAM).feed(piece, Direction::Decrypt);
        self.chain(MAC)
            .absorb(piece, Tally::WHOLE_PIECE, domain::M_MESSAGE);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn tag(&mut self, rest: &mut [u8], _: Direction, [ad_len, len]: [Tally; 2]) -> Block {
        self.chain(KEYSTREAM).feed(rest, Direction::Decrypt);
        let mut mac = self.chain(MAC);
        mac.absorb(rest, len, domain::M_MESSAGE);
        mac.call(domain::m_tag(ad_len.length(), len.length()));
        mac.output()
    }
}
