//! Erasing on 64-bit Arm with NEON.

stack_pointer!("mov {}, sp");

/// The registers are cleared by loading the zeros back, several to an instruction. v8 to v15
/// need nothing: a function that uses them restores its caller's values. `clobber_abi` would
/// have them saved all the same, so the others are listed.
///
/// The stack pointer goes down in one step, since the wide store can only count upwards. That skips
/// no guard page: the call has just used all but the last few hundred bytes.
#[inline(always)]
pub(super) fn erase(end: usize, _: super::Registers) {
    macro_rules! erase {
        ($($register:tt)+) => {
            core::arch::asm!("mov x1, sp",
                // The distance is rounded up to whole turns of the loop, of which there is at least one.
                "subs x0, x0, x1", "csinv x0, x0, xzr, lo", "and x0, x0, #-256", "add x0, x0, x1",
                "mov sp, x0",
                ".irp n, 0, 1, 2, 3", r"movi v\n\().16b, #0", ".endr",
                "2:", ".rept 4", "st1 {{v0.16b-v3.16b}}, [x0], #64", ".endr", "cmp x0, x1", "b.lo 2b",
                "ld1 {{v4.16b-v7.16b}}, [sp]",
                "ld1 {{v16.16b-v19.16b}}, [sp]", "ld1 {{v20.16b-v23.16b}}, [sp]",
                "ld1 {{v24.16b-v27.16b}}, [sp]", "ld1 {{v28.16b-v31.16b}}, [sp]",
                "ldp x2, x3, [sp]", "ldp x4, x5, [sp]", "ldp x6, x7, [sp]", "ldp x8, x9, [sp]",
                "ldp x10, x11, [sp]", "ldp x12, x13, [sp]", "ldp x14, x15, [sp]",
                "ldp x16, x17, [sp]", "mov sp, x1", inout("x0") end => _, $(out($register) _),+)
        };
    }
    // SAFETY: it writes only to the stack below the pointer, which it restores, and to
    // registers that it declares.
    unsafe {
        erase!("x1" "x2" "x3" "x4" "x5" "x6" "x7" "x8" "x9" "x10" "x11" "x12" "x13" "x14" "x15" "x16" "x17"
            "v0" "v1" "v2" "v3" "v4" "v5" "v6" "v7" "v16" "v17" "v18" "v19" "v20" "v21" "v22" "v23"
            "v24" "v25" "v26" "v27" "v28" "v29" "v30" "v31");
    }
}
