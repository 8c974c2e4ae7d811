//! For each kind of target: an entry point that calls `run`, and ways to `print` and to `exit`.

#[cfg(feature = "board")]
mod board;
#[cfg(not(any(feature = "board", target_arch = "avr", target_arch = "wasm32")))]
mod linux;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(feature = "board")]
pub(crate) use board::{exit, print};
#[cfg(not(any(feature = "board", target_arch = "avr", target_arch = "wasm32")))]
pub(crate) use linux::{exit, print};
#[cfg(target_arch = "avr")]
pub(crate) use skinny_romulus_bare_metal::avr::{exit, print};
#[cfg(target_arch = "wasm32")]
pub(crate) use wasm::{exit, print};

/// avr-libc's start-up code calls this.
#[cfg(target_arch = "avr")]
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    crate::run()
}
