//! Whether any job of a chunk writes to memory that is also used otherwise.

use super::chunks::{CHUNK, Job, PerJob};
use crate::ensure;
use crate::region::Region;
use core::ops::Range;
use skinny_romulus::aead::{Error, Result};

/// The memory that one job uses.
pub(super) struct Access {
    /// What it writes, and may read first. This is never empty.
    pub(super) output: Region,
    /// What it only reads.
    pub(super) inputs: [Region; 3],
}

impl Access {
    /// For a job that has read all of `input` before it writes, so that the two may start together.
    #[inline(always)]
    pub(super) fn digesting(output: Region, input: Region) -> Result<Self> {
        ensure(output.replaces_or_avoids(input))?;
        let (output, input) = match output.start() == input.start() {
            true if input.len() > output.len() => (input, Region::EMPTY),
            true => (output, Region::EMPTY),
            false => (output, input),
        };
        let inputs = [input, Region::EMPTY, Region::EMPTY];
        Ok(Self { output, inputs })
    }
}

/// Clears `is_ok` for jobs that are wrong in themselves, and says whether the others are independent:
/// no output overlaps another output or any input.
#[inline(always)]
pub(super) fn admit<J: Job>(jobs: &[J], reserved: [Region; 2], is_ok: &mut [bool]) -> bool {
    if let ([job], [is_ok]) = (jobs, &mut *is_ok) {
        *is_ok = output_if_sound(job, &reserved).is_some();
        return true;
    }
    // Firmware has only single jobs, and so links neither of these.
    CHUNK > 1
        && (admit_as_laid_out(jobs, &reserved, is_ok).is_ok()
            || admit_sorted(jobs, &reserved, is_ok).is_ok())
}

/// The output of a job that could run alone: it is well formed, and writes neither to its own inputs
/// nor to `reserved` memory.
#[inline(always)]
fn output_if_sound<J: Job>(job: &J, reserved: &[Region; 2]) -> Option<Region> {
    let Access { output, inputs } = job.access().ok()?;
    let avoids = |others: &[Region]| others.iter().all(|other| output.avoids(*other));
    (avoids(&inputs) && avoids(reserved)).then_some(output)
}

/// One pass for the usual chunk, whose sound jobs lie in the order of the array.
#[inline(never)]
fn admit_as_laid_out<J: Job>(jobs: &[J], reserved: &[Region; 2], is_ok: &mut [bool]) -> Result<()> {
    let mut outputs = jobs.iter().filter_map(|job| output_if_sound(job, reserved));
    let first = outputs.next().ok_or(Error)?;
    let span = first.start()..outputs.next_back().unwrap_or(first).end();
    ensure(reserved.iter().all(|region| is_outside(*region, &span)))?;
    let mut sweep = Sweep::over(span);
    for (job, is_ok) in jobs.iter().zip(is_ok) {
        if sweep.pass(job, |_| false).is_err() {
            ensure(is_unsound(job, reserved))?;
            *is_ok = false;
        }
    }
    Ok(())
}

/// As a call of its own, this leaves the registers to the loop that seldom needs it.
#[cold]
#[inline(never)]
fn is_unsound<J: Job>(job: &J, reserved: &[Region; 2]) -> bool {
    output_if_sound(job, reserved).is_none()
}

#[inline(never)]
fn admit_sorted<J: Job>(jobs: &[J], reserved: &[Region; 2], is_ok: &mut [bool]) -> Result<()> {
    let mut sorted = PerJob::new();
    for (job, is_ok) in jobs.iter().zip(is_ok) {
        let output = output_if_sound(job, reserved);
        *is_ok = output.is_some();
        if let Some(output) = output {
            sorted.push((output, job));
        }
    }
    sorted.sort_unstable_by_key(|(output, _)| output.start());
    let (Some((first, _)), Some((last, _))) = (sorted.first(), sorted.last()) else {
        return Ok(());
    };
    // Only the first output that ends after an input starts can overlap it. That is wrong if outputs
    // overlap each other, but then the sweep fails anyway.
    let search = |input: Region| {
        let next = sorted.partition_point(|(output, _)| output.end() <= input.start());
        sorted
            .get(next)
            .is_none_or(|(output, _)| output.avoids(input))
    };
    let mut sweep = Sweep::over(first.start()..last.end());
    sorted
        .iter()
        .try_for_each(|(_, job)| sweep.pass(*job, search))
}

/// A walk over jobs in the order of their outputs.
struct Sweep {
    /// From the first output to the end of the last.
    span: Range<usize>,
    /// The end of the last output that has passed.
    reached: usize,
}

impl Sweep {
    #[inline(always)]
    fn over(span: Range<usize>) -> Self {
        let reached = span.start;
        Self { span, reached }
    }

    /// Succeeds if the job's output comes next in the span, and its inputs are clear of all outputs.
    /// So no job passes that is wrong in itself, as long as reserved memory is clear of them too.
    ///
    /// Most inputs are in a table outside the span, or in a header just before their own output. For
    /// any other, `search` says whether it is clear.
    #[inline(always)]
    fn pass<J: Job>(&mut self, job: &J, search: impl Fn(Region) -> bool) -> Result<()> {
        let Access {
            output,
            inputs: [a, b, c],
        } = job.access()?;
        let is_clear = |input: Region| {
            is_outside(input, &self.span)
                || (self.reached <= input.start() && input.end() <= output.start())
                || search(input)
        };
        ensure(self.reached <= output.start() && output.end() <= self.span.end)?;
        ensure(is_clear(a) && is_clear(b) && is_clear(c))?;
        self.reached = output.end();
        Ok(())
    }
}

#[inline(always)]
fn is_outside(region: Region, span: &Range<usize>) -> bool {
    region.end() <= span.start || span.end <= region.start()
}
