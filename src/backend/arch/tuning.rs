//! Choosing how wide a kernel to run.

use super::wide::{WideJob, Word};
use super::{Backend, Isa};

/// A backend and one of its word sizes.
#[derive(Clone, Copy)]
pub(crate) struct Width {
    isa: Isa,
    pub(crate) lanes: usize,
    /// The fewest busy lanes for which another pass pays, once the kernel has been set up.
    pub(crate) fewest_in_progress: usize,
}

/// Where a pass of the wide kernel gets its round keys.
#[derive(Clone, Copy)]
pub(crate) enum Keying {
    Shared,
    PerLane,
}

impl Backend {
    /// The best width for that many lanes of work, unless one block at a time is as fast.
    #[inline]
    pub(crate) fn wide_width(self, work: usize, keying: Keying) -> Option<Width> {
        let lanes = match self.0 {
            _ if cfg!(skinny_romulus_compact) => return None,
            Isa::Soft => u32::LANES,
            #[cfg(isa = "x86")]
            Isa::Avx2(_) if work >= 48 => 64,
            #[cfg(isa = "x86")]
            Isa::Ssse3(_) | Isa::Avx2(_) => 32,
            #[cfg(isa = "aarch64")]
            Isa::Neon => 32,
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(_) => u32::LANES,
        };
        // With the few registers of a 32-bit processor, scalar lanes repay only a shared key.
        let has_registers = cfg!(target_pointer_width = "64");
        let fewest = match (lanes, keying) {
            // Below this, half the width will do.
            (64, _) => 33,
            (32, Keying::Shared) => 14,
            (32, _) => FEWEST_VECTOR_LANES,
            (_, Keying::Shared) if has_registers => 6,
            (_, Keying::Shared) => lanes,
            (_, _) if has_registers => lanes,
            (_, _) => return None,
        };
        let fewest_in_progress = if lanes == 32 { 13 } else { fewest };
        (work >= fewest).then_some(Width {
            isa: self.0,
            lanes,
            fewest_in_progress,
        })
    }
}

/// The busy lanes at which a vector pass with its own tweakeys is surely ahead of single calls.
pub(crate) const FEWEST_VECTOR_LANES: usize = 20;

impl Width {
    #[inline]
    pub(crate) fn run(self, job: impl WideJob) {
        match self.isa {
            Isa::Soft => run_soft(job),
            #[cfg(isa = "x86")]
            Isa::Ssse3(ssse3) => ssse3.run_wide(job),
            #[cfg(isa = "x86")]
            Isa::Avx2(avx2) if self.lanes == 64 => avx2.run_widest(job),
            #[cfg(isa = "x86")]
            Isa::Avx2(avx2) => avx2.run_wide(job),
            #[cfg(isa = "aarch64")]
            Isa::Neon => super::aarch64::run_wide(job),
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(_) => run_soft(job),
        }
    }
}

#[inline(never)]
fn run_soft(job: impl WideJob) {
    job.run(0u32);
}
