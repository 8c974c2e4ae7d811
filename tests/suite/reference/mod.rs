//! SKINNY, MANTIS and Romulus, written to read like their specifications. Slow and not constant-time.
//!
//! This module uses only `std` and itself, so another crate can include it with `#[path]`.

pub(crate) mod cells;
pub(crate) mod mantis;
pub(crate) mod romulus;
pub(crate) mod skinny;

/// As long as the shorter input.
pub(crate) fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}
