//! The start-up test. It panics at the first wrong answer.
//!
//! Each part can be called alone, for a processor whose flash cannot hold them all.

#![allow(
    unreachable_pub,
    reason = "the host's test includes this as a private module"
)]

pub mod aead;
mod block;
#[cfg(feature = "gift")]
pub mod gift;
pub mod romulus;
#[cfg(feature = "saeaes")]
pub mod saeaes;
pub mod skinny;

/// Every part.
pub fn check() {
    (skinny::VARIANTS.iter().chain(&romulus::MEMBERS)).for_each(|part| part());
    check_others();
}

/// The parts that the features `gift` and `saeaes` add.
pub fn check_others() {
    #[cfg(feature = "gift")]
    gift::SCHEMES.iter().for_each(|part| part());
    #[cfg(feature = "saeaes")]
    saeaes::check();
}

const LENGTHS: [usize; 8] = [0, 1, 15, 16, 17, 32, 47, 49];

/// Long enough for Romulus's block counter to feed back.
const LONGEST: usize = 1024;

/// Memory in which an offset decides the alignment. A Cortex-M0 faults on an unaligned word.
#[repr(align(4))]
struct Aligned([u8; LONGEST + 3]);

impl Aligned {
    const BLANK: Self = Self([0xff; LONGEST + 3]);

    /// The bytes 0, 1, 2 and so on, of which the official vectors make every input.
    fn counting(&mut self, offset: usize, len: usize) -> &mut [u8] {
        let bytes = &mut self.0[offset..][..len];
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte = index as u8;
        }
        core::hint::black_box(bytes)
    }
}

const fn hex<const LEN: usize>(text: &str) -> [u8; LEN] {
    let mut bytes = [0; LEN];
    decode(text, &mut bytes);
    bytes
}

const fn decode(text: &str, bytes: &mut [u8]) {
    assert!(text.len() == 2 * bytes.len());
    let mut index = 0;
    while index < text.len() {
        let digit = (text.as_bytes()[index] as char).to_digit(16).unwrap();
        bytes[index / 2] = bytes[index / 2] << 4 | digit as u8;
        index += 1;
    }
}
