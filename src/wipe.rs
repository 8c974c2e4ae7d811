//! Erasing an object's secrets when it is dropped. What a *call* leaves behind is the business of
//! `Backend::guard`.

/// Overwrites `secret` with `blank`, in a way that the compiler must keep.
///
/// `Zeroize::zeroize` stores a byte at a time, which for a schedule costs more than a cipher call.
#[inline(always)]
pub(crate) fn wipe<T: Copy>(secret: &mut T, blank: T) {
    if const { cfg!(not(skinny_romulus_no_wipe)) } {
        *secret = blank;
        zeroize::optimization_barrier(secret);
    }
}
