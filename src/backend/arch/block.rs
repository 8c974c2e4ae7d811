//! Sixteen bytes, as data and as a constant table.

/// What fits one vector register, and the size of the larger ciphers' blocks.
pub(crate) type Block = [u8; 16];

/// Sixteen constant bytes, aligned so that SSE can use them straight from memory.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Table(pub(crate) Block);

/// A block as four little-endian words. Going through an integer keeps `memcpy` out of firmware.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn rows_of(block: &Block) -> [u32; 4] {
    let all = u128::from_le_bytes(*block);
    let (low, high) = (all as u64, (all >> 64) as u64);
    [
        low as u32,
        (low >> 32) as u32,
        high as u32,
        (high >> 32) as u32,
    ]
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn block_of([a, b, c, d]: [u32; 4]) -> Block {
    (a as u128 | (b as u128) << 32 | (c as u128) << 64 | (d as u128) << 96).to_le_bytes()
}
