//! Batches against single calls, which the rest of the suite holds to the reference.

mod allocation;
mod derivation;
mod forgeries;
mod frames;
mod hashes;
mod jobs;
mod long;
pub(crate) mod packets;
mod properties;
#[cfg(unix)]
mod read_only;
mod retry;
mod stack;
