//! Counters, replay windows and their stores.

mod chip;
mod counter;
#[cfg(all(any(unix, windows), not(miri)))]
mod file;
mod flash;
mod memory;
mod power_cuts;
mod window;
