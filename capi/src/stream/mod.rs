//! The sealed stream.

// The header follows this order.
mod failure;

mod whole;

mod sealer;

mod objects;
mod opener;
mod parameters;

pub use {failure::*, opener::*, sealer::*, whole::*};

/// The bytes of a stream's salt.
pub const ROMULUS_SALT_BYTES: usize = 24;
/// The usual length of a stream's segments, which may be from 1 to 65,536.
pub const ROMULUS_SEGMENT_BYTES: usize = 1024;
/// The most that one call of a sealer adds to at most one segment.
pub const ROMULUS_SEALER_OVERHEAD_BYTES: usize = 98;
/// An opener's buffer that takes any stream, and 128 of the usual segments at once, for full speed.
pub const ROMULUS_OPENER_BUFFER_BYTES: usize = 128 * (ROMULUS_SEGMENT_BYTES + 16);

const _: () = assert!(ROMULUS_SEALER_OVERHEAD_BYTES == skinny_romulus::stream::MAX_OVERHEAD);
