//! A block sliced into four words, and the S-box in that form.
//!
//! Each word holds two bits of every cell: bits (4, 5), (6, 7), (2, 1) and (0, 3). With every gate
//! writing over the bit it is XORed with, the S-box maps these pairs onto each other. So unlike in
//! Adomnicai and Peyrin's "Fixslicing AES-like Ciphers", no bits change words between its layers.

use crate::backend::skinny::chain::rows::{EVEN, Rows, bytes, swap_bits};

const ODD: u32 = !EVEN;

/// Bits (4, 5), (6, 7), (2, 1) and (0, 3) of every cell.
pub(super) type BitPairs = [u32; 4];

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn slice(Rows([row0, row1, row2, row3]): Rows) -> BitPairs {
    let [a, b] = swap_bits(row0, row1, bytes(0x33), 2);
    let [c, d] = swap_bits(row2, row3, bytes(0x33), 2);
    let [bits01, bits45] = swap_bits(a, c, bytes(0x0f), 4);
    let [bits23, bits67] = swap_bits(b, d, bytes(0x0f), 4);
    let [bits03, bits21] = swap_bits(bits01, bits23, ODD, 0);
    [bits45, bits67, bits21, bits03]
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn unslice([bits45, bits67, bits21, bits03]: BitPairs) -> Rows {
    let [bits01, bits23] = swap_bits(bits03, bits21, ODD, 0);
    let [a, c] = swap_bits(bits01, bits45, bytes(0x0f), 4);
    let [b, d] = swap_bits(bits23, bits67, bytes(0x0f), 4);
    let [row0, row1] = swap_bits(a, b, bytes(0x33), 2);
    let [row2, row3] = swap_bits(c, d, bytes(0x33), 2);
    Rows([row0, row1, row2, row3])
}

/// The S-box, from input bits x to output bits y. A masked operand keeps a gate in its half.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn substitute([mut a, mut b, mut c, mut d]: BitPairs) -> BitPairs {
    let not_x2 = EVEN & !c;
    a ^= EVEN & !(b | b >> 1); // y6 = x4 ^ nor(x6, x7)
    b ^= not_x2 & !(c >> 1); // y2 = x6 ^ nor(x2, x1)
    d ^= not_x2 & !(d >> 1); // y5 = x0 ^ nor(x2, x3)
    let not_y5 = EVEN & !d;
    c ^= not_y5 << 1 & !d; // y3 = x1 ^ nor(y5, x3)
    a ^= (not_y5 & !a) << 1; // y7 = x5 ^ nor(y5, y6)
    let not_y7 = ODD & !a;
    d ^= not_y7 & !(a << 1); // y4 = x3 ^ nor(y7, y6)
    b ^= not_y7 & !(b << 1); // y1 = x7 ^ nor(y7, y2)
    c ^= (ODD & !(b | c)) >> 1; // y0 = x2 ^ nor(y1, y3)
    [(d >> 1 | ODD) & !(not_y5 << 1), a, b, c]
}

/// The inverse of [`substitute`]: its gates in reverse order.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn unsubstitute([bits45, mut a, mut b, mut c]: BitPairs) -> BitPairs {
    let mut d = bits45 >> 1 & EVEN | bits45 << 1 & ODD;
    c ^= (ODD & !(b | c)) >> 1;
    b ^= ODD & !(a | b << 1);
    d ^= ODD & !(a | a << 1);
    a ^= (EVEN & !(d | a)) << 1;
    c ^= ODD & !(d << 1 | d);
    d ^= EVEN & !(c | d >> 1);
    b ^= EVEN & !(c | c >> 1);
    a ^= EVEN & !(b | b >> 1);
    [a, b, c, d]
}
