//! Encrypting and decrypting in batches.

use super::chunks::{self, Chunk, Job, PerJob};
use super::overlap::Access;
use crate::region::{Region, ensure_within_limit};
use crate::{ROMULUS_M, ROMULUS_N, ROMULUS_T, ROMULUS_TAG_BYTES, status};
use core::ffi::c_int;
use skinny_romulus::aead::{Error, Result};
use skinny_romulus::{Key, Member, Nonce, Romulus, batch};

/// One message of a batch, which is encrypted or decrypted in place.
#[repr(C)]
pub struct CipherJob {
    /// 16 bytes.
    pub key: *const u8,
    /// 16 bytes.
    pub nonce: *const u8,
    /// The associated data.
    pub ad: *const u8,
    /// The bytes of `ad`.
    pub ad_len: usize,
    /// The message and then 16 bytes: its tag, or room for it.
    pub frame: *mut u8,
    /// The bytes of `frame`, those of the tag included.
    pub frame_len: usize,
    /// `ROMULUS_N`, `ROMULUS_M` or `ROMULUS_T`. A batch may mix them.
    pub member: c_int,
    /// The verdict, which the call sets to 0 or -1.
    pub status: c_int,
}

/// Encrypts each job's frame and fills in its tag, several times faster than a loop on CPUs with
/// vector instructions.
///
/// Returns 0 if every job's status is 0. A job with a wrong field, or whose frame overlaps its other
/// buffers or the array, gets -1 and is not touched; the others still run. Only if `jobs` and
/// `count` cannot be an array is no status set. Where one job's frame overlaps another job's buffers,
/// they run in the order of the array.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_batch_encrypt(jobs: *mut CipherJob, count: usize) -> c_int {
    // SAFETY: the caller's promise, and `run` passes on only jobs that are independent.
    status(|| unsafe {
        chunks::run(jobs, count, Region::EMPTY, |chunk| {
            let finish = |job: batch::Encrypt<'_>| job.finish().is_ok();
            run(
                chunk,
                &mut PerJob::new(),
                batch::Encrypt::attached,
                batch::encrypt,
                finish,
            );
        })
    })
}

/// Checks and decrypts each job's frame, under the rules of `romulus_batch_encrypt`.
///
/// Where the status is 0, the first `frame_len - 16` bytes are the plaintext. Where it is -1, the
/// frame is as it was, so the job can be tried again under another key.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_batch_decrypt(jobs: *mut CipherJob, count: usize) -> c_int {
    // SAFETY: the caller's promise, and `run` passes on only jobs that are independent.
    status(|| unsafe {
        chunks::run(jobs, count, Region::EMPTY, |chunk| {
            let finish = |job: batch::Decrypt<'_>| job.is_authentic();
            run(
                chunk,
                &mut PerJob::new(),
                batch::Decrypt::attached,
                batch::decrypt,
                finish,
            );
        })
    })
}

impl CipherJob {
    #[inline(always)]
    fn member(&self) -> Result<Member> {
        match self.member {
            ROMULUS_N => Ok(Member::N),
            ROMULUS_M => Ok(Member::M),
            ROMULUS_T => Ok(Member::T),
            _ => Err(Error),
        }
    }
}

impl Job for CipherJob {
    #[inline(always)]
    fn access(&self) -> Result<Access> {
        self.member()?;
        let message_len = self.frame_len.checked_sub(ROMULUS_TAG_BYTES).ok_or(Error)?;
        let output = Region::new(self.frame, self.frame_len)?;
        let ad = Region::new(self.ad, self.ad_len)?;
        ensure_within_limit(ad.len(), message_len)?;
        let key = Region::of(self.key.cast::<Key>(), 1)?;
        let inputs = [ad, key, Region::of(self.nonce.cast::<Nonce>(), 1)?];
        Ok(Access { output, inputs })
    }

    fn status(&mut self) -> &mut c_int {
        &mut self.status
    }
}

/// # Safety
///
/// The jobs' memory must exist, and no frame may overlap another frame or any input.
#[inline(always)]
unsafe fn run<'a, T>(
    chunk: Chunk<'_, CipherJob>,
    ciphers: &'a mut PerJob<Romulus>,
    new: impl Fn(&'a Romulus, &Nonce, &'a [u8], &'a mut [u8]) -> T,
    run_all: impl Fn(&mut [T]) -> Result<()>,
    verdict: impl Fn(T) -> bool,
) {
    // SAFETY: the caller vouches for the keys.
    unsafe { add_ciphers(&chunk, ciphers) };
    let mut jobs = PerJob::new();
    // SAFETY: `access` has checked the fields, and the caller vouches for the memory and that each
    // frame is borrowed only here.
    jobs.extend(chunk.jobs().zip(&*ciphers).map(|(job, cipher)| unsafe {
        let ad = Region::checked_bytes(job.ad, job.ad_len);
        let frame = core::slice::from_raw_parts_mut(job.frame, job.frame_len);
        new(cipher, &*job.nonce.cast(), ad, frame)
    }));
    // Each job keeps its own verdict, which says more.
    let _ = run_all(&mut jobs);
    chunk.finish(jobs.drain(..), |_, job| verdict(job));
}

/// This is a call of its own so that any stray copy of a key lies in the stack that the batch then
/// uses and erases.
///
/// # Safety
///
/// The jobs' keys must exist.
#[inline(never)]
unsafe fn add_ciphers(chunk: &Chunk<'_, CipherJob>, ciphers: &mut PerJob<Romulus>) {
    let backend = skinny_romulus::Backend::detect();
    ciphers.extend(chunk.jobs().map(|job| {
        // `access` has refused any other number.
        let member = job.member().unwrap_or(Member::N);
        // SAFETY: `access` has checked the pointer, and the caller vouches for the memory.
        Romulus::with_backend(member, unsafe { &*job.key.cast() }, backend)
    }));
}
