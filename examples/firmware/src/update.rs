//! The format of a firmware update, and how a device with little RAM installs one.
//!
//! `nonce (16 random bytes) || version (u32 LE) || ciphertext || tag`, under Romulus-N. The version
//! is the associated data.

use hkdf::Hkdf;
use skinny_romulus::digest::{Digest, Output};
use skinny_romulus::incremental::{Decryptor, Verifier};
use skinny_romulus::{Key, Nonce, RomulusH, RomulusN, Tag, aead};

const HEADER_LEN: usize = 20;
const TAG_LEN: usize = 16;

/// All the RAM that the image ever takes.
pub const PIECE_LEN: usize = 256;

/// Updates have a key of their own, so that their nonces cannot meet those of packets.
pub fn device_key(master_secret: &[u8], device: u32) -> Key {
    let mut key = Key::default();
    Hkdf::<RomulusH>::new(None, master_secret)
        .expand_multi_info(&[b"update", &device.to_le_bytes()], &mut key)
        .expect("HKDF gives up to 255 digests");
    key
}

/// Two areas of flash: one that the radio has written the update to, and one for the new image.
pub trait Flash {
    fn update_len(&self) -> usize;
    /// Must give the same bytes each time, so nothing else may write there meanwhile.
    fn read_update(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), Refusal>;
    fn append_to_image(&mut self, bytes: &[u8]) -> Result<(), Refusal>;
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    TooShort,
    Altered,
    /// An old update is genuine too, and may have holes that were mended since.
    NotNewer,
    FlashFailed,
}

impl From<aead::Error> for Refusal {
    fn from(_: aead::Error) -> Self {
        Self::Altered
    }
}

/// Writes the image only after the whole update has been verified, and returns the image's digest.
pub fn install(
    cipher: &RomulusN,
    running_version: u32,
    flash: &mut impl Flash,
) -> Result<Output<RomulusH>, Refusal> {
    let len = flash.update_len().checked_sub(HEADER_LEN + TAG_LEN);
    let end = HEADER_LEN + len.ok_or(Refusal::TooShort)?;
    let pieces = (HEADER_LEN..end).step_by(PIECE_LEN);
    let pieces = pieces.map(|offset| (offset, PIECE_LEN.min(end - offset)));
    let (mut nonce, mut version, mut tag) = (Nonce::default(), [0; 4], Tag::default());
    flash.read_update(0, &mut nonce)?;
    flash.read_update(nonce.len(), &mut version)?;
    flash.read_update(end, &mut tag)?;
    let mut buffer = [0; PIECE_LEN];

    let mut verifier = Verifier::new(cipher, &nonce);
    verifier.associated_data(&version)?;
    for (offset, len) in pieces.clone() {
        flash.read_update(offset, &mut buffer[..len])?;
        verifier.ciphertext(&buffer[..len])?;
    }
    verifier.finish(&tag)?;
    if u32::from_le_bytes(version) <= running_version {
        return Err(Refusal::NotNewer);
    }

    let (mut decryptor, mut hasher) = (Decryptor::new(cipher, &nonce), RomulusH::new());
    decryptor.associated_data(&version)?;
    for (offset, len) in pieces {
        let piece = &mut buffer[..len];
        flash.read_update(offset, piece)?;
        decryptor.decrypt_unverified(piece)?;
        hasher.update(&*piece);
        flash.append_to_image(piece)?;
    }
    // This fails if the flash gave other bytes the second time. The image must not be started then.
    decryptor.finish(&tag)?;
    Ok(hasher.finalize_reset())
}
