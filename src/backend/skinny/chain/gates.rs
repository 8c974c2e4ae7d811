//! The gates of the 8-bit S-box, grouped by the nibble they read. Tables are built from these.
//!
//! With input bits x7..x0 and output bits y7..y0:
//!
//! ```text
//! y6 = nor(x7, x6) ^ x4    y5 = nor(x3, x2) ^ x0    y2 = nor(x2, x1) ^ x6    y3 = nor(y5, x3) ^ x1
//! y7 = nor(y6, y5) ^ x5    y4 = nor(y7, y6) ^ x3    y1 = nor(y7, y2) ^ x7    y0 = nor(y1, y3) ^ x2
//! ```
//!
//! Three outputs can be rewritten as a term with the factor !y7, plus terms of one nibble each
//! (where x7 may count as part of the low one):
//!
//! ```text
//! y4 = !y7             ^ (y6 & !x5) ^ x3
//! y1 = !y7 & !y2       ^ x7
//! y0 = !y7 & !y2 & !y3 ^ nor(x7, y3) ^ x2
//! ```
// The ARMv7-A tables have a second level of their own.
#![cfg_attr(not(simd), allow(dead_code))]

use crate::backend::skinny::spec::{bit, nor};

pub(super) struct High {
    pub(super) x7: u8,
    pub(super) x6: u8,
    pub(super) x5: u8,
    pub(super) y6: u8,
}

impl High {
    pub(super) const fn of(x: u8) -> Self {
        let (x7, x6, x5) = (bit(x, 7), bit(x, 6), bit(x, 5));
        let y6 = nor(x7, x6) ^ bit(x, 4);
        Self { x7, x6, x5, y6 }
    }
}

pub(super) struct Low {
    x3: u8,
    x2: u8,
    pub(super) nor21: u8,
    pub(super) y5: u8,
    pub(super) y3: u8,
}

impl Low {
    pub(super) const fn of(x: u8) -> Self {
        let (x3, x2, x1) = (bit(x, 3), bit(x, 2), bit(x, 1));
        let y5 = nor(x3, x2) ^ bit(x, 0);
        let (y3, nor21) = (nor(y5, x3) ^ x1, nor(x2, x1));
        Self {
            x3,
            x2,
            nor21,
            y5,
            y3,
        }
    }

    /// What this nibble and x7 add to the output.
    pub(super) const fn terms(&self, x7: u8) -> u8 {
        self.y5 << 5 | self.x3 << 4 | self.y3 << 3 | self.nor21 << 2 | (nor(x7, self.y3) ^ self.x2)
    }
}

/// The terms with the factor !y7, given that y7 is clear. Bit 7 is !y7 itself.
pub(super) const fn without_y7(y2: u8, y3: u8) -> u8 {
    1 << 7 | 1 << 4 | (y2 ^ 1) << 1 | nor(y2, y3)
}

/// The whole S-box, for building tables.
#[cfg(any(avx512, all(modelled, test)))]
pub(super) const fn sbox8(x: u8) -> u8 {
    let (High { x7, x6, x5, y6 }, low) = (High::of(x), Low::of(x));
    let (y7, y2) = (nor(y6, low.y5) ^ x5, low.nor21 ^ x6);
    let (y4, y1) = (nor(y7, y6) ^ low.x3, nor(y7, y2) ^ x7);
    let y0 = nor(y1, low.y3) ^ low.x2;
    y7 << 7 | y6 << 6 | low.y5 << 5 | y4 << 4 | low.y3 << 3 | y2 << 2 | y1 << 1 | y0
}

/// The inverse S-box has two levels too. This is what the first takes from the high nibble.
///
/// ```text
/// x2 = nor(y1, y3) ^ y0    x7 = nor(y7, y2) ^ y1    x3 = nor(y7, y6) ^ y4    x5 = nor(y6, y5) ^ y7
/// x1 = nor(y5, x3) ^ y3    x6 = nor(x2, x1) ^ y2    x0 = nor(x3, x2) ^ y5    x4 = nor(x7, x6) ^ y6
/// ```
pub(super) const fn inverse_high(y: u8) -> u8 {
    let (y7, y6, y5) = (bit(y, 7), bit(y, 6), bit(y, 5));
    let x3 = nor(y7, y6) ^ bit(y, 4);
    (nor(y6, y5) ^ y7) << 5 | y6 << 4 | x3 << 3 | nor(y5, x3) << 1 | y5
}

/// What it takes from the low nibble and y7. The XOR of both has x7, x5, x3, x2 and x1 complete.
pub(super) const fn inverse_low(y: u8, y7: u8) -> u8 {
    let (y3, y2, y1) = (bit(y, 3), bit(y, 2), bit(y, 1));
    let x7 = nor(y7, y2) ^ y1;
    x7 << 7 | y2 << 6 | nor(x7, y2) << 4 | (nor(y1, y3) ^ bit(y, 0)) << 2 | y3 << 1
}

/// The terms that x6, x4 and x0 still lack, from the low nibble of that XOR and x7.
pub(super) const fn inverse_rest(x: u8, x7: u8) -> u8 {
    let nor21 = nor(bit(x, 2), bit(x, 1));
    nor21 << 6 | (nor21 & !x7) << 4 | nor(bit(x, 3), bit(x, 2))
}
