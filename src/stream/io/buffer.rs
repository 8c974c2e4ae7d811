//! Memory for plaintext, which grows with the stream and is wiped before it is freed.

use core::ops::{Deref, DerefMut};
use std::{io, vec::Vec};

/// Growing copies the contents, and a reader's passes are no larger than its buffer. So the steps are few.
const GROWTH: usize = 16;

/// Below this, saving memory is not worth another step.
pub(super) const MIN_LEN: usize = 512;

/// Up to this, a first buffer has just the length that is needed.
const MAX_EXACT_LEN: usize = 128 << 10;

/// The vector is never resized, since one that moves leaves its contents behind.
#[derive(Default)]
pub(super) struct Buffer(Vec<u8>);

impl Buffer {
    /// Grows to at least `needed` bytes of the `most` that it may ever need, and keeps the contents. An
    /// error changes nothing.
    pub(super) fn grow_to(&mut self, needed: usize, most: usize) -> io::Result<()> {
        if needed <= self.len() {
            return Ok(());
        }
        // The sizes count down from the largest, so that the old buffer is small beside the new one,
        // for the moment that both exist.
        let (needed, mut len) = (needed.max(MIN_LEN), most.max(needed));
        while len / GROWTH >= needed {
            len /= GROWTH;
        }
        if self.is_empty() && needed <= MAX_EXACT_LEN {
            len = needed;
        }
        self.replace(0..self.len(), len.max(needed))
    }

    /// Gives up all but `kept`, which moves to the start, if that frees much.
    pub(super) fn shrink_to(&mut self, kept: core::ops::Range<usize>) -> bool {
        let frees_much = self.len() > GROWTH / 2 * kept.len().max(MIN_LEN);
        frees_much && self.replace(kept.clone(), kept.len()).is_ok()
    }

    fn replace(&mut self, kept: core::ops::Range<usize>, len: usize) -> io::Result<()> {
        let mut other = Self::default();
        other.0.try_reserve_exact(len)?;
        other.0.extend_from_slice(&self[kept]);
        other.0.resize(len, 0);
        *self = other;
        Ok(())
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// `Zeroize` would store a byte at a time, which takes about as long as sealing the bytes did.
#[cfg(not(skinny_romulus_no_wipe))]
impl Drop for Buffer {
    fn drop(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(self.0.as_slice());
    }
}
