//! Erasing on x86 and 64-bit Arm in a build that may not touch vector registers, such as an operating system's.

use core::arch::asm;

#[cfg(target_arch = "x86_64")]
stack_pointer!("mov {}, rsp");
#[cfg(target_arch = "x86")]
stack_pointer!("mov {}, esp");
#[cfg(target_arch = "aarch64")]
stack_pointer!("mov {}, sp");

#[inline(always)]
pub(super) fn erase(end: usize, _: super::Registers) {
    // SAFETY: each writes only to the stack below the pointer, which it restores, and to registers
    // that it declares. On x86, `clobber_abi` would name vector registers that the target cannot have.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("mov rcx, rsp", "2:", ".rept 4", "push 0", ".endr", "cmp rsp, rax", "ja 2b", "mov rsp, rcx",
            inout("rax") end => _, out("rcx") _, inout("rdx") 0 => _, inout("rsi") 0 => _,
            inout("rdi") 0 => _, inout("r8") 0 => _, inout("r9") 0 => _, inout("r10") 0 => _,
            inout("r11") 0 => _);
        #[cfg(target_arch = "x86")]
        asm!("mov ecx, esp", "2:", ".rept 4", "push 0", ".endr", "cmp esp, eax", "ja 2b", "mov esp, ecx",
            inout("eax") end => _, out("ecx") _, inout("edx") 0 => _);
        #[cfg(target_arch = "aarch64")]
        asm!("mov x1, sp", "2: stp xzr, xzr, [sp, #-16]!", "cmp sp, x0", "b.hi 2b", "mov sp, x1",
            ".irp n, 2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17", r"mov x\n, xzr", ".endr",
            in("x0") end, clobber_abi("C"));
    }
}
