//! Batches against single calls, which the rest of the suite holds to the reference.

mod allocation;
mod forgeries;
mod jobs;
pub(crate) mod packets;
mod properties;
mod stack;
