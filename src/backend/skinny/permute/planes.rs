//! A batch's lanes on vectors: the permute kernel's layout, bitsliced.
//!
//! Eight vectors hold one bit each of every cell, and the eight bits of a byte belong to eight
//! lanes. So the S-box is eight gates, while the linear layer and the schedule are the shuffles of
//! the one-block kernel, applied to each plane. Unlike that of `bitsliced`, this state fits the
//! registers. A block takes a third more instructions, but a pass needs far fewer blocks.

use super::layout::{self, MIXES, Mix, PERIOD};
use crate::backend::arch::{Block, Doubled, Sink, Source, Table, Watermark, Word, WordVector};
use crate::backend::skinny::bitsliced::{Row, invert, inverted, substitute, transpose};
use crate::backend::skinny::kernel::HalfTk1;
use crate::backend::skinny::lanes::{
    BLOCK, Calls, Column, Pieces, SUMS, SlicedLanes, Stepped, feed_planes, step_through,
};
use crate::backend::skinny::spec::{self, PERMUTATION_ORDER};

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

/// Lends `work` the kernel on this vector.
#[inline(always)]
pub(in crate::backend::skinny) fn with_lanes<V: WordVector>(
    proof: V,
    mark: Watermark<'_>,
    work: &mut dyn FnMut(&mut dyn SlicedLanes),
) {
    const { assert!(8 * V::BLOCKS <= crate::backend::arch::MAX_LANES) };
    proof.outline(
        mark,
        #[inline(always)]
        move |zero| {
            // These are separate variables, since one struct of them may be built and then moved,
            // which takes twice the stack.
            let (state, tk1) = (&mut [zero; 8], &mut [zero; 8]);
            let (tk2, tk3) = (&mut [zero; 7 + SUMS], &mut [zero; 7 + SUMS]);
            work(&mut Planes {
                mark,
                state,
                tk1,
                tk2,
                tk3,
            });
        },
    );
}

struct Planes<'a, V> {
    mark: Watermark<'a>,
    state: &'a mut Row<V>,
    /// TK1 has no LFSR, so it brings every round key the inversions of `bitsliced`.
    tk1: &'a mut Row<V>,
    tk2: &'a mut Stepped<V>,
    tk3: &'a mut Stepped<V>,
}

/// The planes of `source`, with the bits of `inverted` flipped in every cell.
#[cfg_attr(not(unoptimized), inline(always))]
fn load<V: WordVector>(proof: V, source: &impl Source, inverted: u8) -> Row<V> {
    let mut planes = [proof; 8];
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        planes[I] = proof.load(source, V::BLOCKS * I);
    });
    transpose(&mut planes);
    invert(planes, inverted)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn store<V: WordVector>(planes: Row<V>, sink: &mut impl Sink, inverted: u8) {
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
struct Tweakeys<'a, V>(&'a Row<V>, &'a Stepped<V>, &'a Stepped<V>);

impl<V: WordVector> Tweakeys<'_, V> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sum<const PLANE: usize>(self, index: usize) -> V {
        let Self(tk1, tk2, tk3) = self;
        let sum = tk1[PLANE] ^ tk2[index + 7 - PLANE] ^ tk3[index + PLANE];
        match CONSTANTS[index].get(PLANE) {
            Some(constants) => sum.xor_table(constants),
            None => sum,
        }
    }
}

impl<V: WordVector> Planes<'_, V> {
    /// Few passes have the TK2 and TK3 of the one before in every lane, so the sums are not kept.
    #[inline(always)]
    fn rounds(&mut self) {
        let (state, words) = (&mut *self.state, Tweakeys(self.tk1, self.tk2, self.tk3));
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
    fn load_tk1(&mut self, calls: &Calls) {
        let tk1 = &mut *self.tk1;
        outlined!(tk1[0], self.mark, {
            *tk1 = load(tk1[0], &Column::<0>(calls), inverted(8));
        });
    }
}

impl<V: WordVector> SlicedLanes for Planes<'_, V> {
    fn encrypt(&mut self, calls: &Calls, changed: [bool; 3]) {
        if changed[0] {
            self.load_tk1(calls);
        }
        let (state, tk2, tk3) = (&mut *self.state, &mut *self.tk2, &mut *self.tk3);
        outlined!(state[0], self.mark, {
            if changed[1] {
                step_through::<V, 1>(tk2, load(tk2[0], &Column::<1>(calls), 0));
            }
            if changed[2] {
                step_through::<V, 2>(tk3, load(tk3[0], &Column::<2>(calls), 0));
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

    fn feed(&mut self, pieces: &mut Pieces, decrypts: bool) {
        let state = &mut *self.state;
        outlined!(state[0], self.mark, {
            let mut data = load(state[0], pieces, 0);
            feed_planes(state, &mut data, decrypts);
            store(data, pieces, 0);
        });
    }

    fn encrypt_again(&mut self, calls: &Calls) {
        self.load_tk1(calls);
        self.rounds();
    }

    fn encrypt_again_under(&mut self, tk1: HalfTk1) {
        let (planes, block): (_, Block) = (&mut *self.tk1, tk1.to_block());
        outlined!(planes[0], self.mark, {
            let cells = planes[0]
                .broadcast(&block)
                .xor_table(&Table([inverted(8); 16]));
            unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                planes[PLANE] = cells.spread_bit(PLANE);
            });
        });
        self.rounds();
    }
}
