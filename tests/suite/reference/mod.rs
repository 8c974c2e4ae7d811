//! The ciphers and modes, written to read like their specifications. Slow and not constant-time.
//!
//! This module uses only `std` and itself, so another crate can include it with `#[path]`.

pub(crate) mod cells;
pub(crate) mod mantis;
pub(crate) mod romulus;
pub(crate) mod skinny;
pub(crate) mod skinny_aead;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Encrypt,
    Decrypt,
}

pub(crate) trait Aead {
    /// Returns the ciphertext followed by the tag.
    fn seal(&self, key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8>;

    fn open(&self, key: &[u8], nonce: &[u8], ad: &[u8], sealed: &[u8]) -> Option<Vec<u8>>;
}

/// As long as the shorter input.
pub(crate) fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}
