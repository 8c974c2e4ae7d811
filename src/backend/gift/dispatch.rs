//! The one place that picks GIFT's kernels for a backend.

use super::kernel::Job;
use super::schedule::expand;
use super::soft::Soft;
use crate::backend::arch::{Block, Guard, Watermark};
#[cfg(simd)]
use crate::backend::arch::{Isa, Register, WordVector};

/// Work that has one form for plain integers, and may have another for vectors.
pub(super) trait Task: Sized {
    fn on_integers(self, mark: Watermark<'_>);

    /// `proofs` are a vector of one block and the backend's widest. This is not yet a function that
    /// is compiled for them.
    #[cfg(simd)]
    fn on_vectors<V: Register, W: WordVector>(self, proofs: (V, W), mark: Watermark<'_>);
}

#[cfg(simd)]
#[inline(always)]
pub(super) fn dispatch(guard: Guard<'_>, task: impl Task) {
    #[cfg(isa = "aarch64")]
    use crate::backend::arch::aarch64::Neon;
    #[cfg(isa = "x86")]
    use crate::backend::arch::x86::Token;

    let mark = guard.mark;
    // At opt-level 0 every intrinsic is a call, which makes the vector kernels the slowest.
    if const { cfg!(all(unoptimized, not(miri))) } {
        task.on_integers(mark);
    } else {
        match guard.isa {
            Isa::Soft => task.on_integers(mark),
            #[cfg(isa = "x86")]
            Isa::Ssse3(ssse3) => task.on_vectors((ssse3.xmm(), ssse3.xmm()), mark),
            #[cfg(isa = "x86")]
            Isa::Avx2(avx2) => task.on_vectors((avx2.xmm(), avx2.ymm()), mark),
            #[cfg(avx512)]
            Isa::Avx512(avx512, _) => {
                task.on_vectors((avx512.avx2().xmm(), avx512.avx2().ymm()), mark)
            }
            #[cfg(isa = "aarch64")]
            Isa::Neon => task.on_vectors((Neon::zero(), Neon::zero()), mark),
        }
    }
}

#[cfg(not(simd))]
#[inline(always)]
pub(super) fn dispatch(guard: Guard<'_>, task: impl Task) {
    task.on_integers(guard.mark);
}

/// Expands `key`, and runs `job` on the backend's kernel for chains of calls.
#[inline(always)]
pub(crate) fn run(guard: Guard<'_>, key: &Block, job: impl Job) {
    dispatch(guard, Chain(key, job));
}

struct Chain<'a, J>(&'a Block, J);

impl<J: Job> Task for Chain<'_, J> {
    #[inline(always)]
    fn on_integers(self, mark: Watermark<'_>) {
        let Self(key, job) = self;
        mark.outline(move || {
            let keys = &mut [[0; 2]; 40];
            expand::<128, 40>(mark, key, keys);
            job.run(Soft(keys));
        });
    }

    #[cfg(isa = "x86")]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(self, proofs: (V, W), mark: Watermark<'_>) {
        use super::{cells, permute::Permute};
        if self.1.blocks() < V::TUNING.gift_blocks_worth_converting {
            return self.on_integers(mark);
        }
        let (Self(key, job), (proof, _)) = (self, proofs);
        outlined!(proof, mark, {
            let (words, keys) = (&mut [[0; 2]; 40], &mut [cells::BLANK_KEY; 40]);
            expand::<128, 40>(mark, key, words);
            cells::convert_keys::<V, W, 128>(proofs, mark, words, keys);
            job.run(Permute { proof, keys });
        });
    }

    #[cfg(isa = "aarch64")]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(self, _: (V, W), mark: Watermark<'_>) {
        self.on_integers(mark);
    }
}
