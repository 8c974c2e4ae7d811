//! What must be known of the registers in order to clear them.

/// It is worked out before a call. With more to do afterwards, the compiler might give the erasing a
/// function, whose first instruction would push a register that is not cleared yet.
#[derive(Clone, Copy)]
pub(crate) struct Registers {
    /// See `Isa::HAS_EXTRA_REGISTERS`.
    #[cfg(any(wipes = "x86", wipes = "x86_64", isa = "armv7a"))]
    pub(super) has_extra: bool,
    /// This one is scratch on Linux, unless a compiler flag reserves it, as for a shadow call stack.
    /// So it is put back and not zeroed. Apple's systems and Windows keep it for themselves.
    #[cfg(all(target_arch = "aarch64", not(any(target_vendor = "apple", windows))))]
    x18: u64,
}

impl Registers {
    #[inline(always)]
    pub(crate) fn before_call(_has_extra: bool) -> Self {
        Self {
            #[cfg(any(wipes = "x86", wipes = "x86_64", isa = "armv7a"))]
            has_extra: _has_extra || cfg!(target_feature = "avx"),
            #[cfg(all(target_arch = "aarch64", not(any(target_vendor = "apple", windows))))]
            // SAFETY: this only reads a register.
            x18: unsafe {
                let x18;
                core::arch::asm!("mov {}, x18", out(reg) x18, options(nomem, nostack));
                x18
            },
        }
    }

    #[inline(always)]
    pub(super) fn restore(self) {
        // SAFETY: where the register is scratch, the C ABI's clobbers include it. Where it is
        // reserved, it has this value already, since the same function saved it.
        #[cfg(all(target_arch = "aarch64", not(any(target_vendor = "apple", windows))))]
        unsafe {
            core::arch::asm!("mov x18, x0", in("x0") self.x18, clobber_abi("C"), options(nomem, nostack));
        }
    }
}
