//! Why a value cannot be given out or accepted.

use core::fmt;

/// The cause of a failure. `E` is the error of the store's medium.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error<E> {
    /// The medium could not be read, written or erased. The call may be tried again.
    Medium(E),
    /// The store was never used, or has been wiped. Only a new key may start from it.
    Blank,
    /// The store holds something, but no bound. Wipe it, and change the key.
    Damaged,
    /// `create` found a bound in the store, and left it alone.
    InUse,
    /// The file is open as another store, in this process or in another.
    Locked,
    /// The range is not two or more whole pages of the flash, or its words exceed 4 KiB.
    Layout,
    /// The flash reported a write as done, but holds something else.
    WornOut,
    /// The counter has given out every value below `u64::MAX`.
    Exhausted,
    /// The value was accepted before, or is too old for the window to tell.
    Replayed,
}

impl<E: fmt::Debug> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            // The errors of flash drivers need not implement `Display`.
            Self::Medium(cause) => return write!(f, "the store's medium failed: {cause:?}"),
            Self::Blank => "the store is blank: it was never created, or has been wiped",
            Self::Damaged => "the store is damaged, or holds something else",
            Self::InUse => "the store is in use, so it cannot be created again",
            Self::Locked => "the store's file is locked by another user of it",
            Self::Layout => "the range is not two or more whole pages of a supported flash",
            Self::WornOut => "the flash did not keep what was written",
            Self::Exhausted => "the counter has run out of values",
            Self::Replayed => "the value was accepted before, or is too old",
        })
    }
}

impl<E: fmt::Debug> core::error::Error for Error<E> {}

impl<E> From<E> for Error<E> {
    fn from(cause: E) -> Self {
        Self::Medium(cause)
    }
}
