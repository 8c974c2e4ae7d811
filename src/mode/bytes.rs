//! Moving bytes without the library routines that firmware would have to link.

use crate::backend::Block;

/// Copies as an integer. When optimising for size, copying an array links `memcpy`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn copy(block: &Block) -> Block {
    u128::from_ne_bytes(*block).to_ne_bytes()
}

/// XORs as many bytes as the shorter side has.
#[inline]
pub(crate) fn xor_into(target: &mut [u8], source: &[u8]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target ^= source;
    }
}
