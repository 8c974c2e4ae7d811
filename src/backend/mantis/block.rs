//! The keys, and which kernel gets which blocks.

use super::{soft, spec::ALPHA};
use crate::backend::Guard;
use crate::backend::arch::{Block, VectorWork, Watermark};
use cipher::{Array, consts::U8};
#[cfg(simd)]
use {
    super::{permute, sliced},
    crate::backend::arch::{Register, WordVector},
};

/// MANTIS decrypts by encrypting under related keys, so the kernels know one direction.
pub(super) struct Keys {
    /// On each side of the middle.
    pub(super) rounds: usize,
    pub(super) before: u64,
    pub(super) core: u64,
    pub(super) after: u64,
}

/// Encrypts or decrypts whole blocks in place, each under its own tweak.
#[cfg_attr(on_demand, inline)]
pub(crate) fn crypt(
    guard: Guard<'_>,
    (rounds, decrypt): (usize, bool),
    key: &Block,
    tweaks: &[u8],
    blocks: &mut [u8],
) {
    guard.mark.note();
    let key = u128::from_be_bytes(*key);
    let (k0, k1) = ((key >> 64) as u64, key as u64);
    let k0_prime = k0.rotate_right(1) ^ k0 >> 63;
    let (before, core, after) = match decrypt {
        false => (k0, k1, k0_prime),
        true => (k0_prime, k1 ^ ALPHA, k0),
    };
    let keys = &Keys {
        rounds,
        before,
        core,
        after,
    };
    guard.with_vectors(Crypt(keys, tweaks, blocks));
}

struct Crypt<'a>(&'a Keys, &'a [u8], &'a mut [u8]);

/// Each tweak with its block.
#[inline(always)]
pub(super) fn each_block<'a>(
    tweaks: &'a [u8],
    blocks: &'a mut [u8],
) -> impl Iterator<Item = (u64, &'a mut [u8; 8])> {
    let tweaks = Array::<u8, U8>::slice_as_chunks(tweaks).0.iter();
    let blocks = Array::<u8, U8>::slice_as_chunks_mut(blocks).0;
    (tweaks.zip(blocks)).map(|(tweak, block)| (u64::from_be_bytes(tweak.0), &mut block.0))
}

impl VectorWork for Crypt<'_> {
    type Output = ();

    #[inline(always)]
    fn on_integers(self, mark: Watermark<'_>) {
        for (tweak, block) in each_block(self.1, self.2) {
            *block = soft::encrypt(mark, self.0, tweak, u64::from_be_bytes(*block)).to_be_bytes();
        }
    }

    #[cfg(simd)]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(self, proofs: (V, W), mark: Watermark<'_>) {
        let (Self(keys, tweaks, blocks), pass_len) = (self, sliced::pass_len::<W>());
        // A pass costs as much as three quarters of its blocks would without it.
        let len = blocks
            .len()
            .min((blocks.len() + pass_len / 4) / pass_len * pass_len);
        let ((many, few), (tweaks_of_many, tweaks)) =
            (blocks.split_at_mut(len), tweaks.split_at(len));
        if !many.is_empty() {
            sliced::crypt(proofs, mark, keys, tweaks_of_many, many);
        }
        permute::crypt(proofs.0, mark, keys, tweaks, few);
    }
}
