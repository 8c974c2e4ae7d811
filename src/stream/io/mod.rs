//! Streams over `std::io` and tokio, in both formats.
//!
//! `writing` and `reading` hold all the state, and are lent the inner stream for each call. Any step can
//! be repeated after `WouldBlock`, which is all that the async types need: they show the inner stream's
//! `Pending` as that error.

#[cfg(feature = "tokio")]
mod asynchronous;
mod buffer;
mod headerless;
mod headerless_pass;
mod locate;
mod pass;
mod reader;
mod reading;
mod sealed_pass;
mod window;
mod writer;
mod writing;

#[cfg(feature = "tokio")]
pub use asynchronous::{AsyncReader, AsyncWriter};
pub use {reader::Reader, writer::Writer};
