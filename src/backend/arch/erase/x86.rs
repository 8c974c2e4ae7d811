//! Erasing on 32-bit x86.

use core::arch::asm;

stack_pointer!("mov {}, esp");

#[inline(always)]
pub(super) fn erase(end: usize, registers: super::Registers) {
    // SAFETY: it writes only to the stack below the pointer, which it restores, and to
    // registers that it declares. AVX is used only where the build or a token proves it.
    unsafe {
        if registers.has_extra {
            asm!("vzeroall", clobber_abi("C"));
        }
        asm!(".irp n, 0,1,2,3,4,5,6,7", r"xorps xmm\n, xmm\n", ".endr", "mov ecx, esp",
            "2: sub esp, 32", "movups [esp], xmm0", "movups [esp + 16], xmm0", "cmp esp, eax",
            "ja 2b", "mov esp, ecx", "xor edx, edx", in("eax") end, clobber_abi("C"));
    }
}
