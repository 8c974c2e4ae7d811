//! Any variant under stored round keys, in either direction. A key is eight encoded cells.

use super::layout::{self, PERIOD, UNMIXES};
use super::sbox::Sbox;
use super::schedule::{OnTheFly, RoundPair};
use crate::backend::arch::{Block, Register, Table, Vector};
use crate::backend::cells;
use crate::backend::skinny::{kernel::RoundKey, spec};
use core::hint::black_box;

/// A block or a tweakey word, with one encoded cell to a byte.
#[inline(always)]
fn load<V: Register, S: Sbox>(proof: V, word: &Block) -> V {
    match S::BITS {
        4 => cells::unpack(proof.broadcast(word)),
        _ => S::recode(proof.broadcast(word)),
    }
}

/// The second block of a pair of vectors runs two rounds ahead, so each step makes four keys.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn expand<V: Register, S: Sbox, const ROUNDS: usize>(
    proof: V,
    [tk1, tk2, tk3]: &[Block; 3],
) -> [RoundKey; ROUNDS] {
    const TWO_ROUNDS: Table = table!(|cell| spec::tweakey_cell(2, cell as usize) as u8);
    const { assert!(ROUNDS % 4 == 0 && ROUNDS <= spec::MAX_ROUNDS) };
    let tk1 = load::<V, S>(proof, tk1);
    let (tk2, tk3) = (load::<V, S>(proof, tk2), load::<V, S>(proof, tk3));
    let words = OnTheFly::<V::Pair, S>::new(
        tk1.join(tk1.gather(&TWO_ROUNDS)),
        Some(tk2.join(OnTheFly::<V, S>::step_once::<0>(tk2).gather(&TWO_ROUNDS))),
        Some(tk3.join(OnTheFly::<V, S>::step_once::<1>(tk3).gather(&TWO_ROUNDS))),
    );

    let mut keys = [[0; 2]; ROUNDS];
    let constants =
        const { &table!(|cell| S::CODE.map.image(spec::round_constant(0, cell as usize))) };
    [keys[0], _] = (tk1 ^ tk2 ^ tk3).xor_table(constants).to_halves();
    // Seeing the tables, LLVM would turn each shuffle into several instructions.
    let tables = black_box(S::tables());
    // Unrolled, the keys go straight to the caller. A loop would fill an array and copy that.
    unroll!(PAIR in [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26] {
        if 2 * PAIR < ROUNDS {
            let ([gather, first], [_, second]) = (&tables.to_stored[PAIR], &tables.to_stored[PAIR + 1]);
            let constants = proof.broadcast(&first.0).join(proof.broadcast(&second.0));
            let sum = words.sum_at(&tables.periods[PAIR / 4][PAIR % 4]);
            let [first, second] = V::split(sum.gather(gather) ^ constants);
            if let Some(two) = keys[2 * PAIR % ROUNDS + 1..].first_chunk_mut() {
                *two = first.to_halves();
            }
            match &mut keys[2 * PAIR % ROUNDS + 3..] {
                [last] => [*last, _] = second.to_halves(),
                rest => *rest.first_chunk_mut().unwrap_or(&mut [[0; 2]; 2]) = second.to_halves(),
            }
        }
    });
    keys
}

/// Stored round keys, and the tweak whose share is added to them.
struct Tweaked<'a, V, S> {
    proof: V,
    stored: &'a [RoundKey],
    tweak: Option<OnTheFly<V, S>>,
}

impl<V: Register, S: Sbox> Tweaked<'_, V, S> {
    /// The tables of `round` and its neighbour. No variant has more rounds than there are tables.
    #[inline(always)]
    fn pair(round: usize) -> &'static RoundPair {
        let pairs = S::tables().periods.as_flattened();
        &pairs[(round / 2).min(pairs.len() - 1)]
    }

    /// Prepares the tweak for odd round `even - 1` and for round `even`.
    #[inline(always)]
    fn tweak_around(&self, even: usize) -> Option<V> {
        let tweak = self.tweak.as_ref()?;
        Some(match even.checked_sub(1) {
            Some(odd) => tweak.sum_at(Self::pair(odd)),
            None => tweak.sum,
        })
    }

    /// The key of `round` after the linear layer, or zero if there is no such round.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn key(&self, round: usize, tweak: Option<V>) -> V {
        let Some(stored) = self.stored.get(round) else {
            return self.proof.broadcast(&[0; 16]);
        };
        let [gather, constants] = &S::tables().from_stored[round % PERIOD];
        let key = self
            .proof
            .load_half(stored)
            .gather(gather)
            .xor_table(constants);
        match tweak {
            Some(tweak) => key ^ tweak.gather(&Self::pair(round).gathers[round % 2]),
            None => key,
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt(&self, mut state: V) -> V {
        let mut tweak = self.tweak_around(0);
        for pair in 0..self.stored.len() / 2 {
            let (even, mixes) = (2 * pair, &Self::pair(2 * pair).mixes);
            state = mixes[0].apply(S::substitute(state), self.key(even, tweak));
            tweak = self.tweak_around(even + 2);
            state = mixes[1].apply(S::substitute(state), self.key(even + 1, tweak));
        }
        state
    }

    /// Each step undoes a round, given its result without the key, and removes the key before.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn decrypt(&self, mut state: V) -> V {
        let rounds = self.stored.len();
        state = state ^ self.key(rounds.wrapping_sub(1), self.tweak_around(rounds));
        for pair in (0..rounds / 2).rev() {
            let (even, tweak) = (2 * pair, self.tweak_around(2 * pair));
            state = UNMIXES[(even + 1) % PERIOD].apply_unkeyed(state);
            state = S::unsubstitute(state, self.key(even, tweak));
            state = UNMIXES[even % PERIOD].apply_unkeyed(state);
            state = S::unsubstitute(state, self.key(even.wrapping_sub(1), tweak));
        }
        state
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn crypt<V: Register, S: Sbox, const DECRYPT: bool>(
    proof: V,
    stored: &[RoundKey],
    tweak: Option<&[Block; 2]>,
    block: &Block,
) -> Block {
    /// Half a period takes the layout to its own inverse. Only SKINNY-64-128, with 36 rounds, ends
    /// there rather than in the specification's order.
    const HALFWAY: Table = table!(|cell| layout::position(PERIOD / 2, cell as usize) as u8);
    let ends_halfway = S::BITS == 4 && stored.len() % PERIOD != 0;

    let mut keys = Tweaked::<V, S> {
        proof,
        stored,
        tweak: None,
    };
    if let Some([tk1, tk2]) = tweak {
        let (tk1, tk2) = (load::<V, S>(proof, tk1), load::<V, S>(proof, tk2));
        keys.tweak = Some(OnTheFly::new(tk1, Some(tk2), None));
    }
    let mut state = load::<V, S>(proof, block);
    if !DECRYPT {
        state = keys.encrypt(state);
    }
    if ends_halfway {
        state = state.gather(&HALFWAY);
    }
    if DECRYPT {
        state = keys.decrypt(state);
    }
    match S::BITS {
        4 => cells::pack(state).to_block(),
        _ => S::recode(state).to_block(),
    }
}
