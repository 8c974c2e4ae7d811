//! Running an array of jobs of any length, a chunk at a time, with a status for each.
//!
//! A batch does what a loop over its jobs would. The jobs of a chunk run side by side if none
//! writes what another uses, which is also what lets Rust borrow all their buffers at once. Any
//! other chunk runs one job at a time. A job that is wrong in itself is left out, and has no say.

use super::overlap::{Access, admit};
use crate::region::Region;
use crate::{ensure, status};
use arrayvec::ArrayVec;
use core::ffi::c_int;
use skinny_romulus::aead::{Error, Result};

/// Enough jobs to fill the widest kernel a few times over. Other processors have no lanes, so there
/// a chunk would cost stack and gain nothing.
pub(super) const CHUNK: usize = if cfg!(any(target_pointer_width = "64", target_arch = "x86")) {
    256
} else {
    1
};

/// Something for each job of a chunk.
pub(super) type PerJob<T> = ArrayVec<T, CHUNK>;

/// A job struct of the C header.
pub(super) trait Job {
    /// The memory that the job uses, or an error if a field is wrong.
    fn access(&self) -> Result<Access>;

    fn status(&mut self) -> &mut c_int;
}

/// Some jobs, and for each whether it has not failed so far.
pub(super) struct Chunk<'a, J>(&'a [J], &'a mut [bool]);

impl<J> Chunk<'_, J> {
    /// The jobs to run. Their fields have been checked.
    #[inline(always)]
    pub(super) fn jobs(&self) -> impl Iterator<Item = &J> {
        let all = self.0.iter().zip(&*self.1);
        all.filter_map(|(job, is_ok)| is_ok.then_some(job))
    }

    /// Asks for the verdict of each of [`Self::jobs`], given its item of `results`.
    #[inline(always)]
    pub(super) fn finish<T>(
        self,
        results: impl Iterator<Item = T>,
        verdict: impl Fn(&J, T) -> bool,
    ) {
        let run = self.0.iter().zip(self.1).filter(|(_, is_ok)| **is_ok);
        for ((job, is_ok), result) in run.zip(results) {
            *is_ok = verdict(job, result);
        }
    }
}

/// Passes the jobs to `work`, in chunks where no output overlaps another output, an input, the
/// array, or the input that is `shared` by all jobs.
///
/// # Safety
///
/// The caller's promise, for the array.
#[inline(always)]
pub(super) unsafe fn run<J: Job>(
    jobs: *mut J,
    count: usize,
    shared: Region,
    work: impl Fn(Chunk<'_, J>),
) -> Result<()> {
    let reserved = [Region::of(jobs, count)?, shared];
    let (mut done, mut singly_until, mut all_succeeded) = (0, 0, true);
    while done < count {
        let most = if done < singly_until { 1 } else { CHUNK };
        let len = most.min(count - done);
        let is_ok = &mut [true; CHUNK][..len];
        // SAFETY: these jobs are in the array, which no output that reaches `work` overlaps.
        let chunk = unsafe { core::slice::from_raw_parts(jobs.add(done), len) };
        if !admit(chunk, reserved, is_ok) {
            singly_until = done + len;
            continue;
        }
        work(Chunk(chunk, is_ok));
        // SAFETY: these jobs are in the array, and nothing is borrowed any longer.
        let chunk = unsafe { core::slice::from_raw_parts_mut(jobs.add(done), len) };
        for (job, &mut is_ok) in chunk.iter_mut().zip(is_ok) {
            *job.status() = status(|| ensure(is_ok));
            all_succeeded &= is_ok;
        }
        done += len;
    }
    ensure(all_succeeded)
}

/// Fails a whole batch. Zeroed jobs would otherwise read as successes.
///
/// # Safety
///
/// The caller's promise, for the array.
#[cold]
pub(super) unsafe fn refuse_all<J: Job>(jobs: *mut J, count: usize) -> Result<()> {
    Region::of(jobs, count)?;
    for index in 0..count {
        // SAFETY: the array has been checked, and nothing else is borrowed.
        *unsafe { &mut *jobs.add(index) }.status() = -1;
    }
    Err(Error)
}
