//! One block: the whitening, and which kernel gets the rest.

use super::{
    soft,
    spec::{ALPHA, Core},
};
use crate::backend::Guard;
use crate::backend::arch::{Block, VectorWork, Watermark};
#[cfg(simd)]
use crate::backend::arch::{Register, WordVector};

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
        true => (k0_prime, k1 ^ ALPHA, k0),
    };
    let core = &Core {
        rounds,
        key,
        tweak: u64::from_be_bytes(*tweak),
        block: u64::from_be_bytes(*block) ^ before,
    };
    *block = (guard.with_vectors(core) ^ after).to_be_bytes();
}

impl VectorWork for &Core {
    type Output = u64;

    #[inline(always)]
    fn on_integers(self, mark: Watermark<'_>) -> u64 {
        soft::encrypt(mark, self)
    }

    #[cfg(simd)]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(
        self,
        (proof, _): (V, W),
        mark: Watermark<'_>,
    ) -> u64 {
        super::permute::encrypt(proof, mark, self)
    }
}
