//! The 8-bit S-box for NEON, in two levels of `tbl`. The gates are listed in `gates`.
//!
//! Only y7, and terms with the factor !y7, need both nibbles in more than an XOR. `tbl` gives
//! zero for an index past its table, so the first level builds an index that is inside the table
//! exactly when y7 is clear: y5 picks a half of the table, and the high nibble slides that window
//! so that both, either or neither half stays in range. The low three bits carry y2 and y3.
//! The remaining terms are looked up off the critical path.

use super::sbox::Sbox;
use super::tables::{CellCode, Tables};
use crate::backend::arch::{Nibbles, Table, Vector, byte_map};
use crate::backend::skinny::chain::gates::{
    High, Low, inverse_high, inverse_low, inverse_rest, without_y7,
};
use crate::backend::skinny::spec::bit;

/// How a cell is held: bits 4 and 7 change places, so that x7 and the low nibble make one index.
const fn encode(cell: u8) -> u8 {
    cell ^ ((bit(cell, 4) ^ bit(cell, 7)) * 0x90)
}

const fn decode(held: u8) -> u8 {
    encode(held)
}

pub(super) const HIGH_INDEX: Table = table!(|nibble| {
    let High { x6, x5, y6, .. } = High::of(decode(nibble << 4));
    let window: i8 = match (y6, x5) {
        (0, 0) => -8, // y7 = !y5
        (0, _) => 8,  // y7 = y5
        (_, 0) => 0,  // y7 = 0
        (_, _) => 16, // y7 = 1
    };
    window as u8 + x6
});

pub(super) const LOW_INDEX: Table = table!(|x| {
    let low = Low::of(x);
    8 * low.y5 + 4 * low.y3 + low.nor21
});

pub(super) const WITHOUT_Y7: Table =
    table!(|index| encode(without_y7(bit(index, 0), bit(index, 2))));

pub(super) const HIGH_TERMS: Table = table!(|nibble| {
    let High { x7, x6, x5, y6 } = High::of(decode(nibble << 4));
    encode(1 << 7 | y6 << 6 | (y6 & !x5) << 4 | x6 << 2 | x7 << 1)
});

pub(super) const LOW_TERMS: [Table; 2] = [
    table!(|x| encode(Low::of(x).terms(0))),
    table!(|x| encode(Low::of(x).terms(1))),
];

pub(super) static TABLES: Tables = Tables::new(Window::BITS, &Window::CODE);

#[derive(Clone, Copy)]
pub(crate) struct Window;

impl Sbox for Window {
    const BITS: usize = 8;
    const CODE: CellCode = CellCode {
        map: byte_map!(|cell| encode(cell)),
        inverted: 0,
    };

    #[inline(always)]
    fn tables() -> &'static Tables {
        &TABLES
    }

    #[inline(always)]
    fn recode<V: Vector>(cells: V) -> V {
        Nibbles::of(cells).map(&Self::CODE.map)
    }

    #[inline(always)]
    fn substitute<V: Vector>(x: V) -> V {
        let Nibbles { low, high, .. } = Nibbles::of(x);
        let index = high.lookup(&HIGH_INDEX).add(low.lookup(&LOW_INDEX));
        let terms = high
            .lookup(&HIGH_TERMS)
            .xor_in_order(x.mask(0x1f).lookup32(&LOW_TERMS));
        index.lookup(&WITHOUT_Y7) ^ terms
    }

    #[inline(always)]
    fn unsubstitute<V: Vector>(y: V, key: V) -> V {
        const HIGH: Table = table!(|nibble| encode(inverse_high(decode(nibble << 4))));
        const LOW: [Table; 2] = [
            table!(|y| encode(inverse_low(y, 0))),
            table!(|y| encode(inverse_low(y, 1))),
        ];
        const REST: [Table; 2] = [
            table!(|x| encode(inverse_rest(x, 0))),
            table!(|x| encode(inverse_rest(x, 1))),
        ];

        let x = y.mask(0x1f).lookup32(&LOW) ^ y.high_nibbles().lookup(&HIGH);
        x.xor_in_order(key) ^ x.mask(0x1f).lookup32(&REST)
    }
}
