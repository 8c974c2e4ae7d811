//! Runs the `crypt`, `gateway` and `quickstart` examples as a user would.

// Miri cannot start a process.
#![cfg(not(miri))]

mod command_line;
mod example;
mod format;
mod gateway;
mod key_files;
#[cfg(target_os = "linux")]
mod linux;
mod pauses;
mod quickstart;
mod sandbox;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod unix;
mod version_1;
