//! Reads what a workload leaves below the stack pointer.

use crate::workloads::{Buffers, Workload};
use core::arch::asm;
use skinny_romulus::Backend;

/// The bytes that are watched. No workload may use them all.
pub const DEPTH: usize = if cfg!(target_os = "none") {
    5 << 10
} else {
    64 << 10
};

const PAINT: u32 = 0xa5c3_5a3c;

/// Paints the free stack and runs the workload. Then copies the words from `skip` words below the
/// stack pointer downwards into `window`, and returns how many bytes of stack were used.
///
/// The loops are `while`, since a call that was not inlined would write to the painted area.
#[inline(never)]
pub fn observe(
    backend: Backend,
    workload: &Workload,
    buffers: &mut Buffers<'_>,
    skip: usize,
    window: &mut [u32],
) -> usize {
    let top: *mut u32;
    // SAFETY: this only reads the stack pointer.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("mov {}, rsp", out(reg) top);
        #[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
        asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) top);
    }
    let mut depth = 0;
    while depth < DEPTH / 4 {
        depth += 1;
        // SAFETY: the stack has this much room, and no signal or interrupt handler uses it.
        unsafe { top.sub(depth).write_volatile(PAINT) };
    }
    workload.run(backend, buffers);
    let mut index = 0;
    while index < window.len() && skip + index < DEPTH / 4 {
        // SAFETY: as above.
        window[index] = unsafe { top.sub(skip + index + 1).read_volatile() };
        index += 1;
    }
    // SAFETY: as above.
    while depth > 0 && unsafe { top.sub(depth).read_volatile() } == PAINT {
        depth -= 1;
    }
    assert!(depth < DEPTH / 4, "the stack outgrew the painted area");
    4 * depth
}
