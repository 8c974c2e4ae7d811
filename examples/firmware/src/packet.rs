//! The sensors' packet format, for both ends of the link. It needs neither `std` nor `alloc`.
//!
//! `device (u32 LE) || counter (u64 LE) || ciphertext || tag`, under Romulus-N. The header is the
//! associated data, and with four zero bytes appended it is the nonce.

use hkdf::Hkdf;
use skinny_romulus::aead::{AeadInOut, Error, Result};
use skinny_romulus::nonce::{self, Direction};
use skinny_romulus::{Key, Nonce, RomulusH, RomulusN, Tag};

pub const HEADER_LEN: usize = 12;
pub const TAG_LEN: usize = 16;

/// How much longer a packet is than its payload.
pub const OVERHEAD: usize = HEADER_LEN + TAG_LEN;

/// Public, and so only for demonstrations. A real one never leaves the gateway and the factory.
pub const DEMO_MASTER_SECRET: &[u8] = b"skinny-romulus demo master secret";

pub fn device_key(master_secret: &[u8], device: u32) -> Key {
    let mut key = Key::default();
    Hkdf::<RomulusH>::new(None, master_secret)
        .expand(&device.to_le_bytes(), &mut key)
        .expect("HKDF gives up to 255 digests");
    key
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub device: u32,
    /// Must never repeat for one device.
    pub counter: u64,
}

impl Header {
    pub fn to_bytes(self) -> [u8; HEADER_LEN] {
        let [bytes @ .., _, _, _, _] = self.nonce().0;
        bytes
    }

    pub fn from_bytes([a, b, c, d, counter @ ..]: [u8; HEADER_LEN]) -> Self {
        Self {
            device: u32::from_le_bytes([a, b, c, d]),
            counter: u64::from_le_bytes(counter),
        }
    }

    pub fn nonce(self) -> Nonce {
        nonce::compose(self.device, self.counter, Direction::FromDevice)
    }
}

/// A packet cut into its fields. None can be trusted until the tag has been checked.
pub struct Parts<'a> {
    pub header: &'a mut [u8; HEADER_LEN],
    pub body: &'a mut [u8],
    pub tag: &'a mut Tag,
}

impl<'a> Parts<'a> {
    /// Fails if `packet` is shorter than [`OVERHEAD`].
    pub fn split(packet: &'a mut [u8]) -> Result<Self> {
        let (header, rest) = packet.split_first_chunk_mut().ok_or(Error)?;
        let (body, tag) = rest.split_last_chunk_mut::<TAG_LEN>().ok_or(Error)?;
        let tag = tag.into();
        Ok(Self { header, body, tag })
    }

    pub fn header(&self) -> Header {
        Header::from_bytes(*self.header)
    }

    /// Decrypts in place, and returns the payload. A forged packet is left as it was.
    pub fn open(self, cipher: &RomulusN) -> Result<&'a mut [u8]> {
        let nonce = self.header().nonce();
        cipher.decrypt_inout_detached(&nonce, self.header, self.body.into(), self.tag)?;
        Ok(self.body)
    }
}

/// Builds a packet at the start of `buffer` and returns it. Fails if it does not fit.
pub fn seal<'a>(
    cipher: &RomulusN,
    header: Header,
    payload: &[u8],
    buffer: &'a mut [u8],
) -> Result<&'a mut [u8]> {
    let packet = buffer.get_mut(..OVERHEAD + payload.len()).ok_or(Error)?;
    let parts = Parts::split(packet)?;
    *parts.header = header.to_bytes();
    parts.body.copy_from_slice(payload);
    *parts.tag = cipher.encrypt_inout_detached(&header.nonce(), parts.header, parts.body.into())?;
    Ok(packet)
}
