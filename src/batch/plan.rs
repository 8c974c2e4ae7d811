//! Deciding, by what each way would cost, which jobs get a lane and which kernel runs the lanes.

use crate::backend::arch::{Tuning, Width};

/// What a job takes, in cipher calls.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// A lane makes them one after another.
    pub(super) in_lane: usize,
    /// On its own, a job makes some calls two at a time. This counts such a pair as one.
    pub(super) alone: usize,
}

impl Tuning {
    /// The cheapest way to make one call for each of `jobs`: its cost, and its word if it is
    /// bitsliced. Jobs beyond the widest word wait for a lane, and so only add their share.
    #[inline]
    pub(super) fn best_pass(&self, jobs: usize) -> (u64, Option<&Width>) {
        let (group, mut cost) = (self.few_lanes.len().max(1), 0);
        for (lanes, calls) in [(group, jobs / group), (jobs % group, 1)] {
            let each = self.few_lanes.get(lanes.wrapping_sub(1)).unwrap_or(&0);
            cost += *each as u64 * calls as u64;
        }
        let mut best = (cost, None);
        for (index, width) in self.widths.iter().enumerate() {
            let Some(pass_cost) = width.pass_cost else {
                continue;
            };
            let cost = pass_cost as u64 * jobs.max(width.lanes) as u64 >> width.lanes.ilog2();
            if (jobs <= width.lanes || index + 1 == self.widths.len()) && cost < best.0 {
                best = (cost, Some(width));
            }
        }
        best
    }
}

/// The longest jobs that are weighed one by one. Any shorter job has at least half as many beside
/// it for all of its calls, and with that much company a lane costs about the same whoever is in it.
const RANKED: usize = 16;

/// A job's calls in a lane and its index, by which jobs are ranked.
type Rank = (usize, usize);

pub(super) struct Plan {
    /// The longest jobs, longest first, each with its calls alone.
    ranked: [(Rank, usize); RANKED],
    /// The highest index among them, which spares most jobs the search.
    last_ranked: usize,
    /// The waiting jobs, ranked or not.
    pub(super) jobs: usize,
    /// How many of the longest are faster alone, or else all the jobs.
    pub(super) alone: usize,
}

impl Plan {
    /// `costs` has the index and the cost of each waiting job.
    #[inline]
    pub(super) fn new(tuning: &Tuning, costs: impl Iterator<Item = (usize, Cost)>) -> Self {
        let (mut ranked, mut jobs) = ([((0, 0), 0); RANKED], 0);
        let (mut all_in_lanes, mut all_alone) = (0, 0);
        for (index, Cost { in_lane, alone }) in costs {
            (all_in_lanes, all_alone) = (all_in_lanes + in_lane as u64, all_alone + alone as u64);
            // An insertion sort, in which the earlier of two equal jobs stays ahead.
            let mut place = jobs.min(RANKED);
            while place > 0 && ranked[place - 1].0.0 < in_lane {
                if place < RANKED {
                    ranked[place] = ranked[place - 1];
                }
                place -= 1;
            }
            if place < RANKED {
                ranked[place] = ((in_lane, index), alone);
            }
            jobs += 1;
        }
        let mut plan = Self {
            ranked,
            last_ranked: 0,
            jobs,
            alone: jobs,
        };
        plan.last_ranked = plan.longest().max().unwrap_or(0);
        if !tuning.few_lanes.is_empty() {
            plan.weigh(tuning, all_in_lanes, 100 * all_alone);
        }
        plan
    }

