//! The constants of MANTIS. Cell 0 of a word is its top nibble.

/// Its own inverse.
#[cfg(any(simd, test))]
pub(super) const SBOX: [u8; 16] = [12, 10, 13, 3, 14, 11, 15, 7, 8, 9, 1, 5, 0, 2, 4, 6];

/// The permutations list, for each cell, the cell that moves there.
pub(super) const STATE_PERMUTATION: [u8; 16] =
    [0, 11, 6, 13, 10, 1, 12, 7, 5, 14, 3, 8, 15, 4, 9, 2];
pub(super) const TWEAK_PERMUTATION: [u8; 16] =
    [6, 5, 14, 15, 0, 1, 2, 3, 7, 12, 13, 4, 8, 9, 10, 11];

/// Like the round constants after it, digits of pi.
pub(super) const ALPHA: u64 = 0x243f_6a88_85a3_08d3;

pub(super) const ROUND_CONSTANTS: [u64; 8] = [
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
    0x4528_21e6_38d0_1377,
    0xbe54_66cf_34e9_0c6c,
    0xc0ac_29b7_c97c_50dd,
    0x3f84_d5b5_b547_0917,
    0x9216_d5d9_8979_fb1b,
];
