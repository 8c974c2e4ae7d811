//! One call of a masked type, as the leakage simulator hands it to its image.

/// Bytes only, so that the layout is the same on both sides.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Request {
    /// The key is the XOR of these.
    pub shares: [[u8; 16]; 2],
    /// What the generator will give.
    pub random: [[u8; 16]; 5],
    /// The nonce.
    pub nonce: [u8; 16],
    /// Read when decrypting, and written when encrypting.
    pub tag: [u8; 16],
    /// Begins with the associated data.
    pub ad: [u8; 32],
    /// Begins with the message, which the call changes in place.
    pub buffer: [u8; 32],
    /// How much of `ad` is used.
    pub ad_len: u8,
    /// How much of `buffer` is used.
    pub len: u8,
    /// `b'N'`, `b'M'` or `b'T'`; or for Romulus-T in pieces `b'P'`, and `b'V'` to only verify.
    pub member: u8,
    /// Zero to encrypt.
    pub decrypts: u8,
    /// Set by the image: whether the call returned `Ok`.
    pub succeeded: u8,
}
