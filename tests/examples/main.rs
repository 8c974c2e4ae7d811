//! Runs the `crypt` and `quickstart` examples as a user would.

// Miri cannot start a process.
#![cfg(not(miri))]

mod batches;
mod command_line;
#[path = "../common/example.rs"]
mod example;
mod format;
mod key_files;
#[cfg(target_os = "linux")]
mod linux;
mod quickstart;
mod sandbox;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod unix;
