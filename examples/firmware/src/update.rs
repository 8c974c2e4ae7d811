//! The format of a firmware update, and how a device with little RAM installs one.
//!
//! It is a sealed stream of `version (u32 LE) || image`, under Romulus-N.

use hkdf::Hkdf;
use skinny_romulus::stream::{self, Opener};
use skinny_romulus::{Key, RomulusH, RomulusN};

pub const PURPOSE: &[u8] = b"update";

/// With a tag and a word of flash, this is all the RAM that the image ever takes.
pub const SEGMENT_LEN: usize = 256;

/// Updates have a key of their own, so that their random salts cannot meet those of logs.
pub fn device_key(master_secret: &[u8], device: u32) -> Key {
    let mut key = Key::default();
    Hkdf::<RomulusH>::new(None, master_secret)
        .expand_multi_info(&[b"update", &device.to_le_bytes()], &mut key)
        .expect("HKDF gives up to 255 digests");
    key
}

/// The area of flash that does not hold the running image. It takes only words of `WORD` bytes.
pub trait SpareSlot<const WORD: usize> {
    /// Leaves it empty, and not bootable.
    fn erase(&mut self) -> Result<(), Refusal>;
    fn append(&mut self, word: &[u8; WORD]) -> Result<(), Refusal>;
    /// The last `padding` bytes only fill a word, and are no part of the image.
    fn mark_bootable(&mut self, padding: usize) -> Result<(), Refusal>;
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Stream(stream::Error),
    NoVersion,
    /// An old update is genuine too, and may have holes that were mended since.
    NotNewer,
    DeviceFailed,
}

/// Installs an update as it arrives, and returns its version. `receive` gives 0 bytes at the end.
pub fn install<const WORD: usize>(
    key: &Key,
    running_version: u32,
    mut receive: impl FnMut(&mut [u8]) -> Result<usize, Refusal>,
    slot: &mut impl SpareSlot<WORD>,
) -> Result<u32, Refusal> {
    let mut opener = Opener::<RomulusN, _>::new(key, PURPOSE, [0; SEGMENT_LEN + 16]);
    let (mut packet, mut version) = ([0; 32], None);
    let (mut word, mut filled) = ([0; WORD], 0);
    while let len @ 1.. = receive(&mut packet)? {
        let mut rest = &packet[..len];
        while !rest.is_empty() {
            let image = match (opener.open(&mut rest).map_err(Refusal::Stream)?, version) {
                ([], _) => continue,
                (piece, Some(_)) => piece,
                // The version is authentic here, so only a genuine and newer update can erase the slot.
                (piece, None) => {
                    let (number, image) = piece.split_first_chunk().ok_or(Refusal::NoVersion)?;
                    if *version.insert(u32::from_le_bytes(*number)) <= running_version {
                        return Err(Refusal::NotNewer);
                    }
                    slot.erase()?;
                    image
                }
            };
            for &byte in image {
                word[filled] = byte;
                filled = (filled + 1) % WORD;
                if filled == 0 {
                    slot.append(&word)?;
                }
            }
        }
    }
    // Until this succeeds, the slot may hold only the start of the image.
    opener.finish().map_err(Refusal::Stream)?;
    let version = version.ok_or(Refusal::NoVersion)?;
    if filled > 0 {
        word[filled..].fill(0xff);
        slot.append(&word)?;
    }
    slot.mark_bootable((WORD - filled) % WORD).map(|()| version)
}
