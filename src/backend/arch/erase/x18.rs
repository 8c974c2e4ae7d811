//! The one register of 64-bit Arm that is scratch on some systems, and reserved on others.

use core::arch::asm;

/// These reserve it for the system alone, so no secret gets there, and no program may write it.
const IS_UNTOUCHABLE: bool = cfg!(any(target_vendor = "apple", windows));

/// What x18 held before a call. Elsewhere a compiler flag can reserve it too, as for a shadow call
/// stack, so it is put back and not zeroed.
#[derive(Clone, Copy)]
pub(in crate::backend::arch) struct X18(u64);

impl X18 {
    #[inline(always)]
    pub(super) fn save() -> Self {
        let mut value = 0;
        if !IS_UNTOUCHABLE {
            // SAFETY: this only reads a register.
            unsafe {
                asm!("mov {}, x18", out(reg) value, options(nomem, nostack, preserves_flags))
            };
        }
        Self(value)
    }

    #[inline(always)]
    pub(super) fn restore(self) {
        if !IS_UNTOUCHABLE {
            // SAFETY: where the register is scratch, the C ABI's clobbers include it. Where it is
            // reserved, it has this value already, since the same function saved it.
            unsafe {
                asm!("mov x18, x0", in("x0") self.0, clobber_abi("C"), options(nomem, nostack));
            }
        }
    }
}
