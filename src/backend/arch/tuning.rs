//! Every threshold that was found by measuring, with one record for each backend.

use super::{Backend, Isa};

/// The lanes of the widest word of any backend.
pub(crate) const MAX_LANES: usize = 64;

pub(crate) struct Tuning {
    /// From this many calls under one key and nonce, a vector kernel stores its round keys. For
    /// fewer, it computes them in the gaps of each round.
    #[cfg_attr(not(simd), expect(dead_code))]
    pub(crate) calls_worth_storing: usize,
    /// Whether there are registers enough to hold a vector kernel's sixteen shuffles. Otherwise the
    /// compiler would copy them to the stack, and it is cheaper to read them from a table.
    #[cfg_attr(not(simd), expect(dead_code))]
    pub(crate) holds_shuffles: bool,
    /// The cost of 1, 2 and more unrelated calls at once, as far as that gains without bitslicing.
    ///
    /// Costs are in hundredths of one call of a long message. They include each lane's bookkeeping.
    pub(crate) few_lanes: &'static [usize],
    /// The words that are worth bitslicing on, narrowest first.
    pub(crate) widths: &'static [Width],
    /// What it costs a batch to use lanes at all.
    pub(crate) setup_cost: u64,
    /// [`Self::best_pass`] up to the widest word, worked out when compiling.
    passes: &'static [(u16, u8)],
}

/// A way to make one call for each of some jobs.
#[derive(Debug, PartialEq)]
pub(crate) struct Pass {
    pub(crate) cost: u64,
    /// Those of the word, or 0 if it is not bitsliced.
    pub(crate) lanes: usize,
}

/// A record, completed by its table of passes.
macro_rules! with_passes {
    ($tuning:expr) => {{
        const TUNING: Tuning = $tuning;
        const PASSES: [(u16, u8); MAX_LANES + 1] =
            const_array!(MAX_LANES + 1, |jobs| TUNING.cheapest_pass(jobs));
        Tuning {
            passes: &PASSES,
            ..TUNING
        }
    }};
}

/// One size of word. A *pass* makes one cipher call in each of its lanes, busy or not.
pub(crate) struct Width {
    pub(crate) lanes: usize,
    /// The fewest blocks for which a pass is the best choice, under one key.
    pub(crate) fewest_plain: usize,
    /// The same when each block has a tweak.
    pub(crate) fewest_tweaked: usize,
    /// The cost of a pass with a whole tweakey in each lane, if a batch can gain by it.
    pub(crate) pass_cost: Option<usize>,
}

impl Tuning {
    /// Also the compact build, which leaves the bitsliced kernel out.
    const ONE_AT_A_TIME: Self = Self {
        calls_worth_storing: 0,
        holds_shuffles: false,
        few_lanes: &[],
        widths: &[],
        setup_cost: 30,
        passes: &[],
    };

    const SOFT_64_BIT: Self = with_passes!(Tuning {
        few_lanes: &[200],
        widths: &[Width {
            lanes: 8,
            fewest_plain: 6,
            fewest_tweaked: 8,
            pass_cost: Some(640),
        }],
        ..Tuning::ONE_AT_A_TIME
    });

    /// With so few registers, bitslicing repays only a key that all lanes share.
    const SOFT_32_BIT: Self = Self {
        widths: &[Width {
            lanes: 8,
            fewest_plain: 8,
            fewest_tweaked: usize::MAX,
            pass_cost: None,
        }],
        ..Self::ONE_AT_A_TIME
    };

    #[cfg(simd)]
    const fn width_of_128_bits(pass_cost: usize) -> Width {
        Width {
            lanes: 32,
            fewest_plain: 14,
            fewest_tweaked: 20,
            pass_cost: Some(pass_cost),
        }
    }

    #[cfg(isa = "x86")]
    pub(super) const SSSE3: Self = with_passes!(Tuning {
        calls_worth_storing: 16,
        holds_shuffles: false,
        few_lanes: &[120, 160],
        widths: &[Tuning::width_of_128_bits(800)],
        ..Tuning::ONE_AT_A_TIME
    });

