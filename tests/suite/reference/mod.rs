//! SKINNY and Romulus, written to read like their specifications. Slow and not constant-time.
//!
//! This module uses only `std` and itself, so another crate can include it with `#[path]`.

pub(crate) mod romulus;
pub(crate) mod skinny;
