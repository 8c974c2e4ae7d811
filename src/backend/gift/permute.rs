//! GIFT with a cell in each byte, so that the S-box is one lookup and each slice's move a shuffle.
//!
//! A state is a `Register::Pair` of the two halves.

use super::cells::{CellKey, Gather, INVERTED, Move};
use super::kernel::Kernel;
use super::slices::{from_words, giftb_block, slice, slices_of_giftb, unslice, words_of};
use crate::backend::arch::{Block, Nibbles, Register, Table, Vector};
use crate::backend::cells::inverse;

/// Elsewhere, shuffles are too slow for that.
pub(super) const BEATS_SOFT: bool = cfg!(isa = "x86");

/// The specification's S-box, with the inversions that `sbox` describes.
const SBOX: Table = {
    let plain = [1, 10, 4, 12, 6, 15, 3, 9, 2, 13, 11, 7, 5, 0, 8, 14];
    table!(|cell| plain[cell as usize ^ 8] ^ 2)
};
const INVERSE_SBOX: Table = Table(inverse(SBOX.0));

#[derive(Clone, Copy)]
pub(super) struct Permute<'a, V> {
    pub(super) proof: V,
    pub(super) keys: &'a [CellKey],
}

impl<V: Register> Permute<'_, V> {
    #[inline(always)]
    fn halves(self, first: &Table, second: &Table) -> V::Pair {
        (self.proof.broadcast(&first.0)).join(self.proof.broadcast(&second.0))
    }

    #[inline(always)]
    fn unpack(self, lane: &Block) -> V::Pair {
        let Nibbles { low, high, .. } = Nibbles::of(self.proof.broadcast(lane));
        low.join(high)
    }

    #[inline(always)]
    fn pack(self, cells: V::Pair) -> Block {
        const RAISE: Table = table!(|cell| cell << 4);
        let [low, high] = V::split(cells);
        (low ^ high.lookup(&RAISE)).to_block()
    }

    #[inline(always)]
    fn gathered(self, cells: V::Pair, [first, second]: &[Gather; 2]) -> V::Pair {
        match first.moves_nothing && second.moves_nothing {
            true => cells,
            false => cells.shuffle(self.halves(&first.sources, &second.sources)),
        }
    }

    #[inline(always)]
    fn moved(self, cells: V::Pair, Move { same, across }: &Move) -> V::Pair {
        let [first, second] = V::split(cells);
        let crossed = second.join(first);
        if across[0].takes_nothing && across[1].takes_nothing {
            self.gathered(cells, same)
        } else if same[0].takes_nothing && same[1].takes_nothing {
            self.gathered(crossed, across)
        } else {
            self.gathered(cells, same) ^ self.gathered(crossed, across)
        }
    }

    /// Each slice is looked up after its move, in a table of that slice alone. That is a step
    /// shorter than one lookup whose result is moved and masked.
    #[inline(always)]
    fn round<const BITS: usize, const PHASE: usize>(self, cells: V::Pair, key: V::Pair) -> V::Pair {
        let mut slices = [cells; 4];
        unroll!(SLICE in [0, 1, 2, 3] {
            const TABLE: Table = table!(|cell| SBOX.0[cell as usize] & 1 << SLICE);
            let moves = &const { Move::of_slice(BITS, PHASE, SLICE, false) };
            slices[SLICE] = self.moved(cells, moves).lookup(&TABLE);
        });
        // Slice 3 does not move, so it has the time to take the key.
        let [s0, s1, s2, s3] = slices;
        (s3.xor_in_order(key).xor_in_order(s1)).xor_in_order(s0.xor_in_order(s2))
    }

    #[inline(always)]
    fn undo_round<const BITS: usize, const PHASE: usize>(
        self,
        cells: V::Pair,
        key: V::Pair,
    ) -> V::Pair {
        let mut slices = [cells ^ key; 4];
        unroll!(SLICE in [0, 1, 2, 3] {
            let moves = &const { Move::of_slice(BITS, PHASE, SLICE, true) };
            slices[SLICE] = self.moved(slices[SLICE], moves).mask(1 << SLICE);
        });
        let [s0, s1, s2, s3] = slices;
        (s3.xor_in_order(s1).xor_in_order(s0.xor_in_order(s2))).lookup(&INVERSE_SBOX)
    }

    #[inline(always)]
    fn crypt<const BITS: usize, const DECRYPT: bool, const CHAINS: usize>(
        self,
        mut states: [V::Pair; CHAINS],
    ) -> [V::Pair; CHAINS] {
        let inverted = states[0].broadcast(&[INVERTED & 0x0f; 16]);
        for state in &mut states {
            *state = *state ^ inverted;
        }
        if DECRYPT {
            for_each_round!(backwards, PHASE, key in self.keys, {
                for state in &mut states {
                    *state = self.undo_round::<BITS, PHASE>(*state, self.halves(&key[0], &key[1]));
                }
            });
        } else {
            for_each_round!(forwards, PHASE, key in self.keys, {
                for state in &mut states {
                    *state = self.round::<BITS, PHASE>(*state, self.halves(&key[0], &key[1]));
                }
            });
        }
        for state in &mut states {
            *state = *state ^ inverted;
        }
        states
    }

    #[inline(always)]
    pub(super) fn crypt_lane<const BITS: usize, const DECRYPT: bool>(self, lane: &Block) -> Block {
        let [cells] = self.crypt::<BITS, DECRYPT, 1>([self.unpack(lane)]);
        self.pack(cells)
    }
}

/// No call waits for a conversion, so those are left to the integer units, which are idle.
impl<V: Register> Kernel for Permute<'_, V> {
    type State = V::Pair;

    #[inline(always)]
    fn load(self, block: u128) -> V::Pair {
        self.unpack(&from_words(unslice::<u32, 128>(slices_of_giftb(block))).to_be_bytes())
    }

    #[inline(always)]
    fn store(self, state: V::Pair) -> u128 {
        let lane = u128::from_be_bytes(self.pack(state));
        giftb_block(slice::<u32, 128>(words_of(lane)))
    }

    /// Slices 2 and 3 become 0 and 1. Those become 2 and 3 of the next cell, and where the last
    /// cell wraps around to the first, they also change places.
    #[inline(always)]
    fn feedback(self, state: V::Pair) -> V::Pair {
        const DOWN: Table = table!(|cell| cell >> 2);
        const UP: Table = table!(|cell| (cell & 3) << 2);
        const UP_EXCHANGED: Table = table!(|cell| (cell & 1) << 3 | (cell & 2) << 1);
        const ONWARD: Move = Move::new(&const_array!(32, |place| place.checked_sub(1)));
        const AROUND: Move = Move::new(&const_array!(32, |place| match place {
            0 => Some(31),
            _ => None,
        }));
        state.lookup(&DOWN)
            ^ self.moved(state, &ONWARD).lookup(&UP)
            ^ self.moved(state, &AROUND).lookup(&UP_EXCHANGED)
    }

    #[inline(always)]
    fn encrypt(self, state: &mut V::Pair) {
        [*state] = self.crypt::<128, false, 1>([*state]);
    }

    #[inline(always)]
    fn encrypt_two(self, first: &mut V::Pair, second: &mut V::Pair) {
        [*first, *second] = self.crypt::<128, false, 2>([*first, *second]);
    }
}
