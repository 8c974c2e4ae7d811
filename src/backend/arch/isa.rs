//! Proof of an instruction set, and the ways into code that uses it.

use super::Watermark;

/// A *token*: an empty value that proves that this CPU has some instructions.
pub(crate) trait Isa: Copy {
    /// Whether it proves registers that the build cannot assume: those of AVX on x86, and of NEON
    /// on 32-bit Arm. A guard then clears them too.
    const HAS_EXTRA_REGISTERS: bool;

    fn detect() -> Option<Self>;
}

/// What every processor has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Integers;

impl Isa for Integers {
    const HAS_EXTRA_REGISTERS: bool = false;

    #[inline(always)]
    fn detect() -> Option<Self> {
        Some(Self)
    }
}

impl Outline for Integers {}

impl From<Integers> for u32 {
    #[inline(always)]
    fn from(_: Integers) -> Self {
        0
    }
}

/// A value that proves an instruction set, and can enter a function that is compiled for it.
///
/// Rust enables an instruction set for one function at a time, and only code that is inlined there
/// gets it. So `work`, and all that it calls with a vector, must be `inline(always)`.
pub(crate) trait Outline: Copy {
    /// Runs `work` in such a function, whose frame is noted. It is given another proof.
    #[inline(always)]
    fn outline<T>(self, mark: Watermark<'_>, work: impl FnOnce(Self) -> T) -> T {
        mark.outline(
            #[inline(always)]
            move || work(self),
        )
    }
}
