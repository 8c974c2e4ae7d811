//! Any variant under stored round keys, in either direction. A key is eight encoded cells.

use super::layout::{self, PERIOD};
use super::tables::{RoundPair, StoredRound};
use super::{sbox::Sbox, schedule::OnTheFly};
use crate::backend::arch::{Block, Register, Table, Vector};
use crate::backend::cells;
use crate::backend::skinny::{kernel::RoundKey, spec};
use core::hint::black_box;

/// A block or a tweakey word, with one encoded cell to a byte.
#[inline(always)]
fn to_cells<V: Vector, S: Sbox>(word: V) -> V {
    match S::BITS {
        4 => cells::unpack(word),
        _ => S::recode(word),
    }
}

/// The second block of a pair of vectors runs two rounds ahead, so each step makes four keys.
#[inline(always)]
pub(super) fn expand<V: Register, S: Sbox, const ROUNDS: usize>(
    proof: V,
    [tk1, tk2, tk3]: &[Block; 3],
) -> [RoundKey; ROUNDS] {
    const TWO_ROUNDS: Table = table!(|cell| spec::tweakey_cell(2, cell as usize) as u8);
    const { assert!(ROUNDS % 4 == 0 && ROUNDS <= spec::MAX_ROUNDS) };
    let tk1 = to_cells::<V, S>(proof.broadcast(tk1));
    let tk2 = to_cells::<V, S>(proof.broadcast(tk2));
    let tk3 = to_cells::<V, S>(proof.broadcast(tk3));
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
            let sum = words.sum_at(&tables.periods[PAIR / 4].pairs[PAIR % 4]);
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

/// The tables and the stored keys of an even round and of the odd round after it.
type Pair<'a> = (&'a RoundPair, &'a [StoredRound; 2], &'a [RoundKey]);

/// Stored round keys, and the tweak whose share is added to them.
struct Tweaked<'a, V, S> {
    proof: V,
    stored: &'a [RoundKey],
    tweak: Option<OnTheFly<V, S>>,
}

impl<V: Vector, S: Sbox> Tweaked<'_, V, S> {
    /// Rounds `2 * index` and `2 * index + 1`, if they exist.
    #[inline(always)]
    fn pair(&self, index: usize) -> Option<Pair<'_>> {
        let (tables, period, pair) = (S::tables(), index / (PERIOD / 2), index % (PERIOD / 2));
        let keys = self.stored.get(2 * index..2 * index + 2)?;
        Some((
            &tables.periods.get(period)?.pairs[pair],
            &tables.under_stored[pair],
            keys,
        ))
    }

    /// The key of the even or the `odd` round of a pair, after the linear layer. `sum` is the
    /// tweak's, for that round.
    #[inline(always)]
    fn key(&self, (pair, rounds, keys): Pair<'_>, odd: usize, sum: V) -> V {
        let key = self.proof.load_half(&keys[odd]).gather(&rounds[odd].gather);
        let key = key.xor_table(&rounds[odd].constants);
        match self.tweak {
            Some(_) => key ^ sum.gather(&pair.gathers[odd]),
            None => key,
        }
    }

    /// The tweak's sum for the odd round of `pair` and the round after it, or else for round 0.
    #[inline(always)]
    fn sum_at(&self, pair: Option<Pair<'_>>) -> V {
        match (&self.tweak, pair) {
            (Some(tweak), Some((pair, ..))) => tweak.sum_at(pair),
            (Some(tweak), None) => tweak.sum,
            (None, _) => self.proof,
        }
    }

    #[inline(always)]
    fn encrypt(&self, mut state: V) -> V {
        let (mut index, mut sum) = (0, self.sum_at(None));
        while let Some(pair @ (_, [even, odd], _)) = self.pair(index) {
            state = even.mix.apply(S::substitute(state), self.key(pair, 0, sum));
            sum = self.sum_at(Some(pair));
            state = odd.mix.apply(S::substitute(state), self.key(pair, 1, sum));
            index += 1;
        }
        state
    }

    /// Each step undoes a round, given its result without the key, and removes the key before.
    #[inline(always)]
    fn decrypt(&self, mut state: V) -> V {
        let mut index = (self.stored.len() / 2).saturating_sub(1);
        let Some(mut pair) = self.pair(index) else {
            return state;
        };
        state = state ^ self.key(pair, 1, self.sum_at(Some(pair)));
        loop {
            let earlier = index.checked_sub(1).and_then(|index| self.pair(index));
            let (sum, [even, odd]) = (self.sum_at(earlier), pair.1);
            state = S::unsubstitute(odd.unmix.apply_unkeyed(state), self.key(pair, 0, sum));
            state = even.unmix.apply_unkeyed(state);
            let Some(earlier) = earlier else {
                return S::unsubstitute(state, self.proof.broadcast(&[0; 16]));
            };
            state = S::unsubstitute(state, self.key(earlier, 1, sum));
            (pair, index) = (earlier, index - 1);
        }
    }
}

/// Each block of `blocks` under the stored keys, and under its own TK1 and TK2 if there is a `tweak`.
#[inline(always)]
pub(super) fn crypt<V: Vector, S: Sbox, const DECRYPT: bool>(
    stored: &[RoundKey],
    tweak: Option<[V; 2]>,
    blocks: V,
) -> V {
    /// Half a period takes the layout to its own inverse. Only SKINNY-64-128, with 36 rounds, ends
    /// there rather than in the specification's order.
    const HALFWAY: Table = table!(|cell| layout::position(PERIOD / 2, cell as usize) as u8);
    let ends_halfway = S::BITS == 4 && stored.len() % PERIOD != 0;

    let mut keys = Tweaked::<V, S> {
        proof: blocks,
        stored,
        tweak: None,
    };
    if let Some([tk1, tk2]) = tweak {
        let (tk1, tk2) = (to_cells::<V, S>(tk1), to_cells::<V, S>(tk2));
        keys.tweak = Some(OnTheFly::new(tk1, Some(tk2), None));
    }
    let mut state = to_cells::<V, S>(blocks);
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
        4 => cells::pack(state),
        _ => S::recode(state),
    }
}
