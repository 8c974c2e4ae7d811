//! NEON on 32-bit Arm. Stable Rust has no intrinsics for it, so its kernels are assembly.
#![allow(unsafe_code)]

use super::{Isa, Outline};
use core::ffi::c_ulong;

unsafe extern "C" {
    // SAFETY: the C library of Linux and Android has it, and it accepts any argument.
    safe fn getauxval(kind: c_ulong) -> c_ulong;

    #[cfg(wipes)]
    #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "clear_registers")]
    fn clear_registers();
}

/// Proof that this CPU has NEON.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Neon(());

impl Outline for Neon {}

impl Isa for Neon {
    const HAS_EXTRA_REGISTERS: bool = true;

    #[inline]
    fn detect() -> Option<Self> {
        const AT_HWCAP: c_ulong = 16;
        const HWCAP_NEON: c_ulong = 1 << 12;
        (getauxval(AT_HWCAP) & HWCAP_NEON != 0).then_some(Self(()))
    }
}

/// The compiler and the C library may use these registers for `soft` too.
#[cfg(wipes)]
#[inline]
pub(super) fn clear_vector_registers(is_detected: bool) {
    if is_detected || Neon::detect().is_some() {
        // SAFETY: the CPU has NEON, and the routine changes only registers that a call may.
        unsafe { clear_registers() }
    }
}
