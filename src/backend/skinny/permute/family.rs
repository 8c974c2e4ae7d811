//! Any SKINNY variant on one block in one vector, from stored round keys.

use super::key_pairs::{self, Staggered, Stepped};
use super::layout::{self, KEYED_ROWS, MIXES, Mix, PERIOD};
use super::vector::{Register, Table, Vector};
use super::{Permute, mantis, nibbles, sbox};
use crate::backend::block_kernel::{BlockKernel, KeyPair, MantisCall};
use crate::backend::{Block, spec};
use core::hint::black_box;

const SBOX4: Table = table!(|cell| spec::sbox4(cell));
const INVERSE_SBOX4: Table = Table(spec::inverse(SBOX4.0));

/// What a round needs, by its place in the layout's period.
#[derive(Clone, Copy)]
struct Step {
    mix: Mix,
    unmix: Mix,
    /// Takes the round's half of a key pair through the linear layer.
    key: Table,
    /// The third row's constant after the linear layer, for 4-bit and for 8-bit cells.
    constant: [Table; 2],
    /// From the layout in which the round begins to the specification's, and back.
    to_cells: Table,
    from_cells: Table,
}

const fn step(round: usize) -> Step {
    let sources = layout::source_cells(round, KEYED_ROWS);
    let cell8 = table!(|cell| if cell == 8 {
        spec::round_constant(0, 8)
    } else {
        0
    });
    let encoded = table!(|cell| sbox::encode(cell8.0[cell as usize]) ^ sbox::INVERTED);
    let to_cells = table!(|cell| layout::position(round, cell as usize) as u8);
    Step {
        mix: MIXES[round],
        unmix: Mix::inverse(round),
        key: table!(|byte| match sources[byte as usize] {
            Some(cell) => (8 * (round % 2) + cell) as u8,
            None => Table::NONE,
        }),
        constant: [
            layout::mix_constant(round, &cell8),
            layout::mix_constant(round, &encoded),
        ],
        to_cells,
        from_cells: Table(spec::inverse(to_cells.0)),
    }
}

static STEPS: [[Step; 2]; PERIOD / 2] = [
    [step(0), step(1)],
    [step(2), step(3)],
    [step(4), step(5)],
    [step(6), step(7)],
];

impl Step {
    #[inline(always)]
    fn key<V: Vector, const BITS: usize>(&self, pair: V) -> V {
        pair.gather(&self.key).xor_table(&self.constant[BITS / 8])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn round<V: Vector, const BITS: usize>(&self, state: V, pair: V) -> V {
        let key = self.key::<V, BITS>(pair);
        match BITS {
            4 => self.mix.apply(state.lookup(&SBOX4), key),
            _ => self.mix.apply(sbox::substitute(state), key),
        }
    }

    /// Undoes this round, given its result without the key, and removes `earlier_key` too.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn inverse_round<V: Vector, const BITS: usize>(&self, state: V, earlier_key: V) -> V {
        let state = self.unmix.apply_unkeyed(state);
        match BITS {
            4 => state.lookup(&INVERSE_SBOX4) ^ earlier_key,
            _ => sbox::unsubstitute(state, earlier_key),
        }
    }
}

/// Stored round keys with a tweak's share added.
struct Keys<'a, V, const BITS: usize> {
    proof: V,
    stored: &'a [KeyPair],
    tweak: Option<(V, Stepped<V, BITS, 0>)>,
}

