//! 64-bit Arm. A build has this backend only if its target has NEON, so nothing is detected.
//!
//! Each cost is the highest on llvm-mca's models of Cortex-A72 and Neoverse N1, N2 and V1.

use super::Target;
use crate::backend::arch::{Integers, VectorWork, Watermark, aarch64};
use crate::backend::skinny::chain::permute::{self, Tuning, sbox_window::Window};
use crate::backend::skinny::lanes::{LaneKernel, cells::CellLanes, rows::RowLanes};
use crate::backend::skinny::runs::{RunKernel, words::OnWords};
use crate::backend::skinny::stored::{Fewest, SliceWork};

#[derive(Clone, Copy)]
pub(crate) struct Neon;

type Vector = aarch64::Neon;

#[cfg(not(miri))]
type Rounds = crate::backend::skinny::runs::aarch64::InAssembly;
/// Miri cannot run assembly.
#[cfg(miri)]
type Rounds = crate::backend::skinny::runs::words::Compiled;

impl Tuning<Vector> for Neon {
    const LANES: usize = 2;
    const CALLS_WORTH_STORING: usize = 6;
    const HOLDS_SHUFFLES: bool = true;

    #[cfg(not(miri))]
    #[inline(always)]
    fn encrypt<const ROUNDS: usize>(
        schedule: &mut permute::Schedule<Vector, ROUNDS>,
        tk1: Vector,
        tk2: Option<Vector>,
        block: Vector,
    ) -> Option<Vector> {
        Some(permute::aarch64::encrypt(schedule, tk1, tk2, block))
    }
}

impl Target for Neon {
    const NAME: &str = "neon";
    type Isa = Integers;
    type Kernel<'a> = permute::Permute<Vector, Window, Self>;

    const FEW_LANE_COSTS: &[usize] = &[150, 150];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[
        LaneKernel::of::<CellLanes<Vector>>(300),
        LaneKernel::of::<RowLanes<Vector>>(925),
    ];
    const RUN_KERNELS: &[RunKernel<Self::Isa>] = &[RunKernel::of::<OnWords<Vector, Rounds>>(520)];

    #[inline(always)]
    fn offer_slice_kernels(isa: Self::Isa, work: &mut impl SliceWork) {
        work.offer(Vector::from(isa), Fewest::plain(8).tweaked(12));
    }

    #[inline(always)]
    fn with_vectors<W: VectorWork>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        work.on_vectors((Vector::from(isa), Vector::from(isa)), mark)
    }
}
