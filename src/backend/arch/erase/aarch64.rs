//! Erasing on 64-bit Arm with NEON.

stack_pointer!("mov {}, sp");

/// The registers are cleared by loading the zeros back, several to an instruction. v8 to v15
/// need nothing: a function that uses them restores its caller's values.
#[inline(always)]
pub(super) fn erase(end: usize, _: super::Registers) {
    // SAFETY: it writes only to the stack below the pointer, which it restores, and to
    // registers that it declares.
    unsafe {
        core::arch::asm!("mov x1, sp", "movi v0.16b, #0",
            "2: stp q0, q0, [sp, #-256]!",
            ".irp at, 32, 64, 96, 128, 160, 192, 224", r"stp q0, q0, [sp, #\at]", ".endr",
            "cmp sp, x0", "b.hi 2b",
            "ld1 {{v0.16b-v3.16b}}, [sp]", "ld1 {{v4.16b-v7.16b}}, [sp]",
            "ld1 {{v16.16b-v19.16b}}, [sp]", "ld1 {{v20.16b-v23.16b}}, [sp]",
            "ld1 {{v24.16b-v27.16b}}, [sp]", "ld1 {{v28.16b-v31.16b}}, [sp]",
            "ldp x2, x3, [sp]", "ldp x4, x5, [sp]", "ldp x6, x7, [sp]", "ldp x8, x9, [sp]",
            "ldp x10, x11, [sp]", "ldp x12, x13, [sp]", "ldp x14, x15, [sp]",
            "ldp x16, x17, [sp]", "mov sp, x1", in("x0") end, clobber_abi("C"));
    }
}
