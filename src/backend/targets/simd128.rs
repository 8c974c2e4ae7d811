//! WebAssembly, in a build with the target feature `simd128`. Its costs were measured under V8 on x86-64.

use super::Target;
use crate::backend::arch::{Integers, VectorWork, Watermark, wasm};
use crate::backend::skinny::chain::permute::{Permute, Tuning, sbox_window::Window};
use crate::backend::skinny::lanes::{LaneKernel, cells::CellLanes, rows::RowLanes};
use crate::backend::skinny::runs::{RunKernel, words::OnWords};
use crate::backend::skinny::stored::{Fewest, SliceWork};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

type Vector = wasm::Simd128;

impl<V> Tuning<V> for Simd128 {
    const LANES: usize = 2;
    const CALLS_WORTH_STORING: usize = 3;
}

impl Target for Simd128 {
    const NAME: &str = "simd128";
    type Isa = Integers;
    type Kernel<'a> = Permute<Vector, Window, Self>;

    const FEW_LANE_COSTS: &[usize] = &[120, 150];
    const LANE_KERNELS: &[LaneKernel<Self::Isa>] = &[
        LaneKernel::of::<CellLanes<Vector>>(450),
        LaneKernel::of::<RowLanes<Vector>>(1050),
    ];
    const RUN_KERNELS: &[RunKernel<Self::Isa>] = &[RunKernel::of::<OnWords<Vector>>(600)];

    #[inline(always)]
    fn offer_slice_kernels(isa: Self::Isa, work: &mut impl SliceWork) {
        work.offer(Vector::from(isa), Fewest::plain(10).tweaked(14));
    }

    #[inline(always)]
    fn with_vectors<W: VectorWork>(isa: Self::Isa, mark: Watermark<'_>, work: W) -> W::Output {
        work.on_vectors((Vector::from(isa), Vector::from(isa)), mark)
    }
}
