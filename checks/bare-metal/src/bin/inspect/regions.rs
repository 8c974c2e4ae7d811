//! Memory for buffers, fenced by the memory protection unit where the core has one.

use skinny_romulus_checks::placement::Regions;

/// The smallest area that the unit can protect.
const FENCE: usize = 32;
const LEN: usize = 10 * FENCE;

/// A fence before each region, and one after the last.
#[repr(align(32))]
struct Arena([u8; 5 * (FENCE + LEN) + FENCE]);

/// Exits afterwards, since the fences stay on the stack.
#[inline(never)]
pub fn with(work: impl FnOnce(Regions<'_>)) -> ! {
    let arena = &mut Arena([0; _]).0;
    core::hint::black_box(&mut *arena);
    #[cfg(all(target_arch = "arm", target_has_atomic = "32"))]
    protect(arena.chunks(FENCE + LEN).map(|chunk| chunk.as_ptr().addr()));
    let mut chunks = arena.chunks_mut(FENCE + LEN);
    work(core::array::from_fn(|_| {
        &mut chunks.next().unwrap()[FENCE..]
    }));
    crate::exit(0)
}

/// Forbids all access to the fences. Cortex-M0, which has no atomics, has no such unit either.
#[cfg(all(target_arch = "arm", target_has_atomic = "32"))]
fn protect(fences: impl Iterator<Item = usize>) {
    const CONTROL: *mut usize = 0xe000_ed94_usize as _;
    const BASE: *mut usize = 0xe000_ed9c_usize as _;
    const ATTRIBUTES: *mut usize = 0xe000_eda0_usize as _;
    const ENABLE: usize = 1;
    const DEFAULT_MAP_ELSEWHERE: usize = 1 << 2;
    const SELECT: usize = 1 << 4;
    const SIZE: usize = (FENCE.ilog2() as usize - 1) << 1;
    // SAFETY: these are the registers of the ARMv7-M unit, and nothing is kept in the fences.
    unsafe {
        for (number, fence) in fences.enumerate() {
            BASE.write_volatile(fence | SELECT | number);
            ATTRIBUTES.write_volatile(SIZE | ENABLE);
        }
        CONTROL.write_volatile(DEFAULT_MAP_ELSEWHERE | ENABLE);
        core::arch::asm!("dsb", "isb");
    }
}
