//! Paints the free stack, to see how much of it a closure uses and what it leaves there.
//!
//! This must be compiled with optimisation: a call that was not inlined would have its frame in
//! the painted area. The loops are `while` for the same reason.

use core::{arch::asm, hint::black_box, ops::Range};

const PAINT: u32 = 0xa5c3_5a3c;

/// The caller's stack pointer.
#[inline(always)]
pub fn pointer() -> *mut u32 {
    let pointer;
    // SAFETY: this only reads the stack pointer.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("mov {}, rsp", out(reg) pointer);
        #[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
        asm!("mov {}, sp", out(reg) pointer);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) pointer);
    }
    pointer
}

/// Paints `depth` bytes, runs `work`, and returns the addresses that it used, its own frame
/// included. The words that it left there are copied to `left`, top first, as far as they fit.
///
/// # Safety
///
/// The stack must have `depth` bytes to spare, and no signal or interrupt handler may use it.
#[inline(never)]
pub unsafe fn observe(depth: usize, work: &mut dyn FnMut(), left: &mut [u32]) -> Range<usize> {
    let work = black_box(work);
    let top = pointer();
    let mut words = 0;
    while words < depth / 4 {
        words += 1;
        // SAFETY: the caller promises this much free stack.
        unsafe { top.sub(words).write_volatile(PAINT) };
    }
    work();
    // SAFETY: as above.
    while words > 0 && unsafe { top.sub(words).read_volatile() } == PAINT {
        words -= 1;
    }
    let mut index = 0;
    while index < words && index < left.len() {
        // SAFETY: as above.
        left[index] = unsafe { top.sub(index + 1).read_volatile() };
        index += 1;
    }
    // A large frame can have a gap that is never written, so nearing the end is as bad as passing it.
    assert!(4 * words < depth - depth / 8, "the stack outgrew the paint");
    top.addr() - 4 * words..top.addr()
}
