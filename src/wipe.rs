//! Erasing secrets. Without the `zeroize` feature this does nothing.

/// Overwrites `secret` with `blank`, in a way that the compiler must keep.
///
/// `Zeroize::zeroize` stores a byte at a time, which for a schedule costs more than a cipher call.
#[inline(always)]
pub(crate) fn wipe<T: Copy>(secret: &mut T, blank: T) {
    #[cfg(feature = "zeroize")]
    {
        *secret = blank;
        zeroize::optimization_barrier(secret);
    }
    #[cfg(not(feature = "zeroize"))]
    let _ = (secret, blank);
}

/// Overwrites `ROWS * WIDTH` bytes of the stack below the caller, where the functions that it has
/// called spilled their registers.
///
/// Firmware goes without: it has no wide stores to make this cheap.
#[inline(always)]
pub(crate) fn wipe_stack<const ROWS: usize, const WIDTH: usize>() {
    #[cfg(all(feature = "zeroize", not(target_os = "none")))]
    {
        #[inline(never)]
        fn overwrite<const ROWS: usize, const WIDTH: usize>() {
            let mut frame = [[0u8; WIDTH]; ROWS];
            zeroize::optimization_barrier(frame.as_flattened_mut());
        }
        overwrite::<ROWS, WIDTH>();
    }
}
