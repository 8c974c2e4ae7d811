//! The rounds of Skinny-128-384+ on halves.
//!
//! The tweakey is never permuted. Instead the linear layer, which has to move cells anyway, puts
//! each cell of the keyed half in the element where the next round key has its match.

use super::Halves;
use crate::backend::arch::{Watermark, Wide, WideTable};
use crate::backend::skinny::bitsliced::{inverted, substitute};
use crate::backend::skinny::kernel::PLUS_ROUNDS;
use crate::backend::skinny::lanes::Stepped;
use crate::backend::skinny::spec::{self, PERMUTATION_ORDER, shifted_from};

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

/// The column to which ShiftRows takes the keyed cell that is in `place` in `round`.
const fn column_at(round: usize, place: usize) -> usize {
    let mut cell = 0;
    while element(round, cell) != place {
        cell += 1;
    }
    (cell + cell / 4) % 4
}

/// All ones in the elements that `$place` is true of.
macro_rules! ones_where {
    (|$place:ident| $condition:expr) => {
        WideTable(const_array!(8, |$place| if $condition { !0 } else { 0 }))
    };
}

#[derive(Clone, Copy)]
struct Layout {
    /// Bring to each keyed cell the cell of the third row, or the fourth, that is in its column.
    beside: [WideTable; 2],
    /// Makes the next keyed half from this one and the sum of the rows a, c and d.
    next: WideTable,
    /// A plane of the round constants, for each value of its bits in the first two rows.
    constants: [WideTable; 4],
    /// The third row's constant, once that row has been brought beside the keyed ones.
    first_column: WideTable,
}

static LAYOUTS: [Layout; PERMUTATION_ORDER] = const_array!(PERMUTATION_ORDER, |round| Layout {
    beside: const_array!(2, |row| WideTable(const_array!(8, |place| {
        element(round, shifted_from(2 + row, column_at(round, place))) as u64
    }))),
    next: {
        let (mut sources, mut cell) = ([0; 8], 0);
        while cell < 8 {
            sources[element(round + 1, cell)] =
                (8 * (1 - cell / 4) + element(round, cell % 4)) as u64;
            cell += 1;
        }
        WideTable(sources)
    },
    constants: const_array!(4, |bits| ones_where!(|place| {
        (bits & 1 != 0 && place == element(round, 0))
            || (bits & 2 != 0 && place == element(round, 4))
    })),
    first_column: ones_where!(|place| shifted_from(2, column_at(round, place)) == 8),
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
pub(super) struct Tweakeys<'a, V> {
    pub(super) tk1: &'a Halves<V>,
    pub(super) tk2: &'a [Stepped<V>; 2],
    pub(super) tk3: &'a [Stepped<V>; 2],
}

impl<V: Wide> Tweakeys<'_, V> {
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
        let (third, fourth) = (
            proof.load_table(&layout.beside[0]),
            proof.load_table(&layout.beside[1]),
        );
        let next = proof.load_table(&layout.next);
        let (top, bottom) = (
            substitute::<V, 8>(&halves[0]),
            substitute::<V, 8>(&halves[1]),
        );
        // In the order in which the S-box is done with them.
        unroll!(PLANE in [6, 5, 2, 3, 7, 4, 1, 0] {
            let (tk2, tk3) = (self.tk2[ODD][step + 7 - PLANE], self.tk3[ODD][step + PLANE]);
            let constants = CONSTANTS[round].get(PLANE).map(#[inline(always)] |constants| proof.load_table(constants));
            // The state comes last, so that it waits for one gate only.
            let keyed = match (TK1, constants) {
                (true, Some(constants)) => sum3::<V, PLANE>(tk2, tk3, self.tk1[ODD][PLANE]).xor3_in_order(constants, top[PLANE]),
                (true, None) => sum3::<V, PLANE>(tk2, tk3, self.tk1[ODD][PLANE]) ^ top[PLANE],
                (false, Some(constants)) => sum3::<V, PLANE>(tk2, tk3, constants) ^ top[PLANE],
                (false, None) => sum3::<V, PLANE>(tk2, tk3, top[PLANE]),
            };
            let (third, fourth) = (bottom[PLANE].permute64(third), bottom[PLANE].permute64(fourth));
            let sum;
            if PLANE == 1 {
                halves[1][PLANE] = third.xor3_in_order(keyed, proof.load_table(&layout.first_column));
                sum = fourth ^ halves[1][PLANE];
            } else {
                halves[1][PLANE] = third ^ keyed;
                sum = fourth.xor3_in_order(third, keyed);
            }
            halves[0][PLANE] = keyed.permute64_with(sum, next);
        });
    }
}

/// The XOR of three, inverted if the S-box holds `PLANE` so.
#[inline(always)]
fn sum3<V: Wide, const PLANE: usize>(a: V, b: V, c: V) -> V {
    match inverted(8) >> PLANE & 1 {
        0 => a.xor3_in_order(b, c),
        _ => a.xnor3(b, c),
    }
}
