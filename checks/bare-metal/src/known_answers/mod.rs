//! Known answers, for processors that cannot run the test suite. The first wrong one panics.
//!
//! Each part can be called alone, for a processor whose flash cannot hold them all.

pub mod aead;
mod block;
#[cfg(feature = "camellia")]
pub mod camellia;
#[cfg(feature = "gift")]
pub mod gift;
#[cfg(feature = "legacy")]
pub mod legacy;
pub mod romulus;
#[cfg(feature = "saeaes")]
pub mod saeaes;
pub mod skinny;
#[cfg(any(target_arch = "wasm32", test))]
mod wide;

/// Every part.
pub fn check() {
    (skinny::VARIANTS.iter().chain(&romulus::MEMBERS)).for_each(|part| part());
    check_others();
    #[cfg(any(target_arch = "wasm32", test))]
    wide::check();
}

/// The parts that the features `camellia`, `gift`, `legacy` and `saeaes` add.
pub fn check_others() {
    #[cfg(feature = "camellia")]
    camellia::check();
    #[cfg(feature = "gift")]
    gift::SCHEMES.iter().for_each(|part| part());
    #[cfg(feature = "legacy")]
    legacy::check();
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

#[cfg(test)]
mod tests {
    /// The host's backends are held to the references, so this shows that the answers are right.
    #[test]
    fn the_host_gives_the_same_answers() {
        super::check();
    }
}
