//! Reading the stack pointer, and erasing the stack below it and the scratch registers.
//!
//! The erasing is assembly inside the guard's own frame. A function with an array would leave gaps
//! around the array, and would need its size as a constant. Each loop moves the stack pointer down
//! as it writes, so that it never stores where an interrupt or a signal may. docs/security.md lists
//! what this leaves.
#![allow(unsafe_code)]

use super::Isa;
use core::cell::Cell;

/// What is erased below the mark: the frames that do not note themselves, and x86-64's red zone.
const MARGIN: usize = if cfg!(target_pointer_width = "64") {
    256
} else if cfg!(isa = "armv7a") {
    // Less, to keep Romulus-N within the 512 bytes that are promised there.
    112
} else {
    128
};

/// Lowers `lowest` to this function's frame. Being a real call, it runs only once the caller has
/// set up the whole of its own.
#[inline(never)]
pub(super) fn lower_to_here(lowest: &Cell<usize>) {
    lowest.set(lowest.get().min(target::stack_pointer()));
}

/// `lowest` must come from [`lower_to_here`], during a call that the caller has made.
#[inline(always)]
pub(super) fn erase_down_to(lowest: usize, registers: Registers) {
    target::erase(lowest.saturating_sub(MARGIN), registers);
}

/// Which registers a backend uses; on x86, whether they are those of AVX.
///
/// A guard works this out before its call. With more to do afterwards, the compiler might give the
/// erasing a function, whose first instruction would push a register that is not cleared yet.
#[cfg(any(wipes = "x86", wipes = "x86_64"))]
pub(super) type Registers = bool;
#[cfg(not(any(wipes = "x86", wipes = "x86_64")))]
pub(super) type Registers = Isa;

impl Isa {
    #[cfg(not(any(wipes = "x86", wipes = "x86_64")))]
    #[inline(always)]
    pub(super) fn registers(self) -> Registers {
        self
    }

    #[cfg(any(wipes = "x86", wipes = "x86_64"))]
    #[inline(always)]
    pub(super) fn registers(self) -> Registers {
        // There is no wildcard, so that a new backend cannot forget its wider registers.
        match self {
            Self::Soft => cfg!(target_feature = "avx"),
            #[cfg(isa = "x86")]
            Self::Ssse3(_) => cfg!(target_feature = "avx"),
            #[cfg(isa = "x86")]
            Self::Avx2(_) => true,
            #[cfg(avx512)]
            Self::Avx512(..) => true,
        }
    }
}

/// Defines `stack_pointer` by the instruction that copies it.
#[allow(unused_macros)]
macro_rules! stack_pointer {
    ($instruction:literal) => {
        #[inline(always)]
        pub(super) fn stack_pointer() -> usize {
            let pointer;
            // SAFETY: this only reads a register.
            unsafe {
                core::arch::asm!($instruction, out(reg) pointer,
                    options(nomem, nostack, preserves_flags));
            }
            pointer
        }
    };
}

#[cfg(wipes = "x86_64")]
pub(super) use target::detect_registers;

#[cfg(wipes = "x86_64")]
mod target {
    use core::arch::asm;
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

    stack_pointer!("mov {}, rsp");

    /// Such a processor has sixteen more vector registers, and masks. The C library's `memcpy` uses
    /// them whatever the backend, and so may the compiler.
    static HAS_AVX512: AtomicBool = AtomicBool::new(false);

    /// This must run before any guard. Detecting inside one would take a call, for which the
    /// compiler might push secrets above the part of the stack that is erased.
    #[inline]
    pub(in super::super) fn detect_registers() {
        cpufeatures::new!(has_avx512, "avx512f", "avx512vl");
        if has_avx512::get() && !HAS_AVX512.load(Relaxed) {
            HAS_AVX512.store(true, Relaxed);
        }
    }

    /// The choices are made in the assembly, for the reason given at [`Registers`](super::Registers).
    #[inline(always)]
    pub(super) fn erase(end: usize, has_avx: bool) {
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
                in("rax") end, in("rdx") &HAS_AVX512, in("sil") u8::from(has_avx),
                clobber_abi("sysv64"));
        }
    }
}

