//! Hashing in batches.

use super::chunks::{self, Chunk, Job, PerJob};
use super::overlap::Access;
use crate::region::Region;
use crate::{ROMULUS_DIGEST_BYTES, status};
use core::ffi::c_int;
use skinny_romulus::aead::Result;
use skinny_romulus::{RomulusH, batch, digest::Output};

/// One message for `romulus_batch_hash`.
#[repr(C)]
pub struct HashJob {
    /// What to hash.
    pub message: *const u8,
    /// The bytes of `message`.
    pub message_len: usize,
    /// Room for 32 bytes.
    pub digest: *mut u8,
    /// The call sets this to 0 or -1.
    pub status: c_int,
}

/// Writes each job's Romulus-H digest, under the rules of `romulus_batch_encrypt`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_batch_hash(jobs: *mut HashJob, count: usize) -> c_int {
    let hash = |chunk: Chunk<'_, HashJob>| {
        let mut hashes = PerJob::new();
        // SAFETY: `access` has checked the fields, and the caller's promise covers the memory. Only
        // a job's own digest may replace its message, and that is written once the job is gone.
        hashes.extend(chunk.jobs().map(|job| unsafe {
            batch::Hash::new(Region::checked_bytes(job.message, job.message_len))
        }));
        batch::hash(&mut hashes);
        chunk.finish(hashes.drain(..), |job, hash| {
            let output = job.digest.cast::<Output<RomulusH>>();
            // SAFETY: `access` has checked the pointer, and no other job borrows this memory.
            let written = hash.finish().map(|digest| unsafe { output.write(digest) });
            written.is_ok()
        });
    };
    // SAFETY: the caller's promise.
    status(|| unsafe { chunks::run(jobs, count, Region::EMPTY, hash) })
}

impl Job for HashJob {
    #[inline(always)]
    fn access(&self) -> Result<Access> {
        let digest = Region::new(self.digest, ROMULUS_DIGEST_BYTES)?;
        Access::digesting(digest, Region::new(self.message, self.message_len)?)
    }

    fn status(&mut self) -> &mut c_int {
        &mut self.status
    }
}
