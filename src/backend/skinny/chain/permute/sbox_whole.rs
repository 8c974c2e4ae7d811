//! The 8-bit S-box as a plain table, for cores that look up 128 bytes in one quick instruction.
//!
//! The table is held in registers, so no address depends on a cell. A round takes four dependent
//! steps: two lookups side by side, the choice between them, and the two of the linear layer.

use super::sbox::Sbox;
use super::tables::{CellCode, Tables};
use crate::backend::arch::{LongTable, Table, Vector, byte_map};
use crate::backend::skinny::chain::gates::sbox8;

/// A function of a byte: its values where the top bit is set, and how the others differ from those.
struct Halves {
    upper: LongTable,
    difference: LongTable,
}

impl Halves {
    const fn new(values: [u8; 256]) -> Self {
        Self {
            upper: LongTable(const_array!(128, |low| values[128 + low])),
            difference: LongTable(const_array!(128, |low| values[128 + low] ^ values[low])),
        }
    }

    #[inline(always)]
    fn apply<V: Vector>(&self, x: V) -> V {
        let is_lower = x.lookup(&Table([0xff; 16]));
        x.lookup128(&self.upper) ^ x.lookup128(&self.difference).and(is_lower)
    }
}

const FORWARD: Halves = Halves::new(const_array!(256, |x| sbox8(x as u8)));

const INVERSE: Halves = {
    let (mut values, mut x) = ([0; 256], 0);
    while x < values.len() {
        values[sbox8(x as u8) as usize] = x as u8;
        x += 1;
    }
    Halves::new(values)
};

#[derive(Clone, Copy)]
pub(crate) struct Whole;

impl Sbox for Whole {
    const BITS: usize = 8;
    const CODE: CellCode = CellCode {
        map: byte_map!(|cell| cell),
        inverted: 0,
    };

    #[inline(always)]
    fn tables() -> &'static Tables {
        static TABLES: Tables = Tables::new(Whole::BITS, &Whole::CODE);
        &TABLES
    }

    #[inline(always)]
    fn recode<V: Vector>(cells: V) -> V {
        cells
    }

    #[inline(always)]
    fn substitute<V: Vector>(x: V) -> V {
        FORWARD.apply(x)
    }

    #[inline(always)]
    fn unsubstitute<V: Vector>(y: V, key: V) -> V {
        INVERSE.apply(y) ^ key
    }
}
