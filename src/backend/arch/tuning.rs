//! Every threshold that depends on the speed of the kernels, with a record for each backend.

#[cfg(avx512)]
use super::x86::Core;
use super::{Backend, Isa};

/// The most lanes that a batch has on any backend.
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
    /// A batch's bitsliced kernels: the lanes of each, and what one call in all of them costs.
    pub(crate) sliced_lanes: &'static [(usize, usize)],
    /// The words on which the block ciphers are worth bitslicing, narrowest first.
    pub(crate) widths: &'static [Width],
    /// The fewest lanes for which GIFT's bitsliced pass beats single ones.
    #[cfg(all(simd, feature = "gift"))]
    pub(crate) fewest_sliced_gift: usize,
    /// From this many blocks, a GIFT mode repays converting its round keys for the vector kernel.
    #[cfg(all(isa = "x86", feature = "gift"))]
    pub(crate) gift_blocks_worth_converting: usize,
    /// What it costs a batch to use lanes at all: without bitslicing, and with.
    setup_costs: [u64; 2],
    /// [`Self::best_pass`] up to [`MAX_LANES`], worked out when compiling.
    passes: &'static [Pass],
}

/// A way to make one call for each of some jobs.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub(crate) cost: u64,
    /// Those of the bitsliced kernel, or 0 if it is not bitsliced.
    pub(crate) lanes: usize,
}

impl Pass {
    const NONE: Self = Self { cost: 0, lanes: 0 };
}

