//! Clears the registers before a workload, and reads the vector registers after it.
//!
//! Preparing a run leaves its key in scratch registers. Without the clearing, that would be blamed
//! on the workload: directly, or when a function pushes such a register to align its frame.

use crate::workloads::Workload;
use core::arch::asm;

/// The image of the vector registers. Firmware has none.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Registers([u32; Self::WORDS]);

/// For `xsave`: xmm, ymm, and where the CPU has them the masks and zmm. Whatever the
/// backend, libc's `memcpy` moves data through ymm16 and up on such a CPU.
#[cfg(target_arch = "x86_64")]
const COMPONENTS: u32 = 0b1110_0110;

impl Registers {
    pub(super) const WORDS: usize = match () {
        () if cfg!(target_os = "none") => 0,
        () if cfg!(target_arch = "x86_64") => 2688 / 4,
        // One more for x18, the only general register that the guard restores and does not zero.
        () if cfg!(target_arch = "aarch64") => 33 * 16 / 4,
        () => 32 * 16 / 4,
    };

    pub(super) const EMPTY: Self = Self([0; _]);

    pub(super) fn word(&self, index: usize) -> u32 {
        // The header of an `xsave` area holds no register, and a context switch can change it.
        let is_header = cfg!(target_arch = "x86_64") && (512..576).contains(&(4 * index));
        if is_header { 0 } else { self.0[index] }
    }

    #[inline(always)]
    pub(super) fn read(&mut self) {
        // SAFETY: each only stores registers to `self`, which is large and aligned enough.
        #[cfg(not(target_os = "none"))]
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!("xsave [{}]", in(reg) self, in("eax") COMPONENTS, in("edx") 0);
            #[cfg(target_arch = "aarch64")]
            asm!(".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                "str q\\n, [{0}, 16 * \\n]", ".endr", "str x18, [{0}, 16 * 32]", in(reg) self);
            #[cfg(target_arch = "arm")]
            asm!(".fpu neon", "vstmia {0}!, {{d0-d15}}", "vstmia {0}, {{d16-d31}}",
                inout(reg) core::ptr::from_mut(self) => _);
        }
    }
}

/// Zeroes every register that a call may change.
#[inline(always)]
pub(super) fn clear() {
    /// An `xsave` area with every component in its initial state, and the default MXCSR.
    #[cfg(target_arch = "x86_64")]
    static INITIAL: Registers = {
        let mut area = Registers::EMPTY;
        area.0[6] = 0x1f80;
        area
    };
    // SAFETY: these change only registers that are declared as clobbered.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("xrstor [rdi]", ".irp name, rax,rcx,rsi,rdi,r8,r9,r10,r11", "xor \\name, \\name", ".endr",
            in("rdi") &raw const INITIAL, in("eax") COMPONENTS, in("edx") 0, clobber_abi("C"));
        #[cfg(target_arch = "aarch64")]
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18",
            "mov x\\n, 0",
            "movi v\\n\\().2d, 0",
            ".endr",
            ".irp n, 19,20,21,22,23,24,25,26,27,28,29,30,31",
            "movi v\\n\\().2d, 0",
            ".endr",
            clobber_abi("C")
        );
        #[cfg(all(target_arch = "arm", not(target_os = "none")))]
        asm!(
            ".fpu neon",
            ".irp n, 0,1,2,3,8,9,10,11,12,13,14,15",
            "vmov.i8 q\\n, #0",
            ".endr",
            clobber_abi("C")
        );
        #[cfg(target_arch = "arm")]
        asm!(
            ".irp n, 0,1,2,3",
            "movs r\\n, #0",
            ".endr",
            "mov r12, r0",
            clobber_abi("C")
        );
        #[cfg(target_arch = "riscv32")]
        asm!(
            ".irp name, a0,a1,a2,a3,a4,a5,a6,a7,t0,t1,t2,t3,t4,t5,t6",
            "li \\name, 0",
            ".endr",
            clobber_abi("C")
        );
    }
}

#[cfg(target_os = "none")]
pub(super) const CONTROLS: &[Workload] = &[];

/// Leaves the key in the last vector register, and on x86-64 only in its last 16 bytes.
#[cfg(not(target_os = "none"))]
pub(super) const CONTROLS: &[Workload] = &[Workload::new(
    "control",
    "key-in-register",
    |_backend, _, buffers| {
        let key = buffers.key.as_ptr();
        // SAFETY: the key has 16 bytes, and a call may change this register. The compiler is not
        // told so, since it could answer by clearing it; nothing here keeps a value there.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            match _backend.name() {
                "avx512" => asm!("vinserti32x4 zmm31, zmm31, [{}], 3", in(reg) key),
                _ => asm!("vinsertf128 ymm15, ymm15, [{}], 1", in(reg) key),
            }
            #[cfg(target_arch = "aarch64")]
            asm!("ldr q31, [{}]", in(reg) key);
            #[cfg(target_arch = "arm")]
            asm!(".fpu neon", "vld1.8 {{d30-d31}}, [{}]", in(reg) key);
        }
        0
    },
)];
