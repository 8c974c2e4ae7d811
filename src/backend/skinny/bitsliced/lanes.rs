//! Skinny-128-384+ with its own tweakey in every lane.

use super::keys::{Sequence, xor};
use super::planes::{self, Planes};
use super::round::{self, Keys, inverted};
use super::{Sink, Source, Word, wipe_spills};
use crate::backend::{Block, PLUS_ROUNDS, spec};
use crate::wipe::wipe;

const LEN: usize = 8 + PLUS_ROUNDS / 2;

static CONSTANTS: [[u8; 4]; PLUS_ROUNDS] = {
    let mut constants = [[0; 4]; PLUS_ROUNDS];
    let mut round = 0;
    while round < PLUS_ROUNDS {
        constants[round] = spec::round_constants(round);
        round += 1;
    }
    constants
};

impl Source for Lanes {
    #[inline(always)]
    fn lane(&self, index: usize) -> Block {
        self[index % MAX_LANES]
    }
}

impl Sink for Lanes {
    #[inline(always)]
    fn set_lane(&mut self, index: usize, lane: &Block) {
        self[index % MAX_LANES] = *lane;
    }
}

/// A block or a tweakey word for each lane of the widest kernel. Narrower ones use the first.
pub(crate) type Lanes = [Block; MAX_LANES];
pub(crate) const MAX_LANES: usize = 64;

/// The sliced tweakeys, and room to work. It is wiped when dropped.
pub(crate) struct LaneCipher<W: Word> {
    state: Planes<W>,
    keys: LaneKeys<W>,
}

struct LaneKeys<W> {
    tk1: Sequence<W, 8, 0, 8>,
    tk2: Sequence<W, 8, 1, LEN>,
    tk3: Sequence<W, 8, 2, LEN>,
    /// What a clear and a set bit of a round constant add.
    first_column: [W; 2],
}

impl<W: Word> Keys<W> for &LaneKeys<W> {
    type Round = usize;

    #[inline(always)]
    fn round(self, round: usize) -> usize {
        round
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn plane<const PLANE: usize>(self, round: usize) -> [W; 2] {
        let stepped = xor(self.tk2.plane(round, PLANE), self.tk3.plane(round, PLANE));
        let mut key = W::gather_key(xor(self.tk1.plane(round, PLANE), stepped), round);
        unroll!(ROW in [0, 1] {
            // The constants of the two rows have four bits and two.
            if PLANE < 4 >> ROW {
                let bit = spec::bit(CONSTANTS[round % PLUS_ROUNDS][ROW], PLANE as u32);
                key[ROW] = key[ROW] ^ self.first_column[usize::from(bit)];
            }
        });
        key
    }
}

impl<W: Word> LaneCipher<W> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn new(proof: W) -> Self {
        let zero = proof.splat(0);
        Self {
            state: [[zero; 8]; 4],
            keys: LaneKeys {
                tk1: Sequence::blank(proof),
                tk2: Sequence::blank(proof),
                tk3: Sequence::blank(proof),
                first_column: [zero, proof.splat(0xff)],
            },
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn set_tk2(&mut self, tk2: &Lanes) {
        planes::load::<W, 8>(&mut self.state, tk2, 0);
        self.keys.tk2.fill(&self.state);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn set_tk3(&mut self, tk3: &Lanes) {
        planes::load::<W, 8>(&mut self.state, tk3, 0);
        self.keys.tk3.fill(&self.state);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn encrypt(&mut self, tk1: &Lanes, blocks: &mut Lanes) {
        // TK1 has no LFSR, so it can bring every round key its inversions.
        planes::load::<W, 8>(&mut self.state, tk1, inverted(8));
        self.keys.tk1.fill(&self.state);
        planes::load::<W, 8>(&mut self.state, blocks, inverted(8));
        round::encrypt::<W, 8>(&mut self.state, &self.keys, PLUS_ROUNDS);
        planes::store::<W, 8>(&mut self.state, blocks, inverted(8));
    }
}

impl<W: Word> Drop for LaneCipher<W> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn drop(&mut self) {
        let zero = self.keys.first_column[0].splat(0);
        wipe(&mut self.state, [[zero; 8]; 4]);
        self.keys.tk2.wipe();
        self.keys.tk3.wipe();
        wipe_spills::<W>();
    }
}
