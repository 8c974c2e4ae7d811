//! The messages of a batch, in either direction.

use super::lane::Lane;
use super::message_job::{AsMessageJob, MessageJob};
use super::plan::Cost;
use super::scheduler::{self, Call, Jobs};
use crate::backend::Guard;
use crate::backend::skinny::{Calls, PLUS_ROUNDS, SlicedLanes};
use crate::romulus::{M, Member, N, Steps, chain, m, t};

/// Runs the jobs to their end. Forgeries are restored in a second round, which is planned anew: a
/// few long ones would otherwise keep a wide kernel running for them alone.
#[inline]
pub(super) fn complete<'a, J: AsMessageJob<'a>>(jobs: &mut [J]) -> aead::Result<()> {
    let Some(first) = jobs.first() else {
        return Ok(());
    };
    first.common().keyed.backend.guard(|guard| {
        scheduler::process(guard, jobs);
        let verdict = jobs
            .iter()
            .try_for_each(|job| job.common().message.verdict());
        if J::OPENS && verdict.is_err() {
            scheduler::process(guard, jobs);
        }
        verdict
    })
}

impl<'a, J: AsMessageJob<'a>> Jobs for [J] {
    type Progress = Lane;

    #[inline(always)]
    fn idle() -> Lane {
        Lane::Idle
    }

    #[inline(always)]
    fn len(&self) -> usize {
        <[J]>::len(self)
    }

    #[inline(always)]
    fn cost(&self, job: usize) -> Option<Cost> {
        let MessageJob {
            member, message, ..
        } = self[job].common();
        let (in_lane, alone) = match member {
            _ if !message.is_pending() => return None,
            Member::N => (N::<true>::calls(message), N::<true>::calls(message)),
            Member::T => {
                let (singles, pairs) = t::calls(message);
                (singles + 2 * pairs, singles + pairs)
            }
            Member::M => (M::calls(message), m::calls_alone(message)),
        };
        Some(Cost { in_lane, alone })
    }

    fn process_alone(&mut self, guard: Guard<'_>, job: usize) {
        let MessageJob {
            member,
            keyed,
            nonce,
            message,
            ..
        } = self[job].common_mut();
        match member {
            Member::N if message.tag_len < 16 => {
                chain::process::<N<true>, PLUS_ROUNDS>(guard, &keyed.key, nonce, message)
            }
            Member::N => chain::process::<N<false>, PLUS_ROUNDS>(guard, &keyed.key, nonce, message),
            Member::T => t::process(guard, &keyed.key, nonce, message),
            Member::M => m::process::<PLUS_ROUNDS>(guard, &keyed.key, nonce, message),
        }
        self[job].end_round();
    }

    #[inline(always)]
    fn start(&mut self, job: usize, lane: &mut Lane, call: &mut Call<'_>) {
        lane.start(self[job].common(), call);
    }

    #[inline(always)]
    fn advance(&mut self, job: usize, lane: &mut Lane, call: &mut Call<'_>) -> bool {
        let job = &mut self[job];
        let goes_on = lane.advance(job.common_mut(), call);
        if !goes_on {
            job.end_round();
        }
        goes_on
    }

    #[inline(always)]
    fn in_lockstep(
        &mut self,
        lanes: &mut [(usize, Lane)],
        calls: &mut Calls,
        kernel: &mut dyn SlicedLanes,
    ) {
        super::lockstep::if_possible(self, lanes, calls, kernel);
    }
}