impl<V: Vector, const BITS: usize> Keys<'_, V, BITS> {
    /// Pair `index`, encoded like the state, or zero if there is none.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pair(&self, index: usize) -> V {
        let tables = key_pairs::tables::<BITS>().get(index);
        let (Some(stored), Some(tables)) = (self.stored.get(index), tables) else {
            return self.proof.broadcast(&[0; 16]);
        };
        let mut pair = self.proof.broadcast(stored);
        if let Some((tk1, tk2)) = self.tweak {
            pair = pair ^ tables.share(tk1 ^ tk2.at(tables));
        }
        if BITS == 8 {
            sbox::encode_vector(pair)
        } else {
            pair
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt(&self, mut state: V) -> V {
        for index in 0..self.stored.len() {
            let ([even, odd], pair) = (&STEPS[index % STEPS.len()], self.pair(index));
            state = odd.round::<V, BITS>(even.round::<V, BITS>(state, pair), pair);
        }
        match BITS {
            4 => state.gather(&self.last_layout().to_cells),
            _ => state,
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn decrypt(&self, mut state: V) -> V {
        if BITS == 4 {
            state = state.gather(&self.last_layout().from_cells);
        }
        let odd_key = |index: usize| &STEPS[index % STEPS.len()][1];
        let last = self.stored.len().wrapping_sub(1);
        let mut pair = self.pair(last);
        state = state ^ odd_key(last).key::<V, BITS>(pair);
        for index in (0..self.stored.len()).rev() {
            let [even, odd] = &STEPS[index % STEPS.len()];
            state = odd.inverse_round::<V, BITS>(state, even.key::<V, BITS>(pair));
            let earlier = index.wrapping_sub(1);
            pair = self.pair(earlier);
            state = even.inverse_round::<V, BITS>(state, odd_key(earlier).key::<V, BITS>(pair));
        }
        // The loop has also removed the constant of a round before the first.
        state.xor_table(&odd_key(usize::MAX).constant[BITS / 8])
    }

    /// Only the 36 rounds of SKINNY-64-128 end away from the specification's layout.
    #[inline(always)]
    fn last_layout(&self) -> &'static Step {
        &STEPS[self.stored.len() % STEPS.len()][0]
    }
}

impl<V: Register> Permute<V> {
    #[inline(always)]
    fn cells<const BITS: usize>(self, word: &Block) -> V {
        let bytes = self.0.broadcast(word);
        if BITS == 4 {
            nibbles::unpack(bytes)
        } else {
            bytes
        }
    }
}

impl<V: Register> BlockKernel for Permute<V> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn expand<const BITS: usize, const PAIRS: usize>(
        self,
        [tk1, tk2, tk3]: &[Block; 3],
    ) -> [KeyPair; PAIRS] {
        const { assert!(PAIRS % 2 == 0) };
        let tweakey = Staggered::<V, BITS>::new([
            self.cells::<BITS>(tk1),
            self.cells::<BITS>(tk2),
            self.cells::<BITS>(tk3),
        ]);
        let mut keys = [[0; 16]; PAIRS];
        let Some(tables) = key_pairs::tables::<BITS>().first_chunk::<PAIRS>() else {
            return keys;
        };
        let tables = black_box(tables);
        // Unrolled, the keys go straight to the caller; a loop would leave a copy on the stack.
        unroll!(PAIR in [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26] {
            if let (Some(keys), Some(tables)) = (keys.get_mut(PAIR..PAIR + 2), tables.get(PAIR..PAIR + 2)) {
                let [first, second] = tweakey.pairs(self.0, &tables[0], &tables[1]);
                (keys[0], keys[1]) = (first.to_block(), second.to_block());
            }
        });
        keys
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn skinny<const BITS: usize, const DECRYPT: bool>(
        self,
        stored: &[KeyPair],
        tweak: Option<&[Block; 2]>,
        block: &Block,
    ) -> Block {
        let mut keys = Keys::<V, BITS> {
            proof: self.0,
            stored,
            tweak: None,
        };
        if let Some([tk1, tk2]) = tweak {
            keys.tweak = Some((
                self.cells::<BITS>(tk1),
                Stepped::new(self.cells::<BITS>(tk2)),
            ));
        }
        let mut state = self.cells::<BITS>(block);
        if BITS == 8 {
            state = sbox::encode_vector(state);
        }
        state = if DECRYPT {
            keys.decrypt(state)
        } else {
            keys.encrypt(state)
        };
        match BITS {
            4 => nibbles::pack(state).to_block(),
            _ => sbox::decode_vector(state).to_block(),
        }
    }

    #[inline(always)]
    fn mantis(self, call: &MantisCall) -> u64 {
        mantis::encrypt(self.0, call)
    }
}