    #[cfg(isa = "x86")]
    pub(super) const AVX2: Self = with_passes!(Tuning {
        calls_worth_storing: 16,
        holds_shuffles: false,
        few_lanes: &[115, 120, 165, 170],
        widths: &[
            Tuning::width_of_128_bits(700),
            Width {
                lanes: 64,
                fewest_plain: 48,
                fewest_tweaked: 48,
                pass_cost: Some(900),
            },
        ],
        ..Tuning::ONE_AT_A_TIME
    });

    #[cfg(isa = "aarch64")]
    pub(super) const NEON: Self = with_passes!(Tuning {
        calls_worth_storing: 3,
        holds_shuffles: true,
        few_lanes: &[150, 200],
        widths: &[Tuning::width_of_128_bits(1500)],
        ..Tuning::ONE_AT_A_TIME
    });
}

impl Tuning {
    /// Jobs beyond the widest word wait for a lane, and so add only their share of its cost.
    const fn cheapest_pass(&self, jobs: usize) -> (u16, u8) {
        let few = self.few_lanes;
        let (whole, rest) = (jobs / few.len(), jobs % few.len());
        let mut best = (
            whole * few[few.len() - 1] + if rest > 0 { few[rest - 1] } else { 0 },
            0,
        );
        let mut index = 0;
        while index < self.widths.len() {
            let Width {
                lanes, pass_cost, ..
            } = self.widths[index];
            index += 1;
            if let (Some(cost), true) = (pass_cost, jobs <= lanes || index == self.widths.len()) {
                let cost = if jobs > lanes {
                    cost * jobs / lanes
                } else {
                    cost
                };
                if cost < best.0 {
                    best = (cost, lanes);
                }
            }
        }
        (best.0 as u16, best.1 as u8)
    }

    /// The cheapest pass for that many jobs.
    #[inline(always)]
    pub(crate) fn best_pass(&self, jobs: usize) -> Pass {
        let &(cost, lanes) = self.passes.get(jobs.min(MAX_LANES)).unwrap_or(&(0, 0));
        let cost = match jobs > MAX_LANES {
            true => u64::from(cost) * jobs as u64 / MAX_LANES as u64,
            false => cost.into(),
        };
        Pass {
            cost,
            lanes: lanes.into(),
        }
    }
}

#[cfg(test)]
pub(crate) const EXAMPLE_TUNING: Tuning = with_passes!(Tuning {
    few_lanes: &[110, 120],
    widths: &[Width {
        lanes: 32,
        fewest_plain: 0,
        fewest_tweaked: 0,
        pass_cost: Some(640),
    }],
    ..Tuning::ONE_AT_A_TIME
});

#[test]
fn a_pass_takes_the_cheapest_kernel() {
    let jobs = [0, 1, 2, 3, 10, 11, 32, 48, 128];
    let passes = jobs.map(|jobs| EXAMPLE_TUNING.best_pass(jobs));
    assert_eq!(
        passes.each_ref().map(|pass| pass.cost),
        [0, 110, 120, 230, 600, 640, 640, 960, 2560]
    );
    assert_eq!(
        passes.map(|pass| pass.lanes),
        [0, 0, 0, 0, 0, 32, 32, 32, 32]
    );
}

impl Backend {
    /// There is no wildcard here, so that a new backend cannot inherit another's figures.
    #[inline(always)]
    pub(crate) fn tuning(self) -> &'static Tuning {
        match self.0 {
            Isa::Soft if cfg!(skinny_romulus_compact) => &Tuning::ONE_AT_A_TIME,
            Isa::Soft if cfg!(target_pointer_width = "64") => &Tuning::SOFT_64_BIT,
            Isa::Soft => &Tuning::SOFT_32_BIT,
            #[cfg(isa = "x86")]
            Isa::Ssse3(_) => &Tuning::SSSE3,
            #[cfg(isa = "x86")]
            Isa::Avx2(_) => &Tuning::AVX2,
            #[cfg(isa = "aarch64")]
            Isa::Neon => &Tuning::NEON,
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(_) => &Tuning::SOFT_32_BIT,
        }
    }
}
