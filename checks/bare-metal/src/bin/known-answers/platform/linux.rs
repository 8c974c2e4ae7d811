//! A Linux process that makes its own system calls, so that code which was built for a bare target
//! runs under qemu-user too.

use core::arch::asm;

/// The numbers of `write` and `exit`.
const CALLS: [usize; 2] = match () {
    () if cfg!(target_arch = "x86_64") => [1, 60],
    () if cfg!(target_arch = "aarch64") => [64, 93],
    () => [4, 1],
};

// A function on x86-64 expects the stack to be aligned as a call leaves it.
#[cfg(target_arch = "x86_64")]
core::arch::global_asm!(".globl _start", "_start: call {}", sym crate::run);

#[cfg(all(target_os = "none", not(target_arch = "x86_64")))]
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    crate::run()
}

// The library detects NEON through libc, which must then be the one to start the program.
// The unwinding tables refer to libgcc, although nothing unwinds.
#[cfg(target_os = "linux")]
#[link(name = "c")]
#[link(name = "gcc_s")]
unsafe extern "C" {}

#[cfg(target_os = "linux")]
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    crate::run()
}

pub(crate) fn print(text: &str) {
    // SAFETY: `write` only reads the text.
    unsafe { system_call(CALLS[0], [1, text.as_ptr().expose_provenance(), text.len()]) };
}

pub(crate) fn exit() -> ! {
    loop {
        // SAFETY: `exit` touches no memory.
        unsafe { system_call(CALLS[1], [0; 3]) };
    }
}

unsafe fn system_call(number: usize, [a, b, c]: [usize; 3]) {
    // SAFETY: these are Linux's conventions, and the caller answers for the call itself.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("syscall", inout("rax") number => _, in("rdi") a, in("rsi") b, in("rdx") c,
            out("rcx") _, out("r11") _);
        #[cfg(target_arch = "aarch64")]
        asm!("svc 0", in("x8") number, inout("x0") a => _, in("x1") b, in("x2") c);
        // The number goes in r7, which Thumb code reserves as its frame pointer.
        #[cfg(target_arch = "arm")]
        asm!("mov r12, r7", "mov r7, r3", "svc 0", "mov r7, r12",
            in("r3") number, inout("r0") a => _, in("r1") b, in("r2") c, out("r12") _);
    }
}
