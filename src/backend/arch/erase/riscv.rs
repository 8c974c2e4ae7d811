//! Erasing on RISC-V.

stack_pointer!("mv {}, sp");

#[inline(always)]
pub(super) fn erase(end: usize, _: super::Registers) {
    // SAFETY: it writes only to the stack below the pointer, which it restores, and to
    // registers that it declares.
    unsafe {
        core::arch::asm!("mv a1, sp", "2: addi sp, sp, -32",
            ".irp at, 0, 4, 8, 12, 16, 20, 24, 28", r"sw zero, \at(sp)", ".endr",
            "bltu a0, sp, 2b", "mv sp, a1",
            ".irp name, a2, a3, a4, a5, t0, t1, t2", r"li \name, 0", ".endr",
            in("a0") end, clobber_abi("C"));
        // The embedded variant lacks these.
        #[cfg(not(target_abi = "ilp32e"))]
        core::arch::asm!(
            ".irp name, a6, a7, t3, t4, t5, t6",
            r"li \name, 0",
            ".endr",
            clobber_abi("C")
        );
    }
}
