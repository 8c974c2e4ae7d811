//! Reading the stack pointer, and erasing the stack below it and the scratch registers.
//!
//! The erasing is assembly inside the guard's own frame. A function with an array would leave gaps
//! around the array, and would need its size as a constant. Each loop moves the stack pointer down
//! as it writes, so that it never stores where an interrupt or a signal may. docs/security.md lists
//! what this leaves.
#![allow(unsafe_code)]

use core::cell::Cell;

/// What is erased below the mark: the frames that do not note themselves, and x86-64's red zone.
const MARGIN: usize = if cfg!(target_pointer_width = "64") {
    256
} else if cfg!(isa = "armv7a") {
    // Less, to keep Romulus-N within the 512 bytes that are promised there. The assembly pushes 72.
    100
} else if cfg!(target_pointer_width = "16") {
    64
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
    registers.restore();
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

#[cfg(wipes = "aarch64")]
mod aarch64;
#[cfg(wipes = "arm")]
mod arm;
#[cfg(wipes = "avr")]
mod avr;
#[cfg(wipes = "integer")]
mod integer;
#[cfg(wipes = "portable")]
mod portable;
mod registers;
#[cfg(wipes = "riscv")]
mod riscv;
#[cfg(wipes = "x86")]
mod x86;
#[cfg(wipes = "x86_64")]
mod x86_64;

#[cfg(wipes = "aarch64")]
use aarch64 as target;
#[cfg(wipes = "arm")]
use arm as target;
#[cfg(wipes = "avr")]
use avr as target;
#[cfg(wipes = "integer")]
use integer as target;
#[cfg(wipes = "portable")]
use portable as target;
#[cfg(wipes = "riscv")]
use riscv as target;
#[cfg(wipes = "x86")]
use x86 as target;
#[cfg(wipes = "x86_64")]
use x86_64 as target;

pub(super) use registers::Registers;
#[cfg(wipes = "x86_64")]
pub(crate) use x86_64::detect_registers;
