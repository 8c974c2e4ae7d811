//! GIFT's kernels, and the choice among them. The cipher is from Banik et al., "GIFT: A Small
//! Present".
//!
//! | File | Lanes at once | Technique |
//! |---|---|---|
//! | `soft`, `armv7m` | 1 | Fixslicing: a word for each bit of a cell |
//! | `permute`, on x86 | 1 or 2 | Byte shuffles as table lookups, a cell to a byte |
//! | `bitsliced`, on vectors | 8 or 16 | A circuit, a lane to each bit of a byte |
//!
//! A lane is 16 bytes: one block of GIFT-128, or two of GIFT-64. `BITS` is the size of a block.
//!
//! All three leave bit 3 of every cell where it is, and let the *layout* of the cells drift
//! instead, as in Adomnicai, Najm and Peyrin, "Fixslicing: A New GIFT Representation". They also
//! hold that bit inverted; `sbox` says why. So one key schedule serves them all.

/// Runs `$body` for each of the round keys `$keys`, first to last or last to first. The constant
/// `$phase` is the round's place in the cycle of layouts.
#[cfg(simd)]
macro_rules! for_each_round {
    (forwards, $phase:ident, $key:ident in $keys:expr, $body:block) => {
        for_each_round!(chunks_exact, [0, 1, 2, 3, 4], $phase, $key in $keys, $body)
    };
    (backwards, $phase:ident, $key:ident in $keys:expr, $body:block) => {
        for_each_round!(rchunks_exact, [4, 3, 2, 1, 0], $phase, $key in $keys, $body)
    };
    ($cycles:ident, $order:tt, $phase:ident, $key:ident in $keys:expr, $body:block) => {
        for cycle in $keys.$cycles($crate::backend::gift::spec::period(BITS)) {
            unroll!($phase in $order {
                if let Some($key) = cycle.get($phase) $body
            });
        }
    };
}

#[cfg(isa = "armv7m")]
mod armv7m;
#[cfg(simd)]
mod bitsliced;
#[cfg(simd)]
mod cells;
mod dispatch;
mod kernel;
#[cfg(simd)]
mod permute;
mod sbox;
mod schedule;
mod slices;
mod soft;
mod spec;
mod stored;

pub(crate) use dispatch::process;
pub(crate) use kernel::{Kernel, Work};
pub(crate) use stored::StoredKeys;
