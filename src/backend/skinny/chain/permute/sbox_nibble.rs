//! The 4-bit S-box, which is one lookup.

use super::sbox::Sbox;
use super::tables::{CellCode, Tables};
use crate::backend::arch::{Table, Vector, byte_map};
use crate::backend::{cells, skinny::spec};

const SBOX: Table = table!(|cell| spec::sbox4(cell));
const INVERSE: Table = Table(cells::inverse(SBOX.0));

#[derive(Clone, Copy)]
pub(super) struct Nibble;

impl Sbox for Nibble {
    const BITS: usize = 4;
    const CODE: CellCode = CellCode {
        map: byte_map!(|cell| cell),
        inverted: 0,
    };

    #[inline(always)]
    fn tables() -> &'static Tables {
        static TABLES: Tables = Tables::new(Nibble::BITS, &Nibble::CODE);
        &TABLES
    }

    #[inline(always)]
    fn recode<V: Vector>(cells: V) -> V {
        cells
    }

    #[inline(always)]
    fn substitute<V: Vector>(cells: V) -> V {
        cells.lookup(&SBOX)
    }

    #[inline(always)]
    fn unsubstitute<V: Vector>(cells: V, key: V) -> V {
        cells.lookup(&INVERSE) ^ key
    }
}
