//! A number for the running program, by which it knows the objects that it made.
//!
//! An object holds an address and a choice of backend, and neither means anything elsewhere.

pub(crate) use imp::{current, establish};

/// Addresses cannot tell processes apart, since without ASLR each has the same ones.
#[cfg(any(unix, windows))]
mod imp {
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::hash::{DefaultHasher, Hash, Hasher};
    use std::{process, time::SystemTime};

    /// It is zero until the first object is made, and odd from then on. Whatever hands an object to
    /// another thread also orders this before it.
    static ORIGIN: AtomicUsize = AtomicUsize::new(0);

    /// The number to check an object against.
    #[inline(always)]
    pub(crate) fn current() -> u64 {
        ORIGIN.load(Relaxed) as u64
    }

    /// The number for a new object.
    #[inline(always)]
    pub(crate) fn establish() -> u64 {
        if current() == 0 {
            choose();
        }
        current()
    }

    /// The number need not be secret. Nothing here locks or allocates, so a signal handler may run it.
    #[cold]
    fn choose() {
        let mut hasher = DefaultHasher::new();
        (SystemTime::now(), process::id(), &raw const ORIGIN).hash(&mut hasher);
        // If another thread was first, its number stands.
        let _ = ORIGIN.compare_exchange(0, hasher.finish() as usize | 1, Relaxed, Relaxed);
    }
}

/// Firmware has no process, and gives the library no RAM. The number is where the image has put the
/// library's constants, so an object that agrees with it points to memory that can be read.
#[cfg(not(any(unix, windows)))]
mod imp {
    pub(crate) use current as establish;

    static ANCHOR: u8 = 1;

    #[inline(always)]
    pub(crate) fn current() -> u64 {
        (&raw const ANCHOR).addr() as u64
    }
}
