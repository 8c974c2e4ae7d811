//! The messages of a batch, in either direction.

use super::lane::Lane;
use super::plan::Cost;
use super::scheduler::{self, Call, Jobs};
use crate::backend::skinny::{Calls, PLUS_ROUNDS, SlicedLanes};
use crate::backend::{Block, Guard};
use crate::mode::{Keyed, Message, Status, within_2_to_the_59};
use crate::romulus::{M, Member, N, Steps, m, n, t};

pub(super) struct Task<'a> {
    pub(super) member: Member,
    pub(super) keyed: &'a Keyed,
    pub(super) nonce: Block,
    pub(super) message: Message<'a>,
    /// False if no key could make the job succeed: it is too long, or too short for its tag.
    is_well_formed: bool,
}

impl<'a> Task<'a> {
    #[inline]
    pub(super) fn new(
        (member, keyed): (Member, &'a Keyed),
        nonce: Block,
        mut message: Message<'a>,
        has_tag: bool,
    ) -> Self {
        let is_well_formed = has_tag && within_2_to_the_59(message.ad.len(), message.buffer.len());
        if !is_well_formed {
            message.status = Status::Refused;
        }
        Self {
            member,
            keyed,
            nonce,
            message,
            is_well_formed,
        }
    }

    #[inline]
    pub(super) fn retry(&mut self, (member, keyed): (Member, &'a Keyed), tag_len: usize) {
        let fits = self.is_well_formed && usize::from(self.message.tag_len) == tag_len;
        if fits && self.message.status == Status::Refused {
            (self.member, self.keyed, self.message.status) = (member, keyed, Status::Opening);
        }
    }
}

/// A public job type. Safe code cannot see a slice of those as a slice of tasks.
pub(super) trait AsTask<'a> {
    const OPENS: bool;

    fn task(&self) -> &Task<'a>;

    fn task_mut(&mut self) -> &mut Task<'a>;

    /// Called when the mode has done what the message's status asked.
    #[inline(always)]
    fn end_round(&mut self) {
        self.task_mut().message.advance();
    }
}

/// Runs the jobs to their end. Forgeries are restored in a second round, which is planned anew: a
/// few long ones would otherwise keep a wide kernel running for them alone.
#[inline]
pub(super) fn run<'a, J: AsTask<'a>>(jobs: &mut [J]) -> aead::Result<()> {
    let Some(first) = jobs.first() else {
        return Ok(());
    };
    first.task().keyed.backend.guard(|guard| {
        scheduler::run(guard, jobs);
        let verdict = jobs.iter().try_for_each(|job| job.task().message.verdict());
        if J::OPENS && verdict.is_err() {
            scheduler::run(guard, jobs);
        }
        verdict
    })
}

impl<'a, J: AsTask<'a>> Jobs for [J] {
    type Progress = Lane;
    const IDLE: Lane = Lane::Idle;

    #[inline(always)]
    fn len(&self) -> usize {
        <[J]>::len(self)
    }

    #[inline(always)]
    fn cost(&self, job: usize) -> Option<Cost> {
        let Task {
            member, message, ..
        } = self[job].task();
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

    fn run_alone(&mut self, guard: Guard<'_>, job: usize) {
        let Task {
            member,
            keyed,
            nonce,
            message,
            ..
        } = self[job].task_mut();
        match member {
            Member::N if message.tag_len < 16 => {
                n::run_truncating::<PLUS_ROUNDS, true>(guard, &keyed.key, nonce, message)
            }
            Member::N => n::run::<PLUS_ROUNDS>(guard, &keyed.key, nonce, message),
            Member::T => t::run(guard, &keyed.key, nonce, message),
            Member::M => m::run::<PLUS_ROUNDS>(guard, &keyed.key, nonce, message),
        }
        self[job].end_round();
    }

    #[inline(always)]
    fn start(&mut self, job: usize, lane: &mut Lane, call: &mut Call<'_>) {
        lane.start(self[job].task(), call);
    }

    #[inline(always)]
    fn advance(&mut self, job: usize, lane: &mut Lane, call: &mut Call<'_>) -> bool {
        let job = &mut self[job];
        let goes_on = lane.advance(job.task_mut(), call);
        if !goes_on {
            job.end_round();
        }
        goes_on
    }

    #[inline(always)]
    fn run_together(
        &mut self,
        lanes: &mut [(usize, Lane)],
        calls: &mut Calls,
        kernel: &mut dyn SlicedLanes,
    ) {
        super::run::run_if_possible(self, lanes, calls, kernel);
    }
}
