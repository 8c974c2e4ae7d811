//! The ways in which a check watches a call: its stack, its instructions, and its simulated leakage.
//!
//! This crate does not depend on the library, so a firmware image that is measured with it holds
//! only the code that it calls.

#![no_std]

mod bracket;
mod request;
pub mod stack;

pub use bracket::bracket;
pub use request::Request;