    /// Tries sending the longest job alone, then the two longest, and so on.
    ///
    /// Lanes that start together end in order of length. So the longest job in a lane pays for a
    /// pass of one lane at each of its calls, the next for what a second lane adds, and so on.
    #[inline]
    fn weigh(&mut self, tuning: &Tuning, all_in_lanes: u64, mut cheapest: u64) {
        let ranked = &self.ranked[..self.jobs.min(RANKED)];
        let mut pass_costs = [0; RANKED + 1];
        for (lanes, cost) in pass_costs.iter_mut().enumerate().take(ranked.len() + 1) {
            *cost = tuning.best_pass(lanes).0;
        }
        // The other jobs are taken to be equally long.
        let others = self.jobs - ranked.len();
        let ranked_calls: u64 = ranked.iter().map(|((calls, _), _)| *calls as u64).sum();
        let mean_of_others = (all_in_lanes - ranked_calls) / others.max(1) as u64;

        let mut cost_alone = 0;
        for alone in 0..if others == 0 {
            ranked.len()
        } else {
            RANKED / 2
        } {
            let mut cost = cost_alone;
            for (((calls, _), _), pass) in ranked[alone..].iter().zip(pass_costs.windows(2)) {
                cost += *calls as u64 * (pass[1] - pass[0]);
            }
            if others > 0 {
                let added = tuning.best_pass(self.jobs - alone).0 - pass_costs[RANKED - alone];
                cost += mean_of_others * added;
            }
            if cost < cheapest {
                (cheapest, self.alone) = (cost, alone);
            }
            cost_alone += 100 * ranked[alone].1 as u64;
        }
    }

    /// The indexes of the longest jobs, longest first.
    #[inline]
    pub(super) fn longest(&self) -> impl Iterator<Item = usize> + '_ {
        self.ranked
            .iter()
            .take(self.jobs)
            .map(|((_, index), _)| *index)
    }

    /// Whether `job` is among [`Self::longest`].
    #[inline]
    pub(super) fn is_ranked(&self, job: usize) -> bool {
        job <= self.last_ranked && self.longest().any(|ranked| ranked == job)
    }
}

/// Either way gives the same bytes, so only these tests can see which one a job takes.
#[cfg(test)]
mod tests {
    use super::*;

    const TUNING: Tuning = Tuning {
        calls_worth_storing: 0,
        holds_shuffles: false,
        few_lanes: &[110, 120],
        widths: &[Width {
            lanes: 32,
            fewest_plain: 0,
            fewest_tweaked: 0,
            pass_cost: Some(640),
        }],
    };

    fn plan(calls: &[usize], alone: impl Fn(usize) -> usize) -> Plan {
        let cost = |&in_lane| Cost {
            in_lane,
            alone: alone(in_lane),
        };
        Plan::new(&TUNING, calls.iter().map(cost).enumerate())
    }

    #[test]
    fn a_pass_takes_the_cheapest_kernel() {
        let best = |jobs| {
            let (cost, width) = TUNING.best_pass(jobs);
            (cost, width.is_some())
        };
        assert_eq!(
            [0, 1, 2, 3].map(best),
            [0, 110, 120, 230].map(|cost| (cost, false))
        );
        assert_eq!(
            [10, 11, 32, 48].map(best),
            [(600, false), (640, true), (640, true), (960, true)]
        );
    }

    #[test]
    fn only_jobs_with_enough_company_get_a_lane() {
        let alone = |calls: &[usize]| plan(calls, |calls| calls).alone;
        assert_eq!(alone(&[5]), 1);
        assert_eq!(alone(&[5, 5]), 0);
        assert_eq!(alone(&[1000, 5]), 2);
        assert_eq!(alone(&[5, 1000, 5]), 1);
        assert_eq!(alone(&[1000, 5, 900]), 0);
        assert_eq!(alone(&[[5; 100].as_slice(), &[1000]].concat()), 1);
    }

    #[test]
    fn jobs_that_pair_their_own_calls_need_more_company() {
        let alone = |jobs| plan(&[10; 40][..jobs], |calls| calls / 2).alone;
        assert_eq!([2, 12, 13, 40].map(alone), [2, 12, 0, 0]);
    }

    #[test]
    fn the_longest_jobs_are_ranked_in_order() {
        let calls: [usize; 50] = core::array::from_fn(|index| index % 5);
        let plan = plan(&calls, |calls| calls);
        let expected = (4..50).step_by(5).chain((3..30).step_by(5));
        assert!(plan.longest().eq(expected));
        assert_eq!(
            [2, 28, 33, 49].map(|job| plan.is_ranked(job)),
            [false, true, false, true]
        );
    }
}