#[cfg(wipes = "x86")]
mod target {
    use core::arch::asm;

    stack_pointer!("mov {}, esp");

    #[inline(always)]
    pub(super) fn erase(end: usize, has_avx: bool) {
        // SAFETY: it writes only to the stack below the pointer, which it restores, and to
        // registers that it declares. AVX is used only where the build or a token proves it.
        unsafe {
            if has_avx {
                asm!("vzeroall", clobber_abi("C"));
            }
            asm!(".irp n, 0,1,2,3,4,5,6,7", r"xorps xmm\n, xmm\n", ".endr", "mov ecx, esp",
                "2: sub esp, 32", "movups [esp], xmm0", "movups [esp + 16], xmm0", "cmp esp, eax",
                "ja 2b", "mov esp, ecx", "xor edx, edx", in("eax") end, clobber_abi("C"));
        }
    }
}

#[cfg(wipes = "aarch64")]
mod target {
    use super::Isa;

    stack_pointer!("mov {}, sp");

    /// The registers are cleared by loading the zeros back, several to an instruction. v8 to v15
    /// need nothing: a function that uses them restores its caller's values.
    #[inline(always)]
    pub(super) fn erase(end: usize, _: Isa) {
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
}

#[cfg(wipes = "arm")]
mod target {
    use super::Isa;

    stack_pointer!("mov {}, sp");

    /// Between two tests of the loop. More are faster, and go further past the end.
    const PUSHES: usize = if cfg!(isa = "armv7a") { 1 } else { 4 };

    /// These instructions exist in every Arm and Thumb instruction set.
    #[inline(always)]
    pub(super) fn erase(end: usize, _isa: Isa) {
        // SAFETY: it writes only to the stack below the pointer, which it restores, and to
        // registers that it declares.
        unsafe {
            core::arch::asm!("mov r12, sp", "mov r1, sp", "subs r0, r1, r0",
                "movs r1, #0", "movs r2, #0", "movs r3, #0",
                "2:", ".rept {pushes}", "push {{r1, r2, r3}}", ".endr", "subs r0, #12 * {pushes}", "bgt 2b",
                "mov sp, r12", "mov lr, r1", pushes = const PUSHES,
                inout("r0") end => _, out("r1") _, out("r2") _, out("r3") _, out("r12") _, out("lr") _);
        }
        // The C library's `memcpy` uses these, whatever the backend.
        // SAFETY: a hard-float target has them, and they are declared.
        #[cfg(all(target_abi = "eabihf", not(target_os = "none")))]
        unsafe {
            core::arch::asm!(".irp n, 0,1,2,3,4,5,6,7", r"vmov d\n, r0, r0", ".endr",
                in("r0") 0, clobber_abi("C"));
        }
        #[cfg(isa = "armv7a")]
        super::super::armv7a::clear_vector_registers(_isa);
    }
}

#[cfg(wipes = "riscv")]
mod target {
    use super::Isa;

    stack_pointer!("mv {}, sp");

    #[inline(always)]
    pub(super) fn erase(end: usize, _: Isa) {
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
}

/// Without stable inline assembly, a chain of frames stands in for the loop. This is a best effort:
/// it skips the few words between the frames, and clears no register.
#[cfg(wipes = "portable")]
mod target {
    use super::Isa;
    use core::hint::black_box;

    /// Bounds the work where locals do not lie on one descending stack, as under a sanitizer.
    const MOST_FRAMES: usize = 128;

    #[inline(always)]
    pub(super) fn stack_pointer() -> usize {
        core::ptr::from_ref(black_box(&mut 0u8)).addr()
    }

    #[inline(always)]
    pub(super) fn erase(end: usize, _: Isa) {
        #[inline(never)]
        fn overwrite(end: usize, frames: usize) {
            let mut zeros = [0u32; 128];
            if black_box(&mut zeros).as_ptr().addr() > end && frames > 0 {
                overwrite(end, frames - 1);
            }
            // Keeps the frame alive, so that the call above cannot reuse it.
            black_box(&zeros);
        }
        overwrite(end, MOST_FRAMES);
    }
}
