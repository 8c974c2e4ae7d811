//! Keeping the lanes full, whatever kind of job they run.

use super::plan::{Cost, Plan};
use crate::backend::Guard;
use crate::backend::skinny::{self, Calls, Costs, LaneCall, MAX_LANES, SlicedLanes};

/// A batch of one kind of job, as the scheduler sees it. Jobs are known by their index.
pub(super) trait Jobs {
    /// How far a job has come. Its blocks and its tweakey are in the lane's [`LaneCall`].
    type Progress: Copy;

    fn idle() -> Self::Progress;

    fn len(&self) -> usize;

    /// Nothing if the job is not waiting.
    fn cost(&self, job: usize) -> Option<Cost>;

    fn process_alone(&mut self, guard: Guard<'_>, job: usize);

    /// Prepares a lane for the job. [`Self::advance`] then gives the first call.
    fn start(&mut self, job: usize, progress: &mut Self::Progress, call: &mut Call<'_>);

    /// Uses the result of the lane's call and sets up the next. Returns false if the job has ended.
    fn advance(&mut self, job: usize, progress: &mut Self::Progress, call: &mut Call<'_>) -> bool;

    /// May take all the busy lanes through more calls, while their results are still in the kernel.
    #[inline(always)]
    fn in_lockstep(
        &mut self,
        _lanes: &mut [(usize, Self::Progress)],
        _calls: &mut Calls,
        _kernel: &mut dyn SlicedLanes,
    ) {
    }
}

/// A lane's next call. It notes which tweakey words change, since transposing one costs as much for
/// a single lane as for all.
pub(super) struct Call<'a> {
    call: &'a mut LaneCall,
    changed: &'a mut [bool; 3],
}

impl Call<'_> {
    #[inline(always)]
    pub(super) fn block(&mut self) -> &mut [u8; 16] {
        &mut self.call.block
    }

    /// Sets TK1, TK2 or TK3, by its `NUMBER`.
    #[inline(always)]
    pub(super) fn set_tk<const NUMBER: usize>(&mut self, word: [u8; 16]) {
        (self.call.tweakey[NUMBER - 1], self.changed[NUMBER - 1]) = (word, true);
    }
}

/// The most jobs of a small batch, which is spared preparing and wiping room for more.
const FEW: usize = 4;

/// Runs every waiting job once.
#[inline]
pub(super) fn process<J: Jobs + ?Sized>(guard: Guard<'_>, jobs: &mut J) {
    // Where even equal jobs would gain nothing, planning is only a cost.
    let may_gain = |costs: &&Costs| costs.best_pass(jobs.len()).cost < 100 * jobs.len() as u64;
    let costs = skinny::costs(guard).filter(may_gain);
    if !costs.is_some_and(|costs| process_as_planned(guard, costs, jobs)) {
        for job in 0..jobs.len() {
            if jobs.cost(job).is_some() {
                jobs.process_alone(guard, job);
            }
        }
    }
}

/// Does nothing, and returns false, if every job is faster alone.
#[inline(never)]
fn process_as_planned<J: Jobs + ?Sized>(guard: Guard<'_>, costs: &Costs, jobs: &mut J) -> bool {
    guard.mark.note();
    let plan = &mut Plan::new();
    for job in 0..jobs.len() {
        if let Some(cost) = jobs.cost(job) {
            plan.add(job, cost);
        }
    }
    plan.decide(costs);
    if plan.alone == plan.jobs {
        return false;
    }
    for job in (0..plan.alone).filter_map(|rank| plan.longest(rank)) {
        jobs.process_alone(guard, job);
    }
    let queue = Queue {
        plan,
        rank: plan.alone,
        next: 0,
        waiting: plan.jobs - plan.alone,
    };
    match queue.waiting <= FEW && costs.best_pass(queue.waiting).lanes() == 0 {
        true => process_in_lanes::<J, FEW>(guard, costs, jobs, queue),
        false => process_in_lanes::<J, MAX_LANES>(guard, costs, jobs, queue),
    }
    true
}

#[inline(never)]
fn process_in_lanes<J: Jobs + ?Sized, const LANES: usize>(
    guard: Guard<'_>,
    costs: &Costs,
    jobs: &mut J,
    queue: Queue<'_>,
) {
    const { assert!(LANES <= u64::BITS as usize) };
    guard.mark.note();
    let lanes = &mut Lanes {
        jobs,
        queue,
        calls: &mut [LaneCall::BLANK; LANES],
        progress: &mut [(0, J::idle()); LANES],
        busy: 0,
        paused: Paused::NONE,
        changed: [true; 3],
    };
    lanes.drain(guard, costs);
}

/// The jobs that wait for a lane. The longest go first, so that they do not end alone.
struct Queue<'a> {
    plan: &'a Plan,
    /// The rank of the next of them.
    rank: usize,
    /// The others follow in order, from this one on.
    next: usize,
    waiting: usize,
}

impl Queue<'_> {
    #[inline(always)]
    fn pop(&mut self, jobs: &(impl Jobs + ?Sized)) -> Option<usize> {
        self.waiting = self.waiting.checked_sub(1)?;
        if let Some(job) = self.plan.longest(self.rank) {
            self.rank += 1;
            return Some(job);
        }
        while self.next < jobs.len() {
            let job = self.next;
            self.next += 1;
            if !self.plan.is_ranked(job) && jobs.cost(job).is_some() {
                return Some(job);
            }
        }
        None
    }
}

