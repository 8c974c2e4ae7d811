//! The jobs that are faster on the single-message path than in a lane.

use super::task::{Holder, Status};
use crate::backend::{Backend, FEWEST_VECTOR_LANES as FEWEST, Keying};

/// Runs those jobs, and returns how many others are waiting.
#[inline]
pub(super) fn run_loners<'a>(jobs: &mut [impl Holder<'a>], backend: Backend) -> usize {
    let fills_lanes = |count| backend.wide_width(count, Keying::PerLane).is_some();
    if fills_lanes(jobs.len()) {
        let longest = longest_with_company(jobs);
        let waiting = run_longer_than(longest, jobs);
        if fills_lanes(waiting) {
            return waiting;
        }
    }
    run_longer_than(0, jobs)
}

/// Runs the jobs of more than `longest` calls, and returns how many others are waiting.
#[inline]
fn run_longer_than<'a>(longest: usize, jobs: &mut [impl Holder<'a>]) -> usize {
    let mut waiting = 0;
    for task in jobs.iter_mut().map(Holder::task) {
        if task.status == Status::Waiting {
            match task.calls() > longest {
                true => task.run_alone(),
                false => waiting += 1,
            }
        }
    }
    waiting
}

/// The most calls that a task may take if it is to share most of its passes with enough others.
/// A longer one would end alone in its lane, where the single-message path is faster.
fn longest_with_company<'a>(jobs: &mut [impl Holder<'a>]) -> usize {
    // The largest counts, in ascending order.
    let mut largest = [0; FEWEST];
    for task in jobs.iter_mut().map(Holder::task) {
        let calls = task.calls();
        if task.status == Status::Waiting && calls > largest[0] {
            largest[0] = calls;
            for index in 1..FEWEST {
                if largest[index - 1] > largest[index] {
                    largest.swap(index - 1, index);
                }
            }
        }
    }
    largest[0] + largest[0] / 4
}

/// Either path gives the same bytes, so only these tests can see which one a job takes.
#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::{RomulusM, RomulusN, aead::KeyInit, batch::Encrypt};
    use std::{vec, vec::Vec};

    #[test]
    fn calls_are_counted_as_the_specification_makes_them() {
        let (n, m) = (
            RomulusN::new(&[0; 16].into()),
            RomulusM::new(&[0; 16].into()),
        );
        let (nonce, ad, mut buffer) = ([0; 16].into(), [0; 80], [0; 112]);
        // Five pieces of associated data and seven of message.
        assert_eq!(
            Encrypt::new(&n, &nonce, &ad, &mut buffer).task().calls(),
            2 + 1 + 7
        );
        assert_eq!(
            Encrypt::new(&m, &nonce, &ad, &mut buffer).task().calls(),
            6 + 1 + 7
        );
    }

    /// The calls of the jobs that get a lane, when the first `finished` have been run before.
    fn in_lanes(calls: &[usize], finished: usize) -> Vec<usize> {
        let (cipher, nonce) = (RomulusN::new(&[0; 16].into()), [0; 16].into());
        let mut buffers: Vec<_> = calls
            .iter()
            .map(|calls| vec![0; 16 * (calls - 1)])
            .collect();
        let mut jobs: Vec<_> = (buffers.iter_mut())
            .map(|buffer| Encrypt::new(&cipher, &nonce, &[], buffer))
            .collect();
        jobs[..finished]
            .iter_mut()
            .for_each(|job| job.task().status = Status::Done);
        let waiting = run_loners(&mut jobs, Backend::detect());
        let left: Vec<_> = (jobs.iter_mut().map(Holder::task))
            .filter(|task| task.status == Status::Waiting)
            .map(|task| task.calls())
            .collect();
        assert_eq!(waiting, left.len());
        left
    }

    #[test]
    #[cfg_attr(miri, ignore = "too slow")]
    fn only_jobs_with_enough_company_get_a_lane() {
        let crowd = [8; FEWEST];
        if Backend::detect()
            .wide_width(FEWEST, Keying::PerLane)
            .is_none()
        {
            return assert_eq!(in_lanes(&crowd, 0), []);
        }
        assert_eq!(in_lanes(&crowd, 0), crowd);
        assert_eq!(in_lanes(&crowd[1..], 0), []);
        assert_eq!(in_lanes(&crowd, 1), []);
        // Once a long job has left, the others may be too few.
        if Backend::detect().name() != "soft" {
            assert_eq!(in_lanes(&[&crowd[1..], &[30]].concat(), 0), []);
        }
        // A quarter more than the twentieth-longest is allowed, in whatever order they come.
        let mixed = [&[11, 2, 10][..], &crowd, &[3, 30]].concat();
        assert_eq!(in_lanes(&mixed, 0), [&[2, 10][..], &crowd, &[3]].concat());
    }
}