/// A record, completed by its table of passes.
macro_rules! with_passes {
    ($tuning:expr) => {{
        const TUNING: Tuning = $tuning;
        const PASSES: [Pass; MAX_LANES + 1] =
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
}

impl Tuning {
    /// Also the compact build, which leaves the bitsliced kernel out.
    const ONE_AT_A_TIME: Self = Self {
        calls_worth_storing: 0,
        holds_shuffles: false,
        few_lanes: &[],
        sliced_lanes: &[],
        widths: &[],
        #[cfg(all(simd, feature = "gift"))]
        fewest_sliced_gift: 3,
        #[cfg(all(isa = "x86", feature = "gift"))]
        gift_blocks_worth_converting: 12,
        setup_costs: [30, 200],
        passes: &[],
    };

    const SOFT_64_BIT: Self = with_passes!(Tuning {
        few_lanes: &[200],
        sliced_lanes: &[(8, 480)],
        widths: &[Width {
            lanes: 8,
            fewest_plain: 6,
            fewest_tweaked: 8,
        }],
        ..Tuning::ONE_AT_A_TIME
    });

    /// With so few registers, bitslicing repays only a key that all lanes share.
    const SOFT_32_BIT: Self = Self {
        widths: &[Width {
            lanes: 8,
            fewest_plain: 8,
            fewest_tweaked: usize::MAX,
        }],
        ..Self::ONE_AT_A_TIME
    };

    #[cfg(simd)]
    const WIDTH_OF_128_BITS: Width = Width {
        lanes: 32,
        fewest_plain: 14,
        fewest_tweaked: 20,
    };

    #[cfg(isa = "x86")]
    pub(super) const SSSE3: Self = with_passes!(Tuning {
        calls_worth_storing: 16,
        holds_shuffles: false,
        few_lanes: &[125, 165],
        sliced_lanes: &[(8, 270), (32, 900)],
        widths: &[Tuning::WIDTH_OF_128_BITS],
        ..Tuning::ONE_AT_A_TIME
    });

    #[cfg(isa = "x86")]
    pub(super) const AVX2: Self = with_passes!(Tuning {
        calls_worth_storing: 16,
        holds_shuffles: false,
        few_lanes: &[120, 125, 170, 175],
        sliced_lanes: &[(16, 300), (64, 940)],
        widths: &[
            Width {
                lanes: 32,
                fewest_plain: 17,
                fewest_tweaked: 21,
            },
            Width {
                lanes: 64,
                fewest_plain: 48,
                fewest_tweaked: 48,
            },
        ],
        ..Tuning::ONE_AT_A_TIME
    });

    #[cfg(any(avx512, all(simd, test)))]
    pub(super) const AVX512: Self = with_passes!(Tuning {
        calls_worth_storing: 16,
        holds_shuffles: false,
        few_lanes: &[120, 125, 130, 135, 235, 240, 245, 250],
        sliced_lanes: &[(16, 320), (32, 500), (64, 720)],
        widths: &[
            Width {
                lanes: 32,
                fewest_plain: usize::MAX,
                fewest_tweaked: 25,
            },
            Width {
                lanes: 64,
                fewest_plain: 21,
                fewest_tweaked: 33,
            },
            Width {
                lanes: 128,
                fewest_plain: 73,
                fewest_tweaked: 77,
            },
        ],
        ..Tuning::ONE_AT_A_TIME
    });

    /// These are estimated from the kernels' times there, and not from a sweep of every size. The
    /// kernels themselves read `AVX512`, so only the costs and the widths may differ from it.
    #[cfg(avx512)]
    const AVX512_ON_ZEN_5: Self = with_passes!(Tuning {
        few_lanes: &[120, 125, 130, 135, 160, 165, 170, 175],
        sliced_lanes: &[(16, 320), (32, 400), (64, 620)],
        widths: &[
            Width {
                lanes: 32,
                fewest_plain: 17,
                fewest_tweaked: 21,
            },
            Width {
                lanes: 64,
                fewest_plain: 25,
                fewest_tweaked: 33,
            },
            Width {
                lanes: 128,
                fewest_plain: 65,
                fewest_tweaked: 69,
            },
        ],
        ..Tuning::AVX512
    });

    #[cfg(isa = "aarch64")]
    pub(super) const NEON: Self = with_passes!(Tuning {
        calls_worth_storing: 3,
        holds_shuffles: true,
        few_lanes: &[150, 220],
        sliced_lanes: &[(8, 530), (32, 1800)],
        widths: &[Tuning::WIDTH_OF_128_BITS],
        ..Tuning::ONE_AT_A_TIME
    });
}

impl Tuning {
    /// Jobs beyond the sliced lanes wait for one, and so add only their share of its cost.
    const fn cheapest_pass(&self, jobs: usize) -> Pass {
        let few = self.few_lanes;
        let (whole, rest) = (jobs / few.len(), jobs % few.len());
        let cost = whole * few[few.len() - 1] + if rest > 0 { few[rest - 1] } else { 0 };
        let (mut best, mut index) = ((cost, 0), 0);
        while index < self.sliced_lanes.len() {
            let (lanes, pass) = self.sliced_lanes[index];
            let cost = if jobs > lanes {
                pass * jobs / lanes
            } else {
                pass
            };
            if cost < best.0 {
                best = (cost, lanes);
            }
            index += 1;
        }
        Pass {
            cost: best.0 as u64,
            lanes: best.1,
        }
    }

    /// What that many jobs pay once, for clearing and wiping their lanes.
    #[inline(always)]
    pub(crate) fn setup_cost(&self, jobs: usize) -> u64 {
        self.setup_costs[usize::from(self.best_pass(jobs).lanes > 0)]
    }

    /// The cheapest pass for that many jobs.
    #[inline(always)]
    pub(crate) fn best_pass(&self, jobs: usize) -> Pass {
        let mut pass = *self.passes.get(jobs.min(MAX_LANES)).unwrap_or(&Pass::NONE);
        if jobs > MAX_LANES {
            pass.cost = pass.cost * jobs as u64 / MAX_LANES as u64;
        }
        pass
    }
}

#[cfg(test)]
pub(crate) const EXAMPLE_TUNING: Tuning = with_passes!(Tuning {
    few_lanes: &[110, 120],
    sliced_lanes: &[(8, 320)],
    ..Tuning::ONE_AT_A_TIME
});

#[test]
fn a_pass_takes_the_cheapest_kernel() {
    let passes = [0, 1, 2, 3, 4, 5, 8, 12, 32].map(|jobs| EXAMPLE_TUNING.best_pass(jobs));
    assert_eq!(
        passes.map(|pass| pass.cost),
        [0, 110, 120, 230, 240, 320, 320, 480, 1280]
    );
    assert_eq!(passes.iter().position(|pass| pass.lanes == 8), Some(5));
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
            #[cfg(avx512)]
            Isa::Avx512(_, Core::Other) => &Tuning::AVX512,
            #[cfg(avx512)]
            Isa::Avx512(_, Core::Zen5) => &Tuning::AVX512_ON_ZEN_5,
            #[cfg(isa = "aarch64")]
            Isa::Neon => &Tuning::NEON,
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(_) => &Tuning::SOFT_32_BIT,
        }
    }
}
