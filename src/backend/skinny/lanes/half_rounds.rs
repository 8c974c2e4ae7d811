//! The rounds of Skinny-128-384+ on halves.
//!
//! The tweakey is never permuted. Instead the linear layer, which has to move cells anyway, puts
//! each cell of the keyed half in the element where the next round key has its match.

use crate::backend::arch::{Watermark, Wide, WideTable};
use crate::backend::planes::Planes;
use crate::backend::skinny::bitsliced::sbox::{inverted, substitute};
use crate::backend::skinny::bitsliced::sequence::{LEN, Sequence};
use crate::backend::skinny::kernel::PLUS_ROUNDS;
use crate::backend::skinny::spec::{self, PERMUTATION_ORDER, shifted_from};

pub(super) type Halves<V> = [Planes<V>; 2];

/// The element, within its half, that holds `cell` when `round` begins.
///
/// MixColumns turns the rows (a, b, c, d) into (a ^ c ^ d, a, b ^ c, a ^ c). So the last two rows
/// come from adding the third to the first two, and stay in the elements that those had.
const fn element(round: usize, cell: usize) -> usize {
    match cell / 4 {
        0 | 1 => spec::key_cells(round)[cell] as usize,
        row => element(
            round + PERMUTATION_ORDER - 1,
            shifted_from(3 - row, cell % 4),
        ),
    }
}

/// The keyed cell that is in `place` in `round`.
const fn cell_at(round: usize, place: usize) -> usize {
    let mut cell = 0;
    while element(round, cell) != place {
        cell += 1;
    }
    cell
}

/// All ones in the elements that `$place` is true of.
macro_rules! ones_where {
    (|$place:ident| $condition:expr) => {
        WideTable(const_array!(8, |$place| if $condition { !0 } else { 0 }))
    };
}

#[derive(Clone, Copy)]
struct Layout {
    /// Brings to each keyed cell the cell of the third row that is in its column.
    third: WideTable,
    /// The next keyed half is (a ^ c, a ^ c) plus (d, c). The first of these makes the one term from
    /// the sums (a ^ c, b ^ c), and the second makes the other from (c, d).
    next: [WideTable; 2],
    /// A plane of the round constants, for each value of its bits in the first two rows.
    constants: [WideTable; 4],
    /// The third row's constant.
    first_of_third: WideTable,
}

static LAYOUTS: [Layout; PERMUTATION_ORDER] = const_array!(PERMUTATION_ORDER, |round| Layout {
    third: WideTable(const_array!(8, |place| {
        let cell = cell_at(round, place);
        element(round, shifted_from(2, (cell + cell / 4) % 4)) as u64
    })),
    next: const_array!(2, |term| WideTable(const_array!(8, |place| {
        let cell = cell_at(round + 1, place);
        let row = if term == 0 { 0 } else { 3 - cell / 4 };
        element(round, shifted_from(row, cell % 4)) as u64
    }))),
    constants: const_array!(4, |bits| ones_where!(|place| {
        (bits & 1 != 0 && place == element(round, 0))
            || (bits & 2 != 0 && place == element(round, 4))
    })),
    first_of_third: ones_where!(|place| place == element(round, 8)),
});

/// The low four planes of each round's constants.
static CONSTANTS: [[&WideTable; 4]; PLUS_ROUNDS] = const_array!(PLUS_ROUNDS, |round| {
    let [first, second, ..] = spec::round_constants(round);
    const_array!(4, |plane| {
        let bits = spec::bit(first, plane as u32) | spec::bit(second, plane as u32) << 1;
        &LAYOUTS[round % PERMUTATION_ORDER].constants[bits as usize]
    })
});

/// The first round finds its keyed half in the specification's order, but not the other.
const INTO_LAYOUT: WideTable = {
    let (mut sources, mut cell) = ([0; 8], 0);
    while cell < 8 {
        sources[element(0, 8 + cell)] = cell as u64;
        cell += 1;
    }
    WideTable(sources)
};

const OUT_OF_LAYOUT: [WideTable; 2] = const_array!(2, |half| WideTable(const_array!(8, |cell| {
    element(PLUS_ROUNDS, 8 * half + cell) as u64
})));

/// The tweakey of every lane.
#[derive(Clone, Copy)]
pub(super) struct HalfTweakeys<'a, V> {
    pub(super) tk1: &'a Halves<V>,
    pub(super) tk2: &'a [Sequence<V, 8, 1, LEN>; 2],
    pub(super) tk3: &'a [Sequence<V, 8, 2, LEN>; 2],
}

impl<V: Wide> HalfTweakeys<'_, V> {
    /// If only the first half of TK1 counts, the odd rounds can leave it out.
    #[inline(always)]
    pub(super) fn encrypt(self, mark: Watermark<'_>, state: &mut Halves<V>, whole_tk1: bool) {
        outlined!(state[0][0], mark, {
            let (mut halves, proof) = (*state, state[0][0]);
            unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                halves[1][PLANE] = halves[1][PLANE].permute64(proof.load_table(&INTO_LAYOUT));
            });
            for pair in 0..PLUS_ROUNDS / 2 {
                // Kept in registers, the tweakey would only push the state out of them.
                let tweakeys = core::hint::black_box(self);
                tweakeys.round::<0, true>(&mut halves, pair);
                match whole_tk1 {
                    true => tweakeys.round::<1, true>(&mut halves, pair),
                    false => tweakeys.round::<1, false>(&mut halves, pair),
                }
            }
            unroll!(HALF in [0, 1] {
                unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                    state[HALF][PLANE] = halves[HALF][PLANE].permute64(proof.load_table(&OUT_OF_LAYOUT[HALF]));
                });
            });
        });
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn round<const ODD: usize, const TK1: bool>(self, halves: &mut Halves<V>, pair: usize) {
        let (round, step, proof) = (2 * pair + ODD, pair + ODD, halves[0][0]);
        let layout = &LAYOUTS[round % PERMUTATION_ORDER];
        let third = proof.load_table(&layout.third);
        let next = [
            proof.load_table(&layout.next[0]),
            proof.load_table(&layout.next[1]),
        ];
        let top = substitute::<V, 8>(&halves[0]);
        let mut bottom = substitute::<V, 8>(&halves[1]);
        bottom[1] = bottom[1] ^ proof.load_table(&layout.first_of_third);
        // In the order in which the S-box is done with them.
        unroll!(PLANE in [6, 5, 2, 3, 7, 4, 1, 0] {
            let (tk2, tk3) = (self.tk2[ODD].after(step).plane(PLANE), self.tk3[ODD].after(step).plane(PLANE));
            let key = match (TK1, CONSTANTS[round].get(PLANE)) {
                (true, Some(constants)) => {
                    tk2.xor3_in_order(tk3, self.tk1[ODD][PLANE]) ^ proof.load_table(constants)
                }
                (true, None) => tk2.xor3_in_order(tk3, self.tk1[ODD][PLANE]),
                (false, Some(constants)) => tk2.xor3_in_order(tk3, proof.load_table(constants)),
                (false, None) => tk2 ^ tk3,
            };
            let third = bottom[PLANE].permute64(third);
            let sum = match inverted(8) >> PLANE & 1 {
                0 => key.xor3_in_order(top[PLANE], third),
                _ => key.xnor3(top[PLANE], third),
            };
            halves[0][PLANE] = sum.permute64(next[0]) ^ bottom[PLANE].permute64(next[1]);
            halves[1][PLANE] = sum;
        });
    }
}
