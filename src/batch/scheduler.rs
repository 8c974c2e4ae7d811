//! Keeping the lanes of the wide kernel full.

use super::calls::{Calls, Passes};
use super::lane::{Inputs, Lane};
use super::loners::run_loners;
use super::task::{Holder, Status};
use crate::backend::{Backend, Depth, FEWEST_VECTOR_LANES as FEWEST, Keying, MAX_LANES};
use crate::wipe::wipe_stack;

pub(super) fn run<'a>(jobs: &mut [impl Holder<'a>]) {
    let Some(first) = jobs.first_mut() else {
        return;
    };
    let backend = first.task().keyed.backend;
    let waiting = run_loners(jobs, backend);
    if waiting > 0 {
        run_in_lanes(jobs, waiting, backend);
    }
}

// Not inlined, so that small batches do not pay for its frame.
#[inline(never)]
fn run_in_lanes<'a>(jobs: &mut [impl Holder<'a>], waiting: usize, backend: Backend) {
    let mut queue = Queue {
        jobs,
        next: 0,
        waiting,
        lanes: [Lane::IDLE; MAX_LANES],
    };
    let mut calls = Calls::NONE;
    while let Some(width) = backend.wide_width(calls.busy + queue.waiting, Keying::PerLane) {
        queue.fill(&mut calls, width.lanes);
        width.run(Passes {
            calls: &mut calls,
            advance: &mut |calls| {
                queue.advance(calls);
                calls.busy + queue.waiting >= width.fewest_in_progress
            },
        });
    }
    queue.fill(&mut calls, FEWEST);
    while calls.busy > 0 {
        backend.run(&mut calls);
        queue.advance(&mut calls);
    }
    wipe_stack(Depth::ROMULUS_N.on(backend));
}

/// The jobs, and how far those in a lane have come.
struct Queue<'j, H> {
    jobs: &'j mut [H],
    /// No job before this one waits for a lane.
    next: usize,
    waiting: usize,
    lanes: [Lane; MAX_LANES],
}

impl<'a, H: Holder<'a>> Queue<'_, H> {
    /// Gives `lane` the next waiting task, if there is one.
    fn refill(&mut self, calls: &mut Calls, lane: usize) -> bool {
        while let Some(task) = self.jobs.get_mut(self.next).map(Holder::task) {
            self.next += 1;
            if task.status == Status::Waiting {
                self.waiting -= 1;
                (calls.tk3[lane], calls.tk3_changed) = (task.keyed.key, true);
                let tk1 = self.lanes[lane].start(self.next - 1, task, &mut Inputs::of(calls, lane));
                calls.tk1[lane] = tk1.to_block();
                return true;
            }
        }
        false
    }

    fn fill(&mut self, calls: &mut Calls, lanes: usize) {
        while calls.busy < lanes && self.refill(calls, calls.busy) {
            calls.busy += 1;
        }
    }

    /// Moves every busy lane past its call.
    #[inline(never)]
    fn advance(&mut self, calls: &mut Calls) {
        // Downwards, so that a lane that moves has been advanced already.
        for lane in (0..calls.busy.min(MAX_LANES)).rev() {
            let task = self.jobs[self.lanes[lane].task].task();
            if let Some(tk1) = self.lanes[lane].advance(task, &mut Inputs::of(calls, lane)) {
                calls.tk1[lane] = tk1.to_block();
            } else if !self.refill(calls, lane) {
                calls.remove(lane);
                self.lanes[lane] = self.lanes[calls.busy];
            }
        }
    }
}
