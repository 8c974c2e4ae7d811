//! Deriving keys in batches.

use super::chunks::{self, Chunk, Job, PerJob};
use super::overlap::Access;
use crate::region::Region;
use crate::wipe::then_erase_stack;
use crate::{ROMULUS_KEY_BYTES, status};
use core::ffi::c_int;
use skinny_romulus::aead::Result;
use skinny_romulus::{Key, batch};

/// One key for `romulus_batch_derive_keys`.
#[repr(C)]
pub struct KeyJob {
    /// What tells this key from the others, such as a device's number.
    pub info: *const u8,
    /// The bytes of `info`.
    pub info_len: usize,
    /// Room for 16 bytes.
    pub key: *mut u8,
    /// The call sets this to 0 or -1.
    pub status: c_int,
}

/// Writes each job's key: HKDF-Expand with HMAC over Romulus-H, under the rules of
/// `romulus_batch_encrypt`.
///
/// `prk` is 32 bytes from HKDF-Extract or a random generator, not a password. If it is refused,
/// every job gets -1. A job whose key overlaps it gets -1.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_batch_derive_keys(
    jobs: *mut KeyJob,
    count: usize,
    prk: *const u8,
) -> c_int {
    let prk = prk.cast::<[u8; 32]>();
    status(|| {
        let array = Region::of(jobs, count)?;
        let Some(shared) = Region::of(prk, 1).ok().filter(|prk| prk.avoids(array)) else {
            // SAFETY: the caller's promise.
            return unsafe { chunks::refuse_all(jobs, count) };
        };
        // SAFETY: the caller's promise. Neither the array nor a key that `run` passes on overlaps
        // `prk`, and the jobs are independent.
        unsafe { chunks::run(jobs, count, shared, |chunk| derive(&*prk, chunk)) }
    })
}

/// # Safety
///
/// The jobs' memory must exist, and no key may overlap `prk`.
unsafe fn derive(prk: &[u8; 32], chunk: Chunk<'_, KeyJob>) {
    let (mut infos, mut keys) = (PerJob::new(), PerJob::new());
    for job in chunk.jobs() {
        // SAFETY: `access` has checked the fields, the caller vouches for the memory, and no key is
        // written while an info is in use.
        infos.push(unsafe { Region::checked_bytes(job.info, job.info_len) });
        keys.push(Key::default());
    }
    let is_ok = batch::derive_keys(prk, &infos, &mut keys).is_ok();
    then_erase_stack(|| {
        chunk.finish(keys.iter_mut(), |job, key| {
            // SAFETY: `access` has checked the pointer, and the infos are no longer used.
            unsafe { job.key.cast::<Key>().write(core::mem::take(key)) };
            is_ok
        });
    });
    // This keeps the zeros that `take` has left in place of the keys.
    zeroize::optimization_barrier(keys.as_slice());
}

impl Job for KeyJob {
    #[inline(always)]
    fn access(&self) -> Result<Access> {
        let key = Region::new(self.key, ROMULUS_KEY_BYTES)?;
        Access::digesting(key, Region::new(self.info, self.info_len)?)
    }

    fn status(&mut self) -> &mut c_int {
        &mut self.status
    }
}
