//! The cheapest way to make one call for each of some jobs, from the costs that a backend gives.

use super::kernel::{LaneKernel, MAX_LANES};

/// What it costs a batch to clear and wipe its lanes: without bitslicing, and with.
const SETUP_COSTS: [u64; 2] = [30, 200];

/// One call in every lane of a kernel, busy or not.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub(crate) cost: u64,
    lanes: usize,
}

impl Pass {
    /// Those of the bitsliced kernel, or 0 if it is not bitsliced.
    #[inline(always)]
    pub(crate) fn lanes(self) -> usize {
        self.lanes
    }

    /// Jobs beyond a kernel's lanes wait for one, and so add only their share of its cost.
    const fn cheapest<I>(jobs: usize, few: &[usize], kernels: &[LaneKernel<I>]) -> Self {
        let (mut best, mut index) = (Self { cost: 0, lanes: 0 }, 0);
        if let Some(&of_all) = few.last() {
            let (whole, rest) = (jobs / few.len(), jobs % few.len());
            best.cost = (whole * of_all + if rest > 0 { few[rest - 1] } else { 0 }) as u64;
        }
        while index < kernels.len() {
            let (lanes, pass) = (kernels[index].lanes(), kernels[index].cost);
            let cost = (pass * if jobs > lanes { jobs } else { lanes } / lanes) as u64;
            if cost < best.cost {
                best = Self { cost, lanes };
            }
            index += 1;
        }
        best
    }
}

/// The cheapest pass for each number of jobs.
pub(crate) struct Costs([Pass; MAX_LANES + 1]);

impl Costs {
    pub(crate) const fn new<I>(few: &[usize], kernels: &[LaneKernel<I>]) -> Self {
        Self(const_array!(MAX_LANES + 1, |jobs| Pass::cheapest(
            jobs, few, kernels
        )))
    }

    /// What that many jobs pay once.
    #[inline(always)]
    pub(crate) fn setup(&self, jobs: usize) -> u64 {
        SETUP_COSTS[usize::from(self.best_pass(jobs).lanes > 0)]
    }

    #[inline(always)]
    pub(crate) fn best_pass(&self, jobs: usize) -> Pass {
        let mut pass = self.0[jobs.min(MAX_LANES)];
        if jobs > MAX_LANES {
            pass.cost = pass.cost * jobs as u64 / MAX_LANES as u64;
        }
        pass
    }
}

#[cfg(test)]
impl Costs {
    pub(crate) const EXAMPLE: Self = Self::new::<crate::backend::arch::Integers>(
        &[110, 120],
        &[LaneKernel::of::<super::rows::RowLanes<u32>>(320)],
    );
}

#[test]
fn a_pass_takes_the_cheapest_kernel() {
    let passes = [0, 1, 2, 3, 4, 5, 8, 12, 32].map(|jobs| Costs::EXAMPLE.best_pass(jobs));
    let expected = [0, 110, 120, 230, 240, 320, 320, 480, 1280];
    assert_eq!(passes.map(|pass| pass.cost), expected);
    assert_eq!(passes.iter().position(|pass| pass.lanes == 8), Some(5));
}
