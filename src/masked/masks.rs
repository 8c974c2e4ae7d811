//! The random bytes for a message in pieces.

use super::error::{Error, Result};
use crate::{backend::Block, wipe::wipe};
use aead::rand_core::TryCryptoRng;

/// The 80 random bytes that one object of [`incremental`](crate::incremental) takes.
///
/// They are drawn apart so that making the object cannot fail: taking it out of a `Result` would leave a
/// copy of its key behind.
pub struct Masks(pub(super) [Block; 5]);

impl Masks {
    /// Draws them.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn new(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self> {
        let mut masks = Self([[0; 16]; 5]);
        (rng.try_fill_bytes(masks.0.as_flattened_mut())).or(Err(Error::Generator))?;
        Ok(masks)
    }
}

impl Drop for Masks {
    fn drop(&mut self) {
        wipe(&mut self.0, [[0; 16]; 5]);
    }
}

opaque_debug!([] Masks);
