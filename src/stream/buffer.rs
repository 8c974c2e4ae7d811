//! Memory for plaintext, which grows with the stream and is wiped before it is freed.

use core::ops::{Deref, DerefMut};
use std::{io, vec::Vec};

/// A reader's batch is no larger than its buffer, and small batches are slow. So the steps are few:
/// from 4 segments straight to 64.
const GROWTH: usize = 16;

/// Below this, saving memory is not worth another step.
const MIN_LEN: usize = 512;

pub(super) struct Buffer {
    /// Never resized, since a `Vec` that moves leaves its contents behind.
    bytes: Vec<u8>,
    max_len: usize,
}

impl Buffer {
    /// Allocates nothing yet.
    pub(super) fn new(max_len: usize) -> Self {
        let bytes = Vec::new();
        Self { bytes, max_len }
    }

    /// Grows to at least `needed` bytes, keeping the contents. An error changes nothing.
    pub(super) fn grow_to(&mut self, needed: usize) -> io::Result<()> {
        debug_assert!(needed <= self.max_len);
        if needed <= self.len() {
            return Ok(());
        }
        // The sizes count down from the largest, so that the old buffer is always small beside the
        // new one, for the moment that both exist.
        let mut len = self.max_len;
        while len / GROWTH >= needed.max(MIN_LEN) {
            len /= GROWTH;
        }
        let mut grown = Self::new(self.max_len);
        grown.bytes.try_reserve_exact(len)?;
        grown.bytes.extend_from_slice(self);
        grown.bytes.resize(len, 0);
        *self = grown;
        Ok(())
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}

/// `Zeroize` would store a byte at a time, which takes about as long as sealing the bytes did.
#[cfg(not(skinny_romulus_no_wipe))]
impl Drop for Buffer {
    fn drop(&mut self) {
        self.bytes.fill(0);
        zeroize::optimization_barrier(self.bytes.as_slice());
    }
}
