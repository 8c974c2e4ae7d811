//! A batch's lanes. A tweakey word that changes adds only its difference to the round keys.

use super::routines::{
    HALVES, Half, INVERTED, Key, LANES, Planes, Routines, Sequences, ZERO, column,
};
use crate::backend::arch::{Watermark, armv7a};
use crate::backend::skinny::bitsliced::keys::prepare;
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS};
use crate::backend::skinny::lanes::kernel::{Borrower, Calls, Lend, Pieces, SlicedLanes};
use crate::backend::skinny::{Strided, spec};

pub(crate) struct NeonLanes<'a> {
    neon: Routines<'a>,
    state: &'a mut Planes,
    scratch: &'a mut Planes,
    keys: &'a mut [Key; PLUS_ROUNDS],
    /// The tweakey from which `keys` were last made.
    tweakey: &'a mut [Planes; 3],
    sequences: &'a mut [Sequences; 2],
}

impl Lend for NeonLanes<'_> {
    type Proof = armv7a::Neon;
    const LANES: usize = LANES;

    #[inline(always)]
    fn lend(proof: armv7a::Neon, mark: Watermark<'_>, borrower: Borrower<'_>) {
        let (neon, keys) = (Routines(proof, mark), &mut [[[ZERO; 8]; 2]; PLUS_ROUNDS]);
        let constants = &mut const {
            const_array!(PLUS_ROUNDS, |round| const_array!(2, |row| {
                spec::round_constants(round)[row] as u32
            }))
        };
        prepare::<8>(constants);
        for half in HALVES {
            neon.spread(keys, half, constants, HalfTk1(0));
        }
        borrower(&mut NeonLanes {
            neon,
            state: &mut [[ZERO; 8]; 4],
            scratch: &mut [[ZERO; 8]; 4],
            keys,
            tweakey: &mut [[[ZERO; 8]; 4]; 3],
            sequences: &mut [[[ZERO; 40]; 4]; 2],
        });
    }
}

impl NeonLanes<'_> {
    /// Leaves in the scratch room how tweakey word `word`, from 0, has changed.
    #[inline(always)]
    fn take_word(&mut self, word: usize, lanes: Strided<&[u8]>) {
        self.neon.load(self.scratch, lanes, 0);
        self.neon.replace(&mut self.tweakey[word], self.scratch);
    }
}

impl SlicedLanes for NeonLanes<'_> {
    fn encrypt(&mut self, calls: &mut Calls, changed: [bool; 3]) {
        let neon = self.neon;
        if changed[0] {
            self.take_word(0, column(calls, 1).shared());
            for half in HALVES {
                neon.add_tk1(self.keys, half, self.scratch);
            }
        }
        if changed[1] || changed[2] {
            self.take_word(1, column(calls, 2).shared());
            neon.fill::<1>(self.sequences, self.scratch);
            self.take_word(2, column(calls, 3).shared());
            neon.fill::<2>(self.sequences, self.scratch);
            for half in HALVES {
                neon.add_tk2_and_tk3(self.keys, half, self.sequences);
            }
        }
        neon.load(self.state, column(calls, 0).shared(), INVERTED);
        neon.crypt::<false>(self.state, self.keys);
    }

    fn store(&mut self, calls: &mut Calls) {
        self.neon.store(self.state, column(calls, 0), INVERTED);
    }

    fn feed(&mut self, _: &mut Calls, pieces: &mut Pieces, decrypts: bool) {
        let (bytes, stride) = (pieces.0.as_flattened_mut(), 16);
        let lanes = Strided { bytes, stride };
        let inverted = (self.neon).feed([self.state, self.scratch], lanes.shared(), decrypts);
        self.neon.store(self.scratch, lanes, inverted);
    }

    /// The idle lanes may hold any TK1, so only its first half is taken for changed: the second is zero in
    /// the busy lanes, before and after.
    fn encrypt_again(&mut self, calls: &mut Calls, shared: Option<HalfTk1>) {
        let second_half = [self.tweakey[0][2], self.tweakey[0][3]];
        match shared {
            Some(tk1) => self.take_word(0, Strided::in_every_lane(&tk1.to_block())),
            None => self.take_word(0, column(calls, 1).shared()),
        }
        [self.tweakey[0][2], self.tweakey[0][3]] = second_half;
        self.neon.1.note();
        self.neon.add_tk1(self.keys, Half::Even, self.scratch);
        self.neon.crypt::<false>(self.state, self.keys);
    }
}
