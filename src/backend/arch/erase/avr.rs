//! Erasing on AVR.

#[inline(always)]
pub(super) fn stack_pointer() -> usize {
    let pointer: u16;
    // SAFETY: this only reads the two halves of the stack pointer.
    unsafe {
        core::arch::asm!("in {0:l}, 0x3d", "in {0:h}, 0x3e", out(reg_pair) pointer,
            options(nomem, nostack, preserves_flags));
    }
    pointer.into()
}

/// The two halves of the stack pointer are put back with interrupts off. The write to the status register
/// allows them again only after the next instruction. Its T flag, which held a secret bit, is cleared before
/// r0 takes a copy.
#[inline(always)]
pub(super) fn erase(end: usize, _: super::Registers) {
    // SAFETY: it writes only to the stack below the pointer, which it restores, and to r0 and registers
    // that it declares. r1 is always zero.
    unsafe {
        core::arch::asm!("in r26, 0x3d", "in r27, 0x3e", "movw r30, r26", "sub r30, r24", "sbc r31, r25",
            "2:", ".rept 8", "push r1", ".endr", "sbiw r30, 8", "brcc 2b", "clt",
            "in r0, 0x3f", "cli", "out 0x3e, r27", "out 0x3f, r0", "out 0x3d, r26",
            ".irp n, 18, 19, 20, 21, 22, 23", r"clr r\n", ".endr",
            in("r25r24") end as u16, clobber_abi("C"));
    }
}
