//! Erasing on x86-64.

use core::arch::asm;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

stack_pointer!("mov {}, rsp");

/// Such a processor has sixteen more vector registers, and masks. The C library's `memcpy` uses
/// them whatever the backend, and so may the compiler.
static HAS_AVX512: AtomicBool = AtomicBool::new(false);

/// This must run before any guard. Detecting inside one would take a call, for which the
/// compiler might push secrets above the part of the stack that is erased.
#[inline]
pub(crate) fn detect_registers() {
    cpufeatures::new!(has_avx512, "avx512f", "avx512vl");
    if has_avx512::get() && !HAS_AVX512.load(Relaxed) {
        HAS_AVX512.store(true, Relaxed);
    }
}

/// The choices are made in the assembly, for the reason given at [`Registers`](super::Registers).
#[inline(always)]
pub(super) fn erase(end: usize, registers: super::Registers) {
    // SAFETY: it writes only to the stack below the pointer, which it restores, and to
    // registers that it declares. AVX and AVX-512 are used only where they were detected.
    unsafe {
        asm!("mov rcx, rsp", "push 0", "push 0", "push 0", "push 0",
            // Rounding up to a multiple of 32 stays within what was just pushed.
            "add rsp, 31", "and rsp, -32",
            "cmp byte ptr [rdx], 0", "je 2f",
            ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"vpxord xmm\n, xmm\n, xmm\n", ".endr",
            ".irp n, 0,1,2,3,4,5,6,7", r"kxorw k\n, k\n, k\n", ".endr",
            "2: test sil, sil", "jz 4f",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
            r"vpxor xmm\n, xmm\n, xmm\n", ".endr",
            "3: add rsp, -128", ".irp at, 0, 32, 64, 96", r"vmovaps [rsp + \at], ymm0", ".endr",
            "cmp rsp, rax", "ja 3b", "jmp 6f",
            "4:", ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
            r"xorps xmm\n, xmm\n", ".endr",
            "5: add rsp, -128",
            ".irp at, 0,16,32,48,64,80,96,112", r"movaps [rsp + \at], xmm0", ".endr",
            "cmp rsp, rax", "ja 5b",
            "6: mov rsp, rcx",
            ".irp name, edx, esi, edi, r8d, r9d, r10d, r11d", r"xor \name, \name", ".endr",
            in("rax") end, in("rdx") &HAS_AVX512, in("sil") u8::from(registers.has_extra),
            clobber_abi("sysv64"));
    }
}
