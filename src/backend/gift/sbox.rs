//! The S-box as a circuit of ten gates.
//!
//! The designers' circuit has a NOT as well. Here slice 3 comes in inverted, and slice 1 goes out
//! inverted, which needs none. Slice 1's round key and slice 3's constant are stored inverted, so
//! adding them restores the form that the next round wants.

use crate::backend::arch::Word;

#[inline(always)]
pub(super) fn substitute<W: Word>([s0, s1, s2, not_s3]: [W; 4]) -> [W; 4] {
    let s1 = s1.xor_and(s0, s2);
    let y3 = s0.xor_and_not(s1, not_s3);
    let s2 = s2.xor_or(y3, s1);
    let y0 = not_s3 ^ s2;
    let not_y1 = s1 ^ y0;
    [y0, not_y1, s2.xor_and_not(y3, not_y1), y3]
}

#[inline(always)]
pub(super) fn substitute_back<W: Word>([y0, not_y1, y2, y3]: [W; 4]) -> [W; 4] {
    let s2 = y2.xor_and_not(y3, not_y1);
    let (s1, not_s3) = (not_y1 ^ y0, y0 ^ s2);
    let s2 = s2.xor_or(y3, s1);
    let s0 = y3.xor_and_not(s1, not_s3);
    [s0, s1.xor_and(s0, s2), s2, not_s3]
}
