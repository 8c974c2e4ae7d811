//! The constants of Camellia.

/// The left and right quarter of 64 bits, each a big-endian number.
pub(super) type Subkey = [u32; 2];

/// Subkeys are always used two at a time, one for each half.
pub(super) type Pair = [Subkey; 2];

pub(super) const fn pair_of(value: u128) -> Pair {
    [
        [(value >> 96) as u32, (value >> 64) as u32],
        [(value >> 32) as u32, value as u32],
    ]
}

/// The keys of the rounds that the schedule runs.
pub(super) static SIGMA: [Pair; 3] = [
    pair_of(0xa09e667f3bcc908b_b67ae8584caa73b2),
    pair_of(0xc6ef372fe94f82be_54ff53a5f1d36f1c),
    pair_of(0x10e527fade682d1d_b05688c2b3e6c1fd),
];

/// The four values of 128 bits from which subkeys are cut: the key's two parts, and two made from them.
const L: u8 = 0;
const R: u8 = 1;
const A: u8 = 2;
const B: u8 = 3;

/// For each pair, which value it is and how far that is rotated left.
#[rustfmt::skip]
pub(super) const SHORT_KEY_SOURCES: &[(u8, u8)] = &[
    (L, 0), (A, 0), (L, 15), (A, 15), (A, 30), (L, 45), (A, 45), (A, 60), (L, 77), (L, 94), (A, 94),
    (L, 111), (A, 111),
];

/// The one pair of a 16-byte key whose second subkey has another source than its first.
pub(super) const MIXED_PAIR: (usize, (u8, u8)) = (6, (L, 60));

#[rustfmt::skip]
pub(super) const LONG_KEY_SOURCES: &[(u8, u8)] = &[
    (L, 0), (B, 0), (R, 15), (A, 15), (R, 30), (B, 30), (L, 45), (A, 45), (L, 60), (R, 60), (B, 60),
    (L, 77), (A, 77), (R, 94), (A, 94), (L, 111), (B, 111),
];

/// Each byte of a half, first to last, goes through the first S-box. These say how many bits it is rotated
/// left before that, and after.
pub(super) const ROTATIONS_BEFORE: [u32; 8] = [0, 0, 0, 1, 0, 0, 1, 0];
pub(super) const ROTATIONS_AFTER: [u32; 8] = [0, 1, 7, 0, 1, 7, 0, 0];
