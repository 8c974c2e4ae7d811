//! The 8-bit S-box for x86, in two levels of `pshufb`. The gates are listed in `gates`.
//!
//! The first level looks up one byte from the high nibble and one from the low nibble and x7:
//!
//! | bit  | 7  | 6   | 5  | 4        | 3  | 2           | 1  | 0                |
//! |------|----|-----|----|----------|----|-------------|----|------------------|
//! | high | x5 | !y6 |    | y6 & !x5 |    | !x6         | x7 |                  |
//! | low  |    | !y5 | y5 | x3       | y3 | nor(x2, x1) |    | nor(x7, y3) ^ x2 |
//!
//! Their *sum* has y7 on top, since bit 6 carries nor(y6, y5), and no carry from below gets
//! through bit 5 to disturb that. As an index it therefore selects zero when y7 is set, and
//! otherwise the terms that are still missing, all of which have the factor !y7. Their *XOR*
//! is the rest of the result. No AND stands between the levels, so a round takes nine dependent steps.

use super::sbox::Sbox;
use super::tables::{CellCode, Tables};
use crate::backend::arch::{Table, Vector, byte_map};
use crate::backend::skinny::chain::gates::{
    High, Low, inverse_high, inverse_low, inverse_rest, without_y7,
};
use crate::backend::skinny::spec::bit;

/// How a cell is held: bit 6 is XORed with bit 5, as the first level delivers it.
const fn encode(cell: u8) -> u8 {
    cell ^ (cell & 0x20) << 1
}

const fn decode(held: u8) -> u8 {
    encode(held)
}

const INVERTED: u8 = 0b1000_0100;

const HIGH: Table = table!(|nibble| {
    let High { x7, x6, x5, y6 } = High::of(decode(nibble << 4));
    x5 << 7 | (y6 ^ 1) << 6 | (y6 & !x5) << 4 | (x6 ^ 1) << 2 | x7 << 1
});

const fn low_entry(x: u8, x7: u8) -> u8 {
    let low = Low::of(x);
    (low.y5 ^ 1) << 6 | low.terms(x7)
}

const LOW: Table = table!(|x| low_entry(x, 1));

/// Indexed by the whole byte, so it applies only where x7 is clear.
const LOW_WITHOUT_X7: Table = table!(|x| low_entry(x, 0) ^ low_entry(x, 1));

/// Bit 2 carries into y3 only when y2 is set, and then y3 does not matter.
const WITHOUT_Y7: Table = table!(|sum| without_y7(bit(sum, 2) ^ 1, bit(sum, 3)));

#[derive(Clone, Copy)]
pub(crate) struct Carry;

impl Sbox for Carry {
    const BITS: usize = 8;
    const CODE: CellCode = CellCode {
        map: byte_map!(|cell| encode(cell)),
        inverted: INVERTED,
    };

    #[inline(always)]
    fn tables() -> &'static Tables {
        static TABLES: Tables = Tables::new(Carry::BITS, &Carry::CODE);
        &TABLES
    }

    #[inline(always)]
    fn recode<V: Vector>(cells: V) -> V {
        let bit5 = cells.mask(0x20);
        cells ^ bit5.add(bit5)
    }

    #[inline(always)]
    fn substitute<V: Vector>(x: V) -> V {
        if V::FUSES {
            // The term without x7 is in bit 0, which the second level does not read.
            let (low, without_x7) = (x.mask(0x0f), x.lookup(&LOW_WITHOUT_X7));
            let (high, low) = (x.high_nibbles().lookup(&HIGH), low.lookup(&LOW));
            let rest = (high ^ low).mask(0x7f);
            return rest.xor3_in_order(without_x7, high.add(low).lookup(&WITHOUT_Y7));
        }
        // Of all orders for these instructions, this is among the best on Zen 1.
        let high = x.high_nibbles();
        let without_x7 = x.lookup(&LOW_WITHOUT_X7);
        let low = x.mask(0x0f).lookup(&LOW).xor_in_order(without_x7);
        let high = high.lookup(&HIGH);
        let sum = high.add(low);
        let rest = (high ^ low).mask(0x7f);
        sum.lookup(&WITHOUT_Y7) ^ rest
    }

    #[inline(always)]
    fn unsubstitute<V: Vector>(y: V, key: V) -> V {
        const HIGH: Table = table!(|nibble| encode(inverse_high(decode((nibble << 4) ^ INVERTED))));
        // The top bit is inverted, so the table on the whole byte applies where y7 is set.
        const LOW: Table = table!(|y| encode(inverse_low(y ^ INVERTED, 0)));
        const WITH_Y7: Table = table!(|y| encode(inverse_low(y ^ INVERTED, 1)) ^ LOW.0[y as usize]);
        const REST: Table = table!(|x| encode(inverse_rest(x, 1)));
        const WITHOUT_X7: Table = table!(|x| encode(inverse_rest(x, 0)) ^ REST.0[x as usize]);

        let (high, with_y7) = (y.high_nibbles(), y.lookup(&WITH_Y7));
        let x = y
            .mask(0x0f)
            .lookup(&LOW)
            .xor3_in_order(with_y7, high.lookup(&HIGH));
        let low = x.mask(0x0f);
        x.xor_in_order(key)
            .xor3_in_order(x.lookup(&WITHOUT_X7), low.lookup(&REST))
    }
}
