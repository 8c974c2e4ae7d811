//! A stand-in for the board's random number generator, which can be made to fail.

use core::fmt::Error;
use skinny_romulus::aead::rand_core::{TryCryptoRng, TryRng, utils};

/// A xorshift generator. It is predictable, so it must never mask a real key.
pub struct Generator {
    state: u32,
    /// How many more bytes it gives before it fails.
    pub left: usize,
}

impl Generator {
    /// A seed of zero gives only zeros.
    pub fn new(seed: u32) -> Self {
        Self {
            state: seed.wrapping_mul(0x9e37_79b9),
            left: usize::MAX,
        }
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.try_fill_bytes(&mut bytes).expect("it has bytes left");
        bytes
    }
}

impl TryRng for Generator {
    type Error = Error;

    fn try_next_u32(&mut self) -> Result<u32, Error> {
        self.left = self.left.checked_sub(4).ok_or(Error)?;
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        Ok(self.state)
    }

    fn try_next_u64(&mut self) -> Result<u64, Error> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl TryCryptoRng for Generator {}
