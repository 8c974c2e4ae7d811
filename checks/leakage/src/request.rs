//! One call of a masked type, as the simulator hands it to the image. Both compile this file.

/// Bytes only, so that the layout is the same on both sides.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Request {
    pub shares: [[u8; 16]; 2],
    /// What the generator will give.
    pub random: [u8; 32],
    pub nonce: [u8; 16],
    pub tag: [u8; 16],
    pub ad: [u8; 32],
    pub buffer: [u8; 32],
    pub ad_len: u8,
    pub len: u8,
    /// `b'N'`, `b'M'` or `b'T'`.
    pub member: u8,
    pub decrypts: u8,
    /// Set by the image: whether the call returned `Ok`.
    pub succeeded: u8,
}
