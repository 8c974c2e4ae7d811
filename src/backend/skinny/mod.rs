//! SKINNY's kernels, and the choice among them.
//!
//! | Folder | Blocks at once | Technique |
//! |---|---|---|
//! | `soft` | 1 or 2 | Fixslicing: one block's bits spread over four words |
//! | `permute`, `armv7a` | 1 to 8 | Byte shuffles as table lookups, a block to a vector |
//! | `bitsliced` | 8 to 128 | A circuit over words, a block to each bit |
//! | `halves` | 64 | The same with two rows in each 512-bit vector |
//!
//! The first two rows implement [`Kernel`], and [`run`] picks one. `bitsliced` is written
//! over `Word`, so only its width is chosen. A batch has [`SlicedLanes`]: `bitsliced` or `halves`
//! for many jobs, and on vectors `permute::planes` for fewer.

#[cfg(isa = "armv7a")]
mod armv7a;
mod bitsliced;
mod bytes;
mod dispatch;
#[cfg(any(simd, isa = "armv7a"))]
mod gates;
#[cfg(any(avx512, all(simd, test)))]
mod halves;
mod kernel;
mod lanes;
#[cfg(masked)]
mod masked;
#[cfg(simd)]
mod permute;
mod soft;
mod spec;
mod stored;
#[cfg(all(simd, test))]
mod tests_on_model;

pub(crate) use bytes::{Bytes, Unencoded};
pub(crate) use dispatch::{encrypt_few_lanes, run, with_sliced_lanes};
pub(crate) use kernel::{Encoding, HalfTk1, Job, Kernel, LaneCall, PLUS_ROUNDS};
pub(crate) use lanes::{Calls, Pieces, SlicedLanes};
#[cfg(masked)]
pub(crate) use masked::{Masked, Masks, SharedKey};
pub(crate) use stored::{BlockCipher, StoredKeys};
