//! Keeping the lanes of the wide kernel full.

use super::lane::{Inputs, Lane};
use super::task::{Status, Task};
use crate::backend::{
    Backend, FEWEST_VECTOR_LANES as FEWEST, HalfTk1, Job, Kernel, Keying, LaneCipher, Lanes,
    PLUS_ROUNDS, WideJob, Word,
};
use crate::wipe::wipe;

const BLANK: Lanes = [[0; 16]; 64];

pub(super) trait Holder<'a> {
    fn task(&mut self) -> &mut Task<'a>;
}

pub(super) fn run<'a>(jobs: &mut [impl Holder<'a>]) {
    let Some(first) = jobs.first_mut() else {
        return;
    };
    let backend = first.task().keyed.backend;
    let longest = match backend.wide_width(jobs.len(), Keying::PerLane) {
        Some(_) if jobs.len() >= FEWEST => longest_with_company(jobs),
        _ => 0,
    };
    let mut waiting = 0;
    for task in jobs.iter_mut().map(Holder::task) {
        if task.status == Status::Waiting {
            match task.calls() > longest {
                true => task.run_alone(),
                false => waiting += 1,
            }
        }
    }
    if waiting > 0 {
        run_in_lanes(jobs, waiting, backend);
    }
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

// Not inlined, so that small batches do not pay for its frame.
#[inline(never)]
fn run_in_lanes<'a>(jobs: &mut [impl Holder<'a>], waiting: usize, backend: Backend) {
    let mut batch = Batch {
        jobs,
        next: 0,
        waiting,
        busy: 0,
        lanes: [Lane::IDLE; 64],
        states: BLANK,
        tk1: BLANK,
        tk2: BLANK,
        tk3: BLANK,
        tk2_changed: false,
        tk3_changed: false,
    };
    while let Some(width) = backend.wide_width(batch.busy + batch.waiting, Keying::PerLane) {
        width.run(Passes(&mut batch, width.fewest));
    }
    if batch.busy + batch.waiting > 0 {
        backend.run(&mut batch);
    }
}

/// The first `busy` lanes each hold the inputs of a task's next call.
struct Batch<'j, H> {
    jobs: &'j mut [H],
    /// No job before this one waits for a lane.
    next: usize,
    waiting: usize,
    busy: usize,
    lanes: [Lane; 64],
    states: Lanes,
    tk1: Lanes,
    tk2: Lanes,
    tk3: Lanes,
    tk2_changed: bool,
    tk3_changed: bool,
}

impl<'a, H: Holder<'a>> Batch<'_, H> {
    /// Gives `lane` the next waiting task, if there is one.
    #[inline(always)]
    fn refill(&mut self, lane: usize) -> bool {
        while let Some(task) = self.jobs.get_mut(self.next).map(Holder::task) {
            self.next += 1;
            if task.status == Status::Waiting {
                self.waiting -= 1;
                (self.tk3[lane], self.tk3_changed) = (task.keyed.key, true);
                let inputs = &mut Inputs {
                    state: &mut self.states[lane],
                    tk2: &mut self.tk2[lane],
                    tk2_changed: &mut self.tk2_changed,
                };
                self.tk1[lane] = self.lanes[lane]
                    .start(self.next - 1, task, inputs)
                    .to_block();
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn fill_up_to(&mut self, lanes: usize) {
        while self.busy < lanes && self.refill(self.busy) {
            self.busy += 1;
        }
    }

    /// Moves `lane` past a call. If that frees it for good, the last busy lane takes its place.
    #[inline(always)]
    fn advance(&mut self, lane: usize) {
        let task = self.jobs[self.lanes[lane].task].task();
        let inputs = &mut Inputs {
            state: &mut self.states[lane],
            tk2: &mut self.tk2[lane],
            tk2_changed: &mut self.tk2_changed,
        };
        if let Some(tk1) = self.lanes[lane].advance(task, inputs) {
            self.tk1[lane] = tk1.to_block();
        } else if !self.refill(lane) {
            self.busy -= 1;
            self.lanes[lane] = self.lanes[self.busy];
            for words in [
                &mut self.states,
                &mut self.tk1,
                &mut self.tk2,
                &mut self.tk3,
            ] {
                words[lane] = words[self.busy];
            }
            (self.tk2_changed, self.tk3_changed) = (true, true);
        }
    }
}

impl<H> Drop for Batch<'_, H> {
    fn drop(&mut self) {
        wipe(&mut self.states, BLANK);
        wipe(&mut self.tk2, BLANK);
        wipe(&mut self.tk3, BLANK);
    }
}

/// Runs the wide kernel while there is work for at least that many lanes.
struct Passes<'b, 'j, H>(&'b mut Batch<'j, H>, usize);

impl<'a, H: Holder<'a>> WideJob for Passes<'_, '_, H> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<W: Word>(self, proof: W) {
        let Self(batch, fewest) = self;
        let mut cipher = LaneCipher::new(proof);
        batch.fill_up_to(W::LANES);
        (batch.tk2_changed, batch.tk3_changed) = (true, true);
        while batch.busy + batch.waiting >= fewest {
            if core::mem::take(&mut batch.tk2_changed) {
                cipher.set_tk2(&batch.tk2);
            }
            if core::mem::take(&mut batch.tk3_changed) {
                cipher.set_tk3(&batch.tk3);
            }
            cipher.encrypt(&batch.tk1, &mut batch.states);
            // Downwards, so that a lane that moves has been advanced already.
            for lane in (0..batch.busy).rev() {
                batch.advance(lane);
            }
        }
    }
}

/// Finishes the thin remainder one call at a time.
impl<'a, H: Holder<'a>> Job for &mut Batch<'_, H> {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        self.fill_up_to(FEWEST);
        while self.busy > 0 {
            // Taking the lanes in turn lets the processor overlap their calls.
            for lane in (0..self.busy).rev() {
                let (tk2, tk3) = (kernel.load(&self.tk2[lane]), kernel.load(&self.tk3[lane]));
                let tk1 = HalfTk1(u128::from_le_bytes(self.tk1[lane]) as u64);
                let schedule = &mut kernel.schedule::<PLUS_ROUNDS>(tk2, tk3);
                let state = kernel.encrypt(schedule, tk1, kernel.load(&self.states[lane]));
                self.states[lane] = kernel.store(state);
            }
            for lane in (0..self.busy).rev() {
                self.advance(lane);
            }
        }
    }
}
