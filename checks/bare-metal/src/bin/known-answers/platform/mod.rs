//! For each kind of target: an entry point that calls `run`, and ways to `print` and to `exit`.

#[cfg(target_arch = "avr")]
mod avr;
#[cfg(feature = "board")]
mod board;
#[cfg(not(any(feature = "board", target_arch = "avr", target_arch = "wasm32")))]
mod linux;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(target_arch = "avr")]
pub(crate) use avr::{exit, print};
#[cfg(feature = "board")]
pub(crate) use board::{exit, print};
#[cfg(not(any(feature = "board", target_arch = "avr", target_arch = "wasm32")))]
pub(crate) use linux::{exit, print};
#[cfg(target_arch = "wasm32")]
pub(crate) use wasm::{exit, print};
