//! MANTIS, from section 6 of "The SKINNY Family of Block Ciphers and its Low-Latency Variant
//! MANTIS". A block, a tweak or half a key is a `u64` whose top nibble is cell 0.

#[cfg(simd)]
mod permute;
mod soft;
mod spec;

use super::arch::{Block, Guard, Isa};

/// The cipher without its whitening. It decrypts by encrypting under a related key.
struct Core {
    rounds: usize,
    key: u64,
    tweak: u64,
    block: u64,
}

/// Encrypts or decrypts one block, with `rounds` on each side of the middle.
#[cfg_attr(on_demand, inline)]
pub(crate) fn crypt(
    guard: Guard<'_>,
    (rounds, decrypt): (usize, bool),
    key: &Block,
    tweak: &[u8; 8],
    block: &mut [u8; 8],
) {
    guard.mark.note();
    let key = u128::from_be_bytes(*key);
    let (k0, k1) = ((key >> 64) as u64, key as u64);
    let k0_prime = k0.rotate_right(1) ^ k0 >> 63;
    let (before, key, after) = match decrypt {
        false => (k0, k1, k0_prime),
        true => (k0_prime, k1 ^ spec::ALPHA, k0),
    };
    let core = &Core {
        rounds,
        key,
        tweak: u64::from_be_bytes(*tweak),
        block: u64::from_be_bytes(*block) ^ before,
    };
    #[cfg(isa = "x86")]
    use super::arch::x86::Token;
    let output = match guard.isa {
        Isa::Soft => soft::encrypt(guard.mark, core),
        #[cfg(isa = "x86")]
        Isa::Ssse3(ssse3) => permute::encrypt(ssse3.xmm(), guard.mark, core),
        #[cfg(isa = "x86")]
        Isa::Avx2(avx2) => permute::encrypt(avx2.xmm(), guard.mark, core),
        #[cfg(avx512)]
        Isa::Avx512(avx512, _) => permute::encrypt(avx512.avx2().xmm(), guard.mark, core),
        #[cfg(isa = "aarch64")]
        Isa::Neon => permute::encrypt(super::arch::aarch64::Neon::zero(), guard.mark, core),
        #[cfg(isa = "armv7a")]
        Isa::Armv7Neon(_) => soft::encrypt(guard.mark, core),
    };
    *block = (output ^ after).to_be_bytes();
}
