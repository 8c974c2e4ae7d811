//! The two ways in which a check watches a closure: its stack, and its instructions.
//!
//! This crate does not depend on the library, so a firmware image that is measured with it holds
//! only the code that it calls.

#![no_std]

mod bracket;
pub mod stack;

pub use bracket::bracket;
