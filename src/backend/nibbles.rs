//! A 64-bit block as sixteen bytes.

use super::vector::{Nibbles, Table, Vector};

/// From the first eight bytes, each holding two cells with the first on top.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn unpack<V: Vector>(block: V) -> V {
    const EVEN: Table = table!(|cell| if cell % 2 == 0 { cell / 2 } else { Table::NONE });
    const ODD: Table = table!(|cell| if cell % 2 == 1 { cell / 2 } else { Table::NONE });
    let nibbles = Nibbles::of(block);
    nibbles.high.gather(&EVEN) ^ nibbles.low.gather(&ODD)
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn pack<V: Vector>(cells: V) -> V {
    const HIGH: Table = table!(|byte| if byte < 8 { 2 * byte } else { Table::NONE });
    const LOW: Table = table!(|byte| if byte < 8 { 2 * byte + 1 } else { Table::NONE });
    const RAISE: Table = table!(|cell| cell << 4);
    cells.gather(&HIGH).lookup(&RAISE) ^ cells.gather(&LOW)
}
