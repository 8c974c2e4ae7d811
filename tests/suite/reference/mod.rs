//! The ciphers and modes, written to read like their specifications. Slow and not constant-time.
//!
//! This module uses only `std` and itself, so another crate can include it with `#[path]`.

pub(crate) mod aes;
pub(crate) mod camellia;
pub(crate) mod cells;
pub(crate) mod gift;
pub(crate) mod gift_cofb;
pub(crate) mod mantis;
pub(crate) mod romulus;
pub(crate) mod saeaes;
pub(crate) mod skinny;
pub(crate) mod skinny_aead;
pub(crate) mod sundae_gift;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Encrypt,
    Decrypt,
}

pub(crate) trait Aead {
    /// Returns the ciphertext and the tag, in the order of the scheme's specification.
    fn seal(&self, key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8>;

    fn open(&self, key: &[u8], nonce: &[u8], ad: &[u8], sealed: &[u8]) -> Option<Vec<u8>>;
}

/// As long as the shorter input.
pub(crate) fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

/// Adds a one and then zeros, but leaves a full block as it is.
fn pad(piece: &[u8]) -> Vec<u8> {
    [piece, &[0x80], &[0; 15]].concat()[..16].to_vec()
}

/// Each piece of at most `len` bytes, and whether it is the last. No input gives one empty piece.
fn pieces(input: &[u8], len: usize) -> impl Iterator<Item = (&[u8], bool)> {
    let count = input.len().div_ceil(len).max(1);
    (0..count).map(move |i| {
        (
            &input[i * len..input.len().min((i + 1) * len)],
            i + 1 == count,
        )
    })
}
