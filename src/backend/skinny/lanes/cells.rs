//! Lanes in the layout of the permute kernel, where a plane is one bit of every cell.
//!
//! Eight vectors hold one bit each of every cell, and the eight bits of a byte belong to eight
//! lanes. So the S-box is eight gates, while the linear layer and the schedule are the shuffles of
//! the one-block kernel, applied to each plane. Unlike that of `bitsliced`, this state fits the
//! registers. A block takes a third more instructions, but a pass needs far fewer blocks.

use super::kernel::{Borrower, Calls, Lend, Pieces, SlicedLanes};
use super::shared::{BLOCK, Column};
use crate::backend::arch::{Block, Doubled, Sink, Source, Table, Watermark, WordVector};
use crate::backend::planes::{Planes, transpose};
use crate::backend::skinny::bitsliced::sbox::{invert, inverted, substitute};
use crate::backend::skinny::bitsliced::{
    feedback::feed_planes,
    sequence::{LEN, Sequence},
};
use crate::backend::skinny::chain::permute::layout::{self, MIXES, Mix, PERIOD};
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS};
use crate::backend::skinny::spec::{self, PERMUTATION_ORDER};

/// One sum of the tweakey words serves round 0, and each later one an odd round and the next round.
const SUMS: usize = PLUS_ROUNDS / 2 + 1;

#[derive(Clone, Copy)]
struct Round {
    mix: Mix,
    key: Doubled,
    /// The constant of the third row, which is in plane 1, after the linear layer.
    constant: Doubled,
}

static ROUNDS: [[Round; 2]; PERMUTATION_ORDER / 2] = const_array!(PERMUTATION_ORDER / 2, |pair| {
    const_array!(2, |odd| {
        let (round, cell8) = (
            2 * pair + odd,
            table!(|cell| if cell == 8 { 0xff } else { 0 }),
        );
        Round {
            mix: MIXES[round % PERIOD],
            key: Doubled([layout::key_shuffle(round, round); 2]),
            constant: Doubled([layout::mix_constant(round, &cell8); 2]),
        }
    })
});

/// The low four planes of what each sum carries besides the tweakey: the constants of the keyed
/// rows, in the cells that its rounds take those rows from.
static CONSTANTS: [[Table; 4]; SUMS] = const_array!(SUMS, |sum| {
    let mut cells = [0; 16];
    let mut round = (2 * sum).saturating_sub(1);
    while round <= 2 * sum {
        cells[spec::tweakey_cell(round, 0)] ^= spec::round_constant(round, 0);
        cells[spec::tweakey_cell(round, 4)] ^= spec::round_constant(round, 4);
        round += 1;
    }
    const_array!(4, |plane| table!(
        |cell| 0xff * spec::bit(cells[cell as usize], plane as u32)
    ))
});

impl<V: WordVector> Lend for CellLanes<'_, V> {
    type Proof = V;
    const LANES: usize = 8 * V::BLOCKS;

    #[inline(always)]
    fn lend(zero: V, mark: Watermark<'_>, borrower: Borrower<'_>) {
        borrower(&mut CellLanes {
            mark,
            state: &mut [zero; 8],
            tk1: &mut [zero; 8],
            tk2: &mut Sequence([zero; LEN]),
            tk3: &mut Sequence([zero; LEN]),
        });
    }
}

pub(crate) struct CellLanes<'a, V> {
    mark: Watermark<'a>,
    state: &'a mut Planes<V>,
    /// TK1 has no LFSR, so it brings every round key the inversions of `bitsliced`.
    tk1: &'a mut Planes<V>,
    tk2: &'a mut Sequence<V, 8, 1, LEN>,
    tk3: &'a mut Sequence<V, 8, 2, LEN>,
}

/// The planes of `source`, with the bits of `inverted` flipped in every cell.
#[cfg_attr(not(unoptimized), inline(always))]
fn load<V: WordVector>(proof: V, source: &impl Source, inverted: u8) -> Planes<V> {
    let mut planes = [proof; 8];
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        planes[I] = proof.load(source, V::BLOCKS * I);
    });
    transpose(&mut planes);
    invert(planes, inverted)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn store<V: WordVector>(planes: Planes<V>, sink: &mut impl Sink, inverted: u8) {
    let mut blocks = invert(planes, inverted);
    transpose(&mut blocks);
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        blocks[I].store(sink, V::BLOCKS * I);
    });
}

