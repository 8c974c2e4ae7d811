//! An ATmega644 under simavr, which shows what the first serial port sends.

const STATUS: *mut u8 = 0xc0 as _;
const CONTROL: *mut u8 = 0xc1 as _;
const DATA: *mut u8 = 0xc6 as _;
const READY: u8 = 1 << 5;
const TRANSMIT: u8 = 1 << 3;

/// avr-libc's start-up code calls this.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    crate::run()
}

pub(crate) fn print(text: &str) {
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
pub(crate) fn exit() -> ! {
    // SAFETY: this stops the processor for good.
    unsafe { core::arch::asm!("cli", "sleep", options(noreturn)) }
}
