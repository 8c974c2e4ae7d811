//! Lanes on 512-bit vectors, where a plane is one bit of two rows: 64 of them, with the state in sixteen registers.
//!
//! A vector holds one bit of eight cells, and each of its 64-bit elements is one cell of all lanes.
//! So eight vectors are a *half* of the state or of a tweakey word: the two rows that take a round
//! key, or the other two. The layout of `bitsliced` would need 128 lanes to fill these vectors, and
//! their tweakeys do not fit a batch's stack.

use super::half_rounds::{HalfTweakeys, Halves};
use super::kernel::{Borrower, Calls, Lend, Pieces, SlicedLanes};
use super::shared::{BLOCK, Column};
use crate::backend::arch::{Sink, Source, Table, Watermark, Wide, WideTable};
use crate::backend::planes::transpose;
use crate::backend::skinny::bitsliced::sbox::{invert, inverted};
use crate::backend::skinny::bitsliced::{
    feedback::feed_planes,
    sequence::{LEN, Sequence},
};
use crate::backend::skinny::kernel::HalfTk1;

impl<V: Wide> Lend for HalfLanes<'_, V> {
    type Proof = V;
    const LANES: usize = 16 * V::BLOCKS;

    #[inline(always)]
    fn lend(zero: V, mark: Watermark<'_>, borrower: Borrower<'_>) {
        borrower(&mut HalfLanes {
            mark,
            state: &mut [[zero; 8]; 2],
            tk1: &mut [[zero; 8]; 2],
            tk2: &mut [Sequence([zero; LEN]); 2],
            tk3: &mut [Sequence([zero; LEN]); 2],
        });
    }
}

pub(crate) struct HalfLanes<'a, V> {
    mark: Watermark<'a>,
    state: &'a mut Halves<V>,
    tk1: &'a mut Halves<V>,
    tk2: &'a mut [Sequence<V, 8, 1, LEN>; 2],
    tk3: &'a mut [Sequence<V, 8, 2, LEN>; 2],
}

/// From eight lanes' halves, one after another, to eight cells with a byte from each lane.
#[inline(always)]
fn group_by_cell<V: Wide>(halves: V) -> V {
    const PAIRS: Table = table!(|byte| byte / 2 + 8 * (byte % 2));
    const CELLS: WideTable =
        WideTable::of_words(const_array!(32, |word| (word / 4 + 8 * (word % 4)) as u16));
    halves.gather(&PAIRS).permute16(halves.load_table(&CELLS))
}

#[inline(always)]
fn group_by_lane<V: Wide>(cells: V) -> V {
    const PAIRS: WideTable =
        WideTable::of_words(const_array!(32, |word| (word / 8 + 4 * (word % 8)) as u16));
    const LANES: Table = table!(|byte| byte / 8 + 2 * (byte % 8));
    cells.permute16(cells.load_table(&PAIRS)).gather(&LANES)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn load<V: Wide>(proof: V, source: &impl Source) -> Halves<V> {
    let mut halves = [[proof; 8]; 2];
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        let [first, second] = proof.load(source, 8 * I).zip64(proof.load(source, 8 * I + 4));
        (halves[0][I], halves[1][I]) = (group_by_cell(first), group_by_cell(second));
    });
    transpose(&mut halves[0]);
    transpose(&mut halves[1]);
    halves
}

#[cfg_attr(not(unoptimized), inline(always))]
fn store<V: Wide>(mut halves: Halves<V>, sink: &mut impl Sink) {
    transpose(&mut halves[0]);
    transpose(&mut halves[1]);
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        let [first, second] = group_by_lane(halves[0][I]).zip64(group_by_lane(halves[1][I]));
        first.store(sink, 8 * I);
        second.store(sink, 8 * I + 4);
    });
}

/// Between the planes as they are and as the S-box of `bitsliced` holds them.
#[inline(always)]
fn with_inversions<V: Wide>([first, second]: Halves<V>) -> Halves<V> {
    [invert(first, inverted(8)), invert(second, inverted(8))]
}

#[inline(always)]
fn load_word<V: Wide, const WORD: usize>(
    mark: Watermark<'_>,
    word: &mut [Sequence<V, 8, WORD, LEN>; 2],
    calls: &Calls,
) {
    outlined!(word[0].0[0], mark, {
        let [first, second] = load(word[0].0[0], &Column::<WORD>(calls));
        word[0].fill(first);
        word[1].fill(second);
    });
}

impl<V: Wide> HalfLanes<'_, V> {
    #[inline(always)]
    fn spread_tk1(&mut self, tk1: HalfTk1) {
        let planes = &mut self.tk1[0];
        outlined!(planes[0], self.mark, {
            let word = planes[0].broadcast(&tk1.to_block());
            let cells = group_by_cell(word.zip64(word)[0]);
            unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                planes[PLANE] = cells.spread_bit(PLANE);
            });
        });
    }

    #[inline(always)]
    fn load_tk1(&mut self, calls: &Calls) {
        let tk1 = &mut *self.tk1;
        outlined!(tk1[0][0], self.mark, {
            *tk1 = load(tk1[0][0], &Column::<0>(calls));
        });
    }

    #[inline(always)]
    fn rounds(&mut self, whole_tk1: bool) {
        let (tk1, tk2, tk3) = (&*self.tk1, &*self.tk2, &*self.tk3);
        HalfTweakeys { tk1, tk2, tk3 }.encrypt(self.mark, self.state, whole_tk1);
    }
}

impl<V: Wide> SlicedLanes for HalfLanes<'_, V> {
    fn encrypt(&mut self, calls: &mut Calls, changed: [bool; 3]) {
        if changed[0] {
            self.load_tk1(calls);
        }
        if changed[1] {
            load_word(self.mark, self.tk2, calls);
        }
        if changed[2] {
            load_word(self.mark, self.tk3, calls);
        }
        let state = &mut *self.state;
        outlined!(state[0][0], self.mark, {
            *state = with_inversions(load(state[0][0], &Column::<BLOCK>(calls)));
        });
        self.rounds(true);
    }

    fn store(&mut self, calls: &mut Calls) {
        let state = &*self.state;
        outlined!(state[0][0], self.mark, {
            store(with_inversions(*state), calls);
        });
    }

    fn feed(&mut self, _: &mut Calls, pieces: &mut Pieces, decrypts: bool) {
        let state = &mut *self.state;
        outlined!(state[0][0], self.mark, {
            let mut data = load(state[0][0], pieces);
            feed_planes(&mut state[0], &mut data[0], decrypts);
            feed_planes(&mut state[1], &mut data[1], decrypts);
            store(data, pieces);
        });
    }

    fn encrypt_again(&mut self, calls: &mut Calls, shared: Option<HalfTk1>) {
        match shared {
            Some(tk1) => self.spread_tk1(tk1),
            None => self.load_tk1(calls),
        }
        self.rounds(false);
    }
}