/// `sum` gives each plane of the sum of the tweakey words.
macro_rules! round {
    ($state:ident, $round:expr, |$plane:ident| $sum:expr) => {{
        $state = substitute::<V, 8>(&$state);
        // In the order in which the S-box is done with them.
        unroll!($plane in [6, 5, 2, 3, 7, 4, 1, 0] {
            let key = $sum.gather_doubled(&$round.key);
            $state[$plane] = $round.mix.apply_in_any_order($state[$plane], key);
        });
        $state[1] = $state[1].xor_table(&$round.constant.0[0]);
    }};
}

/// The words of the tweakey, as the rounds read them.
#[derive(Clone, Copy)]
struct CellTweakeys<'a, V>(
    &'a Planes<V>,
    &'a Sequence<V, 8, 1, LEN>,
    &'a Sequence<V, 8, 2, LEN>,
);

impl<V: WordVector> CellTweakeys<'_, V> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sum<const PLANE: usize>(self, index: usize) -> V {
        let Self(tk1, tk2, tk3) = self;
        let sum = tk1[PLANE] ^ tk2.after(index).plane(PLANE) ^ tk3.after(index).plane(PLANE);
        match CONSTANTS[index].get(PLANE) {
            Some(constants) => sum.xor_table(constants),
            None => sum,
        }
    }
}

impl<V: WordVector> CellLanes<'_, V> {
    /// Few passes have the TK2 and TK3 of the one before in every lane, so the sums are not kept.
    #[inline(always)]
    fn rounds(&mut self) {
        let (state, words) = (&mut *self.state, CellTweakeys(self.tk1, self.tk2, self.tk3));
        outlined!(state[0], self.mark, {
            // The state is in registers, which leaves its place for the latest sum.
            let (mut planes, sum) = (*state, state);
            unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                sum[PLANE] = words.sum::<PLANE>(0);
            });
            for pair in 0..SUMS - 1 {
                let [even, odd] = &ROUNDS[pair % ROUNDS.len()];
                // Kept in registers, the sum would only push the state out of them.
                core::hint::black_box(&mut *sum);
                round!(planes, even, |PLANE| sum[PLANE]);
                round!(planes, odd, |PLANE| {
                    sum[PLANE] = words.sum::<PLANE>(pair + 1);
                    sum[PLANE]
                });
            }
            *sum = planes;
        });
    }

    #[inline(always)]
    fn spread_tk1(&mut self, tk1: HalfTk1) {
        let (planes, block): (_, Block) = (&mut *self.tk1, tk1.to_block());
        outlined!(planes[0], self.mark, {
            let cells = planes[0]
                .broadcast(&block)
                .xor_table(&Table([inverted(8); 16]));
            unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                planes[PLANE] = cells.spread_bit(PLANE);
            });
        });
    }

    #[inline(always)]
    fn load_tk1(&mut self, calls: &Calls) {
        let tk1 = &mut *self.tk1;
        outlined!(tk1[0], self.mark, {
            *tk1 = load(tk1[0], &Column::<0>(calls), inverted(8));
        });
    }
}

impl<V: WordVector> SlicedLanes for CellLanes<'_, V> {
    fn encrypt(&mut self, calls: &mut Calls, changed: [bool; 3]) {
        if changed[0] {
            self.load_tk1(calls);
        }
        let (state, tk2, tk3) = (&mut *self.state, &mut *self.tk2, &mut *self.tk3);
        outlined!(state[0], self.mark, {
            if changed[1] {
                tk2.fill(load(state[0], &Column::<1>(calls), 0));
            }
            if changed[2] {
                tk3.fill(load(state[0], &Column::<2>(calls), 0));
            }
            *state = load(state[0], &Column::<BLOCK>(calls), inverted(8));
        });
        self.rounds();
    }

    fn store(&mut self, calls: &mut Calls) {
        let state = &*self.state;
        outlined!(state[0], self.mark, {
            store(*state, calls, inverted(8));
        });
    }

    fn feed(&mut self, _: &mut Calls, pieces: &mut Pieces, decrypts: bool) {
        let state = &mut *self.state;
        outlined!(state[0], self.mark, {
            let mut data = load(state[0], pieces, 0);
            feed_planes(state, &mut data, decrypts);
            store(data, pieces, 0);
        });
    }

    fn encrypt_again(&mut self, calls: &mut Calls, shared: Option<HalfTk1>) {
        match shared {
            Some(tk1) => self.spread_tk1(tk1),
            None => self.load_tk1(calls),
        }
        self.rounds();
    }
}
