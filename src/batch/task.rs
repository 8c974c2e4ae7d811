//! The messages of a batch, in either direction.

use super::lane::Lane;
use super::plan::Cost;
use super::scheduler::{self, Call, Jobs};
use crate::backend::skinny::PLUS_ROUNDS;
use crate::backend::{Block, Guard};
use crate::mode::{Keyed, Message, Status, within_2_to_the_59};
use crate::romulus::{M, N, Steps, m, n};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Member {
    N,
    M,
}

pub(super) struct Task<'a> {
    pub(super) member: Member,
    pub(super) keyed: &'a Keyed,
    pub(super) nonce: Block,
    pub(super) message: Message<'a>,
}

impl<'a> Task<'a> {
    #[inline]
    pub(super) fn new(
        (member, keyed): (Member, &'a Keyed),
        nonce: Block,
        mut message: Message<'a>,
    ) -> Self {
        if !within_2_to_the_59(message.ad.len(), message.buffer.len()) {
            message.status = Status::Refused;
        }
        Self {
            member,
            keyed,
            nonce,
            message,
        }
    }
}

/// A public job type. Safe code cannot see a slice of those as a slice of tasks.
pub(super) trait AsTask<'a> {
    fn task(&self) -> &Task<'a>;

    fn task_mut(&mut self) -> &mut Task<'a>;
}

/// Runs the jobs to their end. Forgeries are restored in a second round, which is planned anew: a
/// few long ones would otherwise keep a wide kernel running for them alone.
#[inline]
pub(super) fn run<'a>(jobs: &mut [impl AsTask<'a>]) {
    let Some(first) = jobs.first() else {
        return;
    };
    first.task().keyed.backend.guard(|guard| {
        while jobs.iter().any(|job| job.task().message.is_pending()) {
            scheduler::run(guard, jobs);
        }
    });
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
            Member::N => (N::calls(message), N::calls(message)),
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
        } = self[job].task_mut();
        match member {
            Member::N => n::run::<PLUS_ROUNDS>(guard, &keyed.key, nonce, message),
            Member::M => m::run::<PLUS_ROUNDS>(guard, &keyed.key, nonce, message),
        }
        message.advance();
    }

    #[inline(always)]
    fn start(&mut self, job: usize, lane: &mut Lane, call: &mut Call<'_>) {
        *lane = Lane::start(self[job].task(), call);
    }

    #[inline(always)]
    fn advance(&mut self, job: usize, lane: &mut Lane, call: &mut Call<'_>) -> bool {
        let task = self[job].task_mut();
        let goes_on = lane.advance(task, call);
        if !goes_on {
            task.message.advance();
        }
        goes_on
    }
}
