//! The 4x4 grid that SKINNY and MANTIS share, one cell to a byte.

use std::array::from_fn;

pub(super) type Cells = [u8; 16];

/// Eight bytes give 4-bit cells, high nibble first; sixteen give 8-bit cells.
pub(super) fn unpack(bytes: &[u8]) -> Cells {
    match bytes.len() {
        8 => from_fn(|i| [bytes[i / 2] >> 4, bytes[i / 2] & 0x0f][i % 2]),
        _ => bytes.try_into().unwrap(),
    }
}

pub(crate) fn pack(cells: Cells, block_len: usize) -> Vec<u8> {
    match block_len {
        8 => cells.chunks(2).map(|two| (two[0] << 4) | two[1]).collect(),
        _ => cells.to_vec(),
    }
}

pub(super) fn gather(cells: Cells, permutation: &[usize; 16]) -> Cells {
    from_fn(|i| cells[permutation[i]])
}

pub(super) fn map_columns(mut s: Cells, mix: impl Fn([u8; 4]) -> [u8; 4]) -> Cells {
    for c in 0..4 {
        [s[c], s[c + 4], s[c + 8], s[c + 12]] = mix([s[c], s[c + 4], s[c + 8], s[c + 12]]);
    }
    s
}
