//! Pieces of fewer than 16 bytes, moved as two words that may overlap.
//!
//! On a large processor a loop over the bytes costs several times as much, and a batch of short
//! packets has one or two such pieces in every job. Firmware keeps the loop, which is less code.

use crate::backend::Block;

/// The little-endian value of `bytes`.
#[inline(always)]
pub(super) fn read(bytes: &[u8]) -> u128 {
    let len = bytes.len();
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let high = u64::from_le_bytes(*last)
            .checked_shr(128 - 8 * len as u32)
            .unwrap_or(0);
        u128::from(u64::from_le_bytes(*first)) | u128::from(high) << 64
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let [first, last] = [first, last].map(|word| u64::from(u32::from_le_bytes(*word)));
        (first | last << (8 * (len - 4))).into()
    } else {
        let at = |index| {
            bytes
                .get(index)
                .map_or(0, |&byte| u32::from(byte) << (8 * index))
        };
        (at(0) | at(1) | at(2)).into()
    }
}

/// Undoes [`read`].
#[inline(always)]
pub(super) fn write(bytes: &mut [u8], value: u128) {
    let (len, low) = (bytes.len(), value as u64);
    if len >= 8 {
        bytes[len - 8..].copy_from_slice(&((value >> (8 * (len % 8))) as u64).to_le_bytes());
        bytes[..8].copy_from_slice(&low.to_le_bytes());
    } else if len >= 4 {
        bytes[len - 4..].copy_from_slice(&((low >> (8 * (len - 4))) as u32).to_le_bytes());
        bytes[..4].copy_from_slice(&(low as u32).to_le_bytes());
    } else {
        for (byte, value) in bytes.iter_mut().zip(&low.to_le_bytes()[..3]) {
            *byte = *value;
        }
    }
}

/// The piece that is the first `len` bytes of `value`, padded.
#[inline(always)]
pub(super) fn pad(value: u128, len: usize) -> Block {
    (value & !(u128::MAX << (8 * len)) | (len as u128) << 120).to_le_bytes()
}
