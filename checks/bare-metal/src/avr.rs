//! An ATmega1284P under simavr, which shows what the first serial port sends.

const STATUS: *mut u8 = 0xc0 as _;
const CONTROL: *mut u8 = 0xc1 as _;
const DATA: *mut u8 = 0xc6 as _;
const READY: u8 = 1 << 5;
const TRANSMIT: u8 = 1 << 3;

/// Sends `text` to the port.
pub fn print(text: &str) {
    // SAFETY: these are the registers of the port, which nothing else uses.
    unsafe {
        CONTROL.write_volatile(TRANSMIT);
        for byte in text.bytes() {
            while STATUS.read_volatile() & READY == 0 {}
            DATA.write_volatile(byte);
        }
    }
}

/// simavr quits when the processor sleeps with interrupts off.
pub fn exit() -> ! {
    // SAFETY: this stops the processor for good.
    unsafe { core::arch::asm!("cli", "sleep", options(noreturn)) }
}

/// The cycles that `work` takes. It runs twice, since the timer has only 16 bits: once to count every
/// cycle, and once to count every 1,024th.
pub fn cycles(work: &mut dyn FnMut()) -> u32 {
    const CLOCK: *mut u8 = 0x81 as _;
    const COUNT: [*mut u8; 2] = [0x84 as _, 0x85 as _];
    // SAFETY: these are the registers of timer 1, which nothing else uses. Its high byte is written first
    // and read last.
    let [fine, coarse] = [1, 5].map(|divider| unsafe {
        CLOCK.write_volatile(divider);
        COUNT.iter().rev().for_each(|byte| byte.write_volatile(0));
        work();
        u16::from_le_bytes(COUNT.map(|byte| byte.read_volatile()))
    });
    let rough = 1024 * u32::from(coarse);
    rough.wrapping_add_signed((fine.wrapping_sub(rough as u16) as i16).into())
}

/// The bytes of stack that `work` overwrites, and a checksum of what it leaves there.
#[inline(never)]
pub fn stack(work: &mut dyn FnMut()) -> (usize, u32) {
    const DEPTH: usize = 4096;
    const PAINT: u8 = 0xa5;
    // SAFETY: these are the stack pointer and the free RAM below it, and no interrupt is enabled.
    unsafe {
        let bottom = (0x5d as *const *mut u8).read_volatile().sub(DEPTH - 1);
        (0..DEPTH).for_each(|index| bottom.add(index).write_volatile(PAINT));
        work();
        let (mut used, mut sum) = (0, 0u32);
        for index in 0..DEPTH {
            let byte = bottom.add(index).read_volatile();
            used += usize::from(used > 0 || byte != PAINT);
            sum = sum.rotate_left(8).wrapping_add(sum ^ u32::from(byte));
        }
        (used, sum)
    }
}
