//! Deciding, by what each way would cost, which jobs get a lane.

use crate::backend::skinny::Costs;

/// What a job takes, in cipher calls.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// A lane makes them one after another.
    pub(super) in_lane: usize,
    /// On its own, a job makes some calls two at a time. This counts such a pair as one.
    pub(super) alone: usize,
}

impl Cost {
    #[inline(always)]
    pub(super) fn of_pairs(pairs: usize) -> Self {
        Self {
            in_lane: 2 * pairs,
            alone: pairs,
        }
    }
}

/// The longest jobs that are weighed one by one. Any shorter job has at least half as many beside
/// it for all of its calls, and with that much company a lane costs about the same whoever is in it.
const RANKED: usize = 16;

pub(super) struct Plan {
    /// The longest jobs, longest first, by their indexes.
    ranked: [(usize, Cost); RANKED],
    /// A bit for each of their indexes modulo 64, and the highest of them. These spare most other
    /// jobs the search.
    ranked_bits: u64,
    last_ranked: usize,
    /// The waiting jobs, ranked or not, and the sum of their costs.
    pub(super) jobs: usize,
    total: Cost,
    /// How many of the longest are faster alone, or else all the jobs.
    pub(super) alone: usize,
}

impl Plan {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            ranked: [(0, Cost::default()); RANKED],
            ranked_bits: 0,
            last_ranked: 0,
            jobs: 0,
            total: Cost::default(),
            alone: 0,
        }
    }

    /// Jobs must come in the order of their indexes. Of two equal ones, the earlier ranks higher.
    #[inline(always)]
    pub(super) fn add(&mut self, job: usize, cost: Cost) {
        // Jobs may share their associated data, so the sums are not bounded by the size of memory.
        self.total.in_lane = self.total.in_lane.saturating_add(cost.in_lane);
        self.total.alone = self.total.alone.saturating_add(cost.alone);
        let mut place = self.jobs.min(RANKED);
        self.jobs += 1;
        while place > 0 && self.ranked[place - 1].1.in_lane < cost.in_lane {
            if place < RANKED {
                self.ranked[place] = self.ranked[place - 1];
            }
            place -= 1;
        }
        if place < RANKED {
            (self.ranked[place], self.last_ranked) = ((job, cost), job);
        }
    }

    /// Tries sending no job alone, then the longest, then the two longest, and so on.
    ///
    /// Lanes that start together end in order of length. So the longest job in a lane pays for a
    /// pass of one lane at each of its calls, the next for what a second lane adds, and so on.
    #[inline]
    pub(super) fn decide(&mut self, costs: &Costs) {
        // Beyond this many calls the estimate need not be exact, and its products must not overflow.
        let capped = |calls: usize| (calls as u64).min(1 << 40);
        let pass = |jobs| costs.best_pass(jobs).cost;
        let ranked = &self.ranked[..self.jobs.min(RANKED)];
        let (others, mut calls_of_others) = (self.jobs - ranked.len(), self.total.in_lane);
        for (job, cost) in ranked {
            self.ranked_bits |= 1 << (job % 64);
            calls_of_others = calls_of_others.saturating_sub(cost.in_lane);
        }
        // The other jobs are taken to be equally long.
        let mean_of_others = capped(calls_of_others.checked_div(others).unwrap_or(0));

        let (mut cheapest, mut cost_alone) = (100 * capped(self.total.alone), 0);
        self.alone = self.jobs;
        for alone in 0..if others == 0 {
            ranked.len()
        } else {
            RANKED / 2
        } {
            let added_by_others = pass(self.jobs - alone) - pass(ranked.len() - alone);
            let mut cost = cost_alone + mean_of_others * added_by_others;
            for (lane, (_, job)) in ranked[alone..].iter().enumerate() {
                cost += capped(job.in_lane) * (pass(lane + 1) - pass(lane));
            }
            cost += costs.setup(self.jobs - alone);
            if cost < cheapest {
                (cheapest, self.alone) = (cost, alone);
            }
            cost_alone += 100 * capped(ranked[alone].1.alone);
            if cost_alone >= cheapest {
                break;
            }
        }
    }

    /// The index of the job that has `rank` longer ones, if it is ranked.
    #[inline(always)]
    pub(super) fn longest(&self, rank: usize) -> Option<usize> {
        self.ranked
            .get(rank)
            .filter(|_| rank < self.jobs)
            .map(|(job, _)| *job)
    }

    /// Whether `job` is among [`Self::longest`].
    #[inline(always)]
    pub(super) fn is_ranked(&self, job: usize) -> bool {
        job <= self.last_ranked
            && self.ranked_bits >> (job % 64) & 1 == 1
            && (0..RANKED).any(|rank| self.longest(rank) == Some(job))
    }
}

/// Either way gives the same bytes, so only these tests can see which one a job takes.
#[cfg(test)]
mod tests {
    use super::*;

    fn plan(calls: &[usize], alone: impl Fn(usize) -> usize) -> Plan {
        let cost = |&in_lane| Cost {
            in_lane,
            alone: alone(in_lane),
        };
        let mut plan = Plan::new();
        (0..)
            .zip(calls)
            .for_each(|(job, calls)| plan.add(job, cost(calls)));
        plan.decide(&Costs::EXAMPLE);
        plan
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
        assert_eq!([2, 6, 7, 40].map(alone), [2, 6, 0, 0]);
    }

    #[test]
    fn a_few_short_jobs_do_not_repay_setting_up_bitsliced_lanes() {
        let alone = |calls| plan(&[calls; 8], |calls| calls / 2).alone;
        assert_eq!([2, 4].map(alone), [8, 0]);
    }

    #[test]
    fn the_longest_jobs_are_ranked_in_order() {
        let calls: [usize; 50] = core::array::from_fn(|index| index % 5);
        let plan = plan(&calls, |calls| calls);
        let expected = (4..50).step_by(5).chain((3..30).step_by(5));
        assert!((0..).map_while(|rank| plan.longest(rank)).eq(expected));
        assert_eq!(
            [2, 28, 33, 49].map(|job| plan.is_ranked(job)),
            [false, true, false, true]
        );
    }
}
