//! How much stack each operation uses, and so has to wipe.
//!
//! The figures cover the frames of an optimised build. `.ci/residue` fails if one outgrows them.

use super::{Backend, Isa};
use crate::wipe::DEEPEST_WIPE;

/// Bytes of stack on: x86 and aarch64 SIMD, `armv7-neon`, `armv7m`, `soft` with 64-bit and with
/// 32-bit registers, and the compact build. Zero where nothing is left, or a wipe would cost too
/// much.
#[derive(Clone, Copy)]
pub(crate) struct Depth([usize; 6]);

#[cfg(feature = "legacy")]
impl Depth {
    pub(crate) const ROMULUS_N1: Self = Self::new([1536, 256, 1024, 1280, 1280, 512]);
    pub(crate) const ROMULUS_M1: Self = Self::new([2048, 512, 1536, 2048, 2048, 768]);
    pub(crate) const ROMULUS_N3: Self = Self::new([2048, 2560, 2560, 3584, 3072, 3072]);
    pub(crate) const SKINNY_AEAD: Self = Self::new([4608, 3072, 3072, 4608, 3072, 3584]);
}

impl Depth {
    pub(crate) const ROMULUS_N: Self = Self::new([1280, 256, 768, 1024, 1024, 512]);
    pub(crate) const ROMULUS_M: Self = Self::new([1536, 512, 1280, 1536, 1280, 768]);
    pub(crate) const ROMULUS_T: Self = Self::new([768, 512, 1024, 1536, 1280, 768]);
    pub(crate) const HASH: Self = Self::new([256, 256, 768, 1024, 768, 512]);
    pub(crate) const KEY_SETUP: Self = Self::new([768, 1280, 1280, 1280, 1280, 1280]);
    pub(crate) const BLOCK: Self = Self::new([0, 0, 0, 2560, 0, 0]);
    pub(crate) const MANTIS: Self = Self::new([256, 384, 256, 256, 384, 384]);

    const fn new(depths: [usize; 6]) -> Self {
        let mut index = 0;
        while index < depths.len() {
            assert!(depths[index] <= DEEPEST_WIPE);
            index += 1;
        }
        Self(depths)
    }

    #[inline(always)]
    pub(crate) fn on(self, backend: Backend) -> usize {
        self.0[match backend.0 {
            Isa::Soft if cfg!(skinny_romulus_compact) => 5,
            Isa::Soft if cfg!(isa = "armv7m") => 2,
            Isa::Soft if cfg!(target_pointer_width = "64") => 3,
            Isa::Soft => 4,
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(_) => 1,
            #[cfg(simd)]
            _ => 0,
        }]
    }
}
