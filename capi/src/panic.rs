//! The panic handler that a library needs on bare metal. On a host, the profile makes a panic abort.

/// No argument leads here, so this is a bug or corrupt memory. A fault hands the decision to the
/// firmware's own handler, and needs nothing from a C library.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        // SAFETY: the instruction only raises an exception.
        #[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
        unsafe {
            core::arch::asm!("udf #0", options(nomem, nostack));
        }
        // SAFETY: the instruction only raises an exception.
        #[cfg(any(target_arch = "riscv32", target_arch = "riscv64"))]
        unsafe {
            core::arch::asm!("unimp", options(nomem, nostack));
        }
    }
}
