//! Choosing how wide a kernel to run.

use super::wide::{WideJob, Word};
use super::{Backend, Isa};

/// A backend and one of its word sizes.
#[derive(Clone, Copy)]
pub(crate) struct Width {
    isa: Isa,
    lanes: usize,
}

impl Backend {
    /// The best width for that many busy lanes, unless one block at a time is as fast.
    #[inline]
    pub(crate) fn wide_width(self, busy: usize) -> Option<Width> {
        // A pass takes about as long as a few less than `fewest` single blocks.
        let (fewest, lanes) = match self.0 {
            Isa::Soft => (6, u32::LANES),
            #[cfg(isa = "x86")]
            Isa::Ssse3(_) => (14, 32),
            #[cfg(isa = "x86")]
            Isa::Avx2(_) => (14, if busy > 32 { 64 } else { 32 }),
            #[cfg(isa = "aarch64")]
            Isa::Neon => (14, 32),
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(_) => (8, u32::LANES),
        };
        (busy >= fewest && !cfg!(skinny_romulus_compact)).then_some(Width { isa: self.0, lanes })
    }

    /// The same where every lane has its own tweakey, which makes a pass dearer.
    #[inline]
    pub(crate) fn batch_width(self, busy: usize) -> Option<Width> {
        let width = self.wide_width(busy)?;
        let fewest = match width.lanes {
            32.. => 16,
            // With the few registers of a 32-bit processor, single calls win.
            _ if cfg!(target_pointer_width = "64") => width.lanes,
            _ => return None,
        };
        (busy >= fewest).then_some(width)
    }
}

impl Width {
    pub(crate) fn lanes(self) -> usize {
        self.lanes
    }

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
