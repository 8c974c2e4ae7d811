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

/// Clears `is_ok` for jobs that are malformed or write to `reserved` memory, and says whether the
/// others are independent: no output overlaps another output or any input.
#[inline(always)]
pub(super) fn admit<J: Job>(jobs: &[J], reserved: [Region; 2], is_ok: &mut [bool]) -> bool {
    // For a single job the quick test is exact, so firmware links no sorting.
    admit_as_laid_out(jobs, reserved).is_ok()
        || (CHUNK > 1 && admit_sorted(jobs, reserved, is_ok).is_ok())
}

/// One pass for the usual chunk, whose jobs are all well formed and lie in the order of the array.
/// In a function of its own, the loop keeps its values in registers.
#[inline(never)]
fn admit_as_laid_out<J: Job>(jobs: &[J], reserved: [Region; 2]) -> Result<()> {
    let output = |job: Option<&J>| Ok(job.ok_or(Error)?.access()?.output);
    let span = output(jobs.first())?.start()..output(jobs.last())?.end();
    ensure(reserved.iter().all(|region| is_outside(*region, &span)))?;
    sweep(jobs.iter(), span, |_| false)
}

#[inline(never)]
fn admit_sorted<J: Job>(jobs: &[J], reserved: [Region; 2], is_ok: &mut [bool]) -> Result<()> {
    let mut sorted = PerJob::new();
    for (job, is_ok) in jobs.iter().zip(is_ok) {
        match job.access() {
            Ok(Access { output, .. }) if reserved.iter().all(|it| it.avoids(output)) => {
                sorted.push((output, job))
            }
            _ => *is_ok = false,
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
    sweep(
        sorted.iter().map(|(_, job)| *job),
        first.start()..last.end(),
        search,
    )
}

/// Succeeds if each output lies after the one before, and every input is clear of them all.
///
/// `span` runs from the first output to the end of the last. Most inputs are in a table outside it,
/// or in a header just before their own output. For any other, `search` says whether it is clear.
#[inline(always)]
fn sweep<'a, J: Job + 'a>(
    jobs: impl Iterator<Item = &'a J>,
    span: Range<usize>,
    search: impl Fn(Region) -> bool,
) -> Result<()> {
    let mut previous_end = 0;
    for job in jobs {
        let Access {
            output,
            inputs: [a, b, c],
        } = job.access()?;
        let is_clear = |input: Region| {
            is_outside(input, &span)
                || (previous_end <= input.start() && input.end() <= output.start())
                || search(input)
        };
        ensure(previous_end <= output.start() && is_clear(a) && is_clear(b) && is_clear(c))?;
        previous_end = output.end();
    }
    Ok(())
}

#[inline(always)]
fn is_outside(region: Region, span: &Range<usize>) -> bool {
    region.end() <= span.start || span.end <= region.start()
}
