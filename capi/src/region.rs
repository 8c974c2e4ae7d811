//! The caller's memory, before it is safe to make a reference to it.

use crate::ensure;
use core::ptr::{self, NonNull};
use core::slice;
use skinny_romulus::aead::{Error, Result};

/// What Romulus allows for the associated data and the message together.
const ROMULUS_LIMIT: u64 = 1 << 59;

/// Addresses that a slice could have: not null, not too many, and not wrapping around.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    start: NonNull<u8>,
    len: usize,
}

impl Region {
    /// It lies at address 1. No region starts below that, so it overlaps nothing.
    pub(crate) const EMPTY: Self = Self {
        start: NonNull::dangling(),
        len: 0,
    };

    #[inline(always)]
    pub(crate) fn new(start: *const u8, len: impl TryInto<usize>) -> Result<Self> {
        let len = len.try_into().map_err(|_| Error)?;
        if len == 0 {
            return Ok(Self::EMPTY);
        }
        ensure(len as u64 <= ROMULUS_LIMIT.min(isize::MAX as u64))?;
        // A null pointer becomes the highest address here, so one comparison refuses it too.
        ensure(start.addr().wrapping_sub(1) < usize::MAX - len)?;
        // SAFETY: null has just been refused.
        let start = unsafe { NonNull::new_unchecked(start.cast_mut()) };
        Ok(Self { start, len })
    }

    /// The bytes of a job's field, without checking it a second time.
    ///
    /// # Safety
    ///
    /// As for [`Self::bytes`], and [`Self::new`] must have accepted these arguments.
    #[inline(always)]
    pub(crate) unsafe fn checked_bytes<'a>(start: *const u8, len: usize) -> &'a [u8] {
        let start = NonNull::new(start.cast_mut()).unwrap_or(NonNull::dangling());
        // SAFETY: `new` accepts null only with a length of 0, and the caller vouches for the rest.
        unsafe { Self { start, len }.bytes() }
    }

    /// The region of `count` values, which must be aligned.
    #[inline(always)]
    pub(crate) fn of<T>(start: *const T, count: usize) -> Result<Self> {
        ensure(count == 0 || start.is_aligned())?;
        let len = count.checked_mul(size_of::<T>()).ok_or(Error)?;
        Self::new(start.cast(), len)
    }

    #[inline(always)]
    pub(crate) fn start(self) -> usize {
        self.start.addr().get()
    }

    #[inline(always)]
    pub(crate) fn end(self) -> usize {
        self.start() + self.len
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn as_ptr(self) -> *mut u8 {
        self.start.as_ptr()
    }

    /// Whether the two share no byte. A call makes nine of these tests, so each is one comparison:
    /// regions overlap if the last byte of one is less than `len + len - 1` past the other's start.
    #[inline(always)]
    pub(crate) fn avoids(self, other: Self) -> bool {
        (self.end() - 1).wrapping_sub(other.start()) >= (self.len + other.len).wrapping_sub(1)
    }

    /// The rule for an output and its own input: they are one buffer, or share nothing.
    #[inline(always)]
    pub(crate) fn replaces_or_avoids(self, input: Self) -> bool {
        self.start == input.start || self.avoids(input)
    }

    /// # Safety
    ///
    /// The memory must exist, and nothing may change it while the slice is in use.
    #[inline(always)]
    pub(crate) unsafe fn bytes<'a>(self) -> &'a [u8] {
        // SAFETY: `new` has checked the address and the length, and the caller vouches for the rest.
        unsafe { slice::from_raw_parts(self.as_ptr(), self.len) }
    }

    /// # Safety
    ///
    /// The memory must be writable, and nothing else may use it while the slice is in use.
    #[inline(always)]
    pub(crate) unsafe fn bytes_mut<'a>(self) -> &'a mut [u8] {
        // SAFETY: `new` has checked the address and the length, and the caller vouches for the rest.
        unsafe { slice::from_raw_parts_mut(self.as_ptr(), self.len) }
    }

    /// Copies `input` here unless it is here already, for the methods that work in place.
    ///
    /// # Safety
    ///
    /// As for [`Self::bytes_mut`]. `input` must exist, have this length, and pass
    /// [`Self::replaces_or_avoids`].
    #[inline(always)]
    pub(crate) unsafe fn filled_from<'a>(self, input: Self) -> &'a mut [u8] {
        // SAFETY: regions that start apart share nothing, and the copy ends before the slice exists.
        unsafe {
            if self.start != input.start {
                ptr::copy_nonoverlapping(input.as_ptr(), self.as_ptr(), self.len);
            }
            self.bytes_mut()
        }
    }
}

/// Refuses a message that is too long with its associated data, before a slice of either exists.
#[inline(always)]
pub(crate) fn ensure_within_limit(ad_len: usize, message_len: usize) -> Result<()> {
    ensure(ad_len as u64 + message_len as u64 <= ROMULUS_LIMIT)
}

/// Refuses an output that overlaps another, or an input.
pub(crate) fn ensure_outputs_apart(mut outputs: &[Region], inputs: &[Region]) -> Result<()> {
    while let [output, others @ ..] = outputs {
        ensure(
            others
                .iter()
                .chain(inputs)
                .all(|other| output.avoids(*other)),
        )?;
        outputs = others;
    }
    Ok(())
}
