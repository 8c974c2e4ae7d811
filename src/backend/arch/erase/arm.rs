//! Erasing on 32-bit Arm.

stack_pointer!("mov {}, sp");

/// Between two tests of the loop. More are faster, and go further past the end.
const PUSHES: usize = if cfg!(isa = "armv7a") { 1 } else { 4 };

/// The first form has only instructions that exist in every Arm and Thumb instruction set.
#[inline(always)]
pub(super) fn erase(end: usize, _registers: super::Registers) {
    // SAFETY: it writes only to the stack below the pointer, which it restores, and to
    // registers that it declares.
    #[cfg(not(all(target_abi = "eabihf", not(target_os = "none"))))]
    unsafe {
        core::arch::asm!("mov r12, sp", "mov r1, sp", "subs r0, r1, r0",
            "movs r1, #0", "movs r2, #0", "movs r3, #0",
            "2:", ".rept {pushes}", "push {{r1, r2, r3}}", ".endr", "subs r0, #12 * {pushes}", "bgt 2b",
            "mov sp, r12", "mov lr, r1", pushes = const PUSHES,
            inout("r0") end => _, out("r1") _, out("r2") _, out("r3") _, out("r12") _, out("lr") _);
    }
    // The C library's `memcpy` uses d0 to d7, whatever the backend. Once cleared, they erase 64 bytes at a
    // time, which matters after a batch. The last bytes go 12 at a time, so as not to go far past the end.
    // SAFETY: likewise, and a hard-float target has these registers.
    #[cfg(all(target_abi = "eabihf", not(target_os = "none")))]
    unsafe {
        core::arch::asm!("mov r12, sp", "sub r0, r12, r0", "mov r1, #0", "mov r2, #0", "mov r3, #0",
            ".irp n, 0,1,2,3,4,5,6,7", r"vmov d\n, r1, r1", ".endr",
            "sub r0, #64", "2:", "vpush {{d0-d7}}", "subs r0, #64", "bgt 2b", "add r0, #64",
            "3:", ".rept {pushes}", "push {{r1, r2, r3}}", ".endr", "subs r0, #12 * {pushes}", "bgt 3b",
            "mov sp, r12", "mov lr, r1", pushes = const PUSHES, in("r0") end, clobber_abi("C"));
    }
    // On such a target the compiler copies through NEON's registers, also in a build without its backend.
    // SAFETY: the target has them, and they are declared.
    #[cfg(all(always_neon, not(isa = "armv7a")))]
    unsafe {
        core::arch::asm!(
            ".irp n, 0,1,2,3,8,9,10,11,12,13,14,15",
            r"vmov.i32 q\n, #0",
            ".endr",
            clobber_abi("C")
        );
    }
    #[cfg(isa = "armv7a")]
    crate::backend::arch::armv7a::clear_vector_registers(_registers.has_extra);
}
