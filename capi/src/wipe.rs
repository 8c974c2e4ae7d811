//! Erasing the secrets that the main crate cannot know of.

use crate::region::Region;
use crate::status;
use core::ffi::{c_int, c_void};

/// Sets `len` bytes to zero, in a way that no compiler removes. Use it on keys, and on an object
/// that you will not finish.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_wipe(bytes: *mut c_void, len: usize) -> c_int {
    // SAFETY: the caller's promise.
    status(|| Region::new(bytes.cast(), len).map(|region| unsafe { erase(region) }))
}

/// # Safety
///
/// The memory must be writable, and not borrowed.
pub(crate) unsafe fn erase(region: Region) {
    // SAFETY: the caller vouches for the memory, and the zeros are written before the slice exists.
    unsafe {
        region.as_ptr().write_bytes(0, region.len());
        zeroize::optimization_barrier(region.bytes());
    }
}

/// Runs `work` in a frame of its own, and then overwrites that frame.
///
/// Moving an object into its storage leaves copies of its key on the stack. They lie above
/// the part that the main crate erases after each of its calls.
#[inline(always)]
pub(crate) fn then_erase_stack<T>(work: impl FnOnce() -> T) -> T {
    /// Room for four copies of the largest object. `tests/residue.c` fails if a key lies deeper.
    const DEPTH: usize = 4 * size_of::<crate::EncryptorStorage>();

    #[inline(never)]
    fn outlined<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(never)]
    fn overwrite() {
        // A shared reference would let the array be a constant, which is not on the stack.
        let zeros = &mut [0u8; DEPTH];
        zeroize::optimization_barrier(zeros);
    }

    if cfg!(skinny_romulus_no_wipe) {
        return work();
    }
    let result = outlined(work);
    overwrite();
    result
}
