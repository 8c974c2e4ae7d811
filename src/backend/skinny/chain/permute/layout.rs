//! ShiftRows and MixColumns as two shuffles, fixsliced at byte level.
//!
//! MixColumns turns rows (a, b, c, d) into (d, a, b, c) ^ (a, 0, c, a) ^ (c, 0, 0, 0). The first
//! term only moves cells, so it is never carried out: the cells drift through the vector instead,
//! and are back in their places after eight rounds.

use crate::backend::arch::{Doubled, Table, Vector};
use crate::backend::skinny::spec::{shifted_from, tweakey_cell};

/// The rounds after which the layout repeats.
pub(crate) const PERIOD: usize = 8;

/// For each row of the result, the row that a term of MixColumns puts there.
type Term = [Option<usize>; 4];

const MOVED: Term = [Some(3), Some(0), Some(1), Some(2)];
const THREE_ROWS: Term = [Some(0), None, Some(2), Some(0)];
const ONE_ROW: Term = [Some(2), None, None, None];

/// All that MixColumns makes of the first two rows, which are the ones with a round key.
const KEYED_ROWS: Term = [Some(0), Some(0), Some(1), Some(0)];

/// The byte that holds `cell` when `round` begins.
pub(crate) const fn position(round: usize, cell: usize) -> usize {
    const POSITIONS: [[usize; 16]; PERIOD] = {
        let mut positions = const_array!(16, |cell| cell);
        const_array!(PERIOD, |_round| {
            let current = positions;
            positions = const_array!(16, |cell| shifted_from(
                (current[cell] / 4 + 3) % 4,
                current[cell] % 4
            ));
            current
        })
    };
    POSITIONS[round % PERIOD][cell]
}

/// For each byte of the result of `round`, the cell that `term` brings there.
const fn source_cells(round: usize, term: Term) -> [Option<usize>; 16] {
    let mut sources = [None; 16];
    let mut cell = 0;
    while cell < 16 {
        if let Some(row) = term[cell / 4] {
            sources[position(round + 1, cell)] = Some(shifted_from(row, cell % 4));
        }
        cell += 1;
    }
    sources
}

const fn shuffle_for(round: usize, term: Term) -> Table {
    let sources = source_cells(round, term);
    table!(|byte| match sources[byte as usize] {
        Some(cell) => position(round, cell) as u8,
        None => Table::NONE,
    })
}

/// The shuffle that takes the key of `round` through the linear layer, from a tweakey word that
/// is `permutations` behind.
pub(crate) const fn key_shuffle(round: usize, permutations: usize) -> Table {
    let sources = source_cells(round, KEYED_ROWS);
    table!(|byte| match sources[byte as usize] {
        Some(cell) => tweakey_cell(permutations, cell) as u8,
        None => Table::NONE,
    })
}

/// The shuffle for a term of the inverse layer.
const fn unshuffle_for(round: usize, term: Term) -> Table {
    let mut shuffle = Table([Table::NONE; 16]);
    let mut cell = 0;
    while cell < 16 {
        if let Some(row) = term[cell / 4] {
            let source = position(round + 1, 4 * row + cell % 4);
            shuffle.0[position(round, shifted_from(cell / 4, cell % 4))] = source as u8;
        }
        cell += 1;
    }
    shuffle
}

/// What the linear layer of `round` makes of `cells`, which are in the specification's order.
pub(crate) const fn mix_constant(round: usize, cells: &Table) -> Table {
    let mut mixed = Table::ZERO;
    let terms = [MOVED, THREE_ROWS, ONE_ROW];
    let mut term = 0;
    while term < terms.len() {
        let sources = source_cells(round, terms[term]);
        mixed = table!(|byte| match sources[byte as usize] {
            Some(cell) => mixed.0[byte as usize] ^ cells.0[cell],
            None => mixed.0[byte as usize],
        });
        term += 1;
    }
    mixed
}

/// The shuffles of one round's linear layer.
#[derive(Clone, Copy)]
pub(crate) struct Mix {
    pub(super) three_rows: Doubled,
    pub(super) one_row: Doubled,
}

pub(crate) const MIXES: [Mix; PERIOD] = const_array!(PERIOD, |round| Mix::of(round));

impl Mix {
    const fn of(round: usize) -> Self {
        Self {
            three_rows: Doubled([shuffle_for(round, THREE_ROWS); 2]),
            one_row: Doubled([shuffle_for(round, ONE_ROW); 2]),
        }
    }

    /// The inverse gives (b, c, d, a) ^ (0, b, b, d) ^ (0, d, 0, 0).
    pub(crate) const fn inverse(round: usize) -> Self {
        Self {
            three_rows: Doubled([unshuffle_for(round, [None, Some(1), Some(1), Some(3)]); 2]),
            one_row: Doubled([unshuffle_for(round, [None, Some(3), None, None]); 2]),
        }
    }

    /// `key` has been through the linear layer already, and so is added while the shuffles run.
    #[inline(always)]
    pub(crate) fn apply<V: Vector>(&self, state: V, key: V) -> V {
        self.finish(state, state.gather_doubled(&self.one_row), key)
    }

    /// The same for a state of many vectors, where no one of them is waited for.
    #[inline(always)]
    pub(crate) fn apply_in_any_order<V: Vector>(&self, state: V, key: V) -> V {
        state ^ key ^ state.gather_doubled(&self.one_row) ^ state.gather_doubled(&self.three_rows)
    }

    /// [`Self::apply`], where the round is known: in half of them, a cheaper shuffle will do.
    #[inline(always)]
    pub(crate) fn apply_in<V: Vector, const ROUND: usize>(&self, state: V, key: V) -> V {
        match const { position(ROUND + 1, 0) < 8 } {
            true => self.finish(state, state.gather_first_half(&self.one_row), key),
            false => self.apply(state, key),
        }
    }

    #[inline(always)]
    fn finish<V: Vector>(&self, state: V, one_row: V, key: V) -> V {
        state
            .xor_in_order(key)
            .xor3_in_order(one_row, state.gather_doubled(&self.three_rows))
    }

    #[inline(always)]
    pub(crate) fn apply_unkeyed<V: Vector>(&self, state: V) -> V {
        state.xor3_in_order(
            state.gather_doubled(&self.one_row),
            state.gather_doubled(&self.three_rows),
        )
    }
}