/// Jobs that are under way in lanes beyond those of the kernel. They go on longest first, so that
/// the short ones are left to fill the gaps at the end.
struct Paused {
    /// For each such lane, its job's calls and then its own number, and otherwise 0. Every vector
    /// unit can find the highest of these in a few instructions.
    ranks: [i16; MAX_LANES],
    count: usize,
}

impl Paused {
    const NONE: Self = Self {
        ranks: [0; MAX_LANES],
        count: 0,
    };

    #[inline(always)]
    fn push(&mut self, lane: usize, calls: usize) {
        let calls = calls.clamp(1, i16::MAX as usize / MAX_LANES);
        self.ranks[lane] = (calls * MAX_LANES + lane) as i16;
        self.count += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        self.count = self.count.checked_sub(1)?;
        let lane = self.ranks.iter().fold(0, |a, &b| b.max(a)) as usize % MAX_LANES;
        self.ranks[lane] = 0;
        Some(lane)
    }
}

struct Lanes<'a, 'q, J: Jobs + ?Sized> {
    jobs: &'a mut J,
    queue: Queue<'q>,
    calls: &'a mut [LaneCall],
    /// Each lane's job, and how far it has come.
    progress: &'a mut [(usize, J::Progress)],
    /// The lanes that take part in a pass, which are the first.
    busy: usize,
    paused: Paused,
    changed: [bool; 3],
}

impl<J: Jobs + ?Sized> Lanes<'_, '_, J> {
    /// As the work runs out, each kernel gives way to a narrower one.
    fn drain(&mut self, guard: Guard<'_>, costs: &Costs) {
        loop {
            let pass = costs.best_pass(self.unfinished());
            let lanes @ 1.. = pass.lanes() else { break };
            // The queue ranks only a few jobs, so the last of a batch are better off paused.
            let all_fit = self.unfinished() <= self.calls.len();
            self.fill(guard, if all_fit { self.calls.len() } else { lanes });
            while self.busy > lanes {
                self.busy -= 1;
                let cost = self.jobs.cost(self.progress[self.busy].0);
                self.paused
                    .push(self.busy, cost.unwrap_or_default().in_lane);
            }
            self.changed = [true; 3];
            skinny::with_sliced_lanes(guard, pass, &mut |kernel| {
                while self.paused.count > 0 || costs.best_pass(self.unfinished()).lanes() == lanes {
                    self.pass(kernel);
                    self.advance(guard);
                }
            });
        }
        self.fill(guard, self.calls.len());
        while self.busy > 0 {
            skinny::encrypt_few_lanes(guard, &mut self.calls[..self.busy]);
            self.advance(guard);
        }
    }

    #[inline(always)]
    fn unfinished(&self) -> usize {
        self.busy + self.queue.waiting
    }

    #[inline(always)]
    fn pass(&mut self, kernel: &mut dyn SlicedLanes) {
        let calls = self
            .calls
            .first_chunk_mut()
            .expect("a small batch is not bitsliced");
        kernel.encrypt(calls, core::mem::take(&mut self.changed));
        self.jobs
            .in_lockstep(&mut self.progress[..self.busy], calls, kernel);
        kernel.store(calls);
    }

    #[inline(never)]
    fn fill(&mut self, guard: Guard<'_>, lanes: usize) {
        guard.mark.note();
        debug_assert!(lanes <= self.calls.len());
        while self.busy < lanes && self.refill(self.busy) {
            self.busy += 1;
        }
    }

    /// Gives `lane` the next waiting job that has a call to make, if there is one.
    #[inline(always)]
    fn refill(&mut self, lane: usize) -> bool {
        let (number, progress) = &mut self.progress[lane];
        let (call, changed) = (&mut self.calls[lane], &mut self.changed);
        let call = &mut Call { call, changed };
        while let Some(job) = self.queue.pop(self.jobs) {
            *number = job;
            self.jobs.start(job, progress, call);
            if self.jobs.advance(job, progress, call) {
                return true;
            }
        }
        false
    }

    /// Moves the busy lanes past their calls.
    #[inline(never)]
    fn advance(&mut self, guard: Guard<'_>) {
        guard.mark.note();
        let (jobs, mut changed, mut ended) = (&mut *self.jobs, self.changed, 0u64);
        let busy = self.calls[..self.busy].iter_mut().zip(&mut *self.progress);
        for (lane, (call, (job, progress))) in busy.enumerate() {
            let changed = &mut changed;
            if !jobs.advance(*job, progress, &mut Call { call, changed }) {
                ended |= 1 << lane;
            }
        }
        self.changed = changed;
        // Downwards, so that a lane that moves is one that goes on.
        while let Some(lane) = ended.checked_ilog2() {
            ended ^= 1 << lane;
            let lane = lane as usize;
            if self.refill(lane) {
                continue;
            }
            let from = self.paused.pop().unwrap_or_else(|| {
                self.busy -= 1;
                self.busy
            });
            if from != lane {
                self.calls[lane] = self.calls[from];
                self.progress[lane] = self.progress[from];
                self.changed = [true; 3];
            }
        }
    }
}
