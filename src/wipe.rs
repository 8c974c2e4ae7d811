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

/// Runs `work`, then overwrites the `depth` bytes of stack in which it may have left copies.
#[inline(always)]
pub(crate) fn with_wiped_stack<T>(depth: usize, work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn in_own_frame<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Spares the output a variable, which would be one more copy.
    struct WipeOnDrop(usize);

    impl Drop for WipeOnDrop {
        #[inline(always)]
        fn drop(&mut self) {
            wipe_stack(self.0);
        }
    }

    if cfg!(not(feature = "zeroize")) || depth == 0 {
        return work();
    }
    let _afterwards = WipeOnDrop(depth);
    in_own_frame(work)
}

pub(crate) const DEEPEST_WIPE: usize = 4608;

/// Overwrites at least `depth` bytes below the caller's frame, where its callees had theirs.
#[inline(always)]
pub(crate) fn wipe_stack(depth: usize) {
    #[inline(never)]
    fn overwrite<const WORDS: usize>() {
        // Words, since firmware clears those fastest.
        wipe(&mut [0u32; WORDS], [0; WORDS]);
    }

    // An array needs a constant size. Where `depth` is a constant too, one call remains.
    macro_rules! first_that_covers {
        ($($bytes:literal),+) => {
            match depth {
                0 => {}
                $(_ if depth <= $bytes => overwrite::<{ $bytes / 4 }>(),)+
                _ => overwrite::<{ DEEPEST_WIPE / 4 }>(),
            }
        };
    }
    // A 16-bit processor may not have this much RAM at all.
    if cfg!(all(feature = "zeroize", not(target_pointer_width = "16"))) {
        first_that_covers!(256, 384, 512, 768, 1024, 1280, 1536, 2048, 2560, 3072, 3584);
    }
}
