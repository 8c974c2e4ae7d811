//! Which kernel gets which blocks.

use super::blocks::{Blocks, word};
use super::bulk::{Fewest, SliceKernel, SliceWork};
use crate::backend::arch::{Block, Watermark};
use crate::backend::skinny::kernel::{BlockKernel, LaneCall, RoundKey, copy_into};
use crate::backend::skinny::{bitsliced::keys::prepare, dispatch::on_kernel, spec::MAX_ROUNDS};
use crate::backend::{Guard, dispatch, targets::Target};

/// Each size and direction has an entry that is not generic; `build.rs` says why, at `on_demand`.
macro_rules! entry_points {
    ($($name:ident: $bits:literal, $decrypt:literal;)+) => {
        #[inline(always)]
        pub(super) fn crypt<const BITS: usize, const DECRYPT: bool>(
            guard: Guard<'_>, keys: &[RoundKey], tweaks: &[u8], blocks: &mut [u8],
        ) {$(
            #[cfg_attr(on_demand, inline)]
            fn $name(guard: Guard<'_>, keys: &[RoundKey], tweaks: &[u8], blocks: &mut [u8]) {
                route::<$bits, $decrypt>(guard, keys, tweaks, blocks);
            }
            if const { BITS == $bits && DECRYPT == $decrypt } {
                $name(guard, keys, tweaks, blocks);
            }
        )+}
    };
}

entry_points! {
    encrypt_64: 4, false;
    decrypt_64: 4, true;
    encrypt_128: 8, false;
    decrypt_128: 8, true;
}

#[inline(always)]
fn route<const BITS: usize, const DECRYPT: bool>(
    guard: Guard<'_>,
    keys: &[RoundKey],
    tweaks: &[u8],
    blocks: &mut [u8],
) {
    let blocks = &mut Blocks::<BITS, DECRYPT> {
        tweak_words: usize::from(!tweaks.is_empty()) + usize::from(tweaks.len() > blocks.len()),
        tweaks,
        blocks,
    };
    let any_repays = &mut AnyRepays(blocks, false);
    dispatch!(guard, |T, isa| T::offer_slice_kernels(isa, any_repays));
    if any_repays.1 {
        guard.mark.outline(|| {
            let mut buffer = [[0; 2]; MAX_ROUNDS];
            let keys = copy_into(&mut buffer, keys);
            convert::<BITS, true>(guard, keys);
            prepare::<BITS>(keys);
            let bitslice = &mut Bitslice(guard.mark, keys, blocks);
            dispatch!(guard, |T, isa| T::offer_slice_kernels(isa, bitslice));
        });
    }
    if cfg!(simd) && blocks.blocks.len() > 2 * BITS {
        let blocks = &mut *blocks;
        on_kernel!(guard, |kernel| by_fours(kernel, keys, blocks));
    }
    on_kernel!(guard, |kernel| one_by_one(kernel, keys, blocks));
}

/// Finds out whether the round keys need converting at all.
struct AnyRepays<'a, 'b, const BITS: usize, const DECRYPT: bool>(
    &'a Blocks<'b, BITS, DECRYPT>,
    bool,
);

impl<const BITS: usize, const DECRYPT: bool> SliceWork for AnyRepays<'_, '_, BITS, DECRYPT> {
    #[inline(always)]
    fn offer<K: SliceKernel>(&mut self, _: K, fewest: Fewest) {
        self.1 |= fewest.is_reached_by::<K, BITS, DECRYPT>(self.0);
    }
}

/// Takes blocks for as long as bitslicing pays.
struct Bitslice<'a, 'b, const BITS: usize, const DECRYPT: bool>(
    Watermark<'a>,
    &'a [RoundKey],
    &'a mut Blocks<'b, BITS, DECRYPT>,
);

impl<const BITS: usize, const DECRYPT: bool> SliceWork for Bitslice<'_, '_, BITS, DECRYPT> {
    #[inline(always)]
    fn offer<K: SliceKernel>(&mut self, kernel: K, fewest: Fewest) {
        let (&mut Self(mark, keys, ref mut rest), pass) = (self, 16 * K::LANES);
        while fewest.is_reached_by::<K, BITS, DECRYPT>(rest) {
            let blocks = rest.take(pass.max(rest.blocks.len() / pass * pass));
            kernel.crypt(mark, keys, blocks);
        }
    }
}

/// See [`BlockKernel::convert`].
#[inline(always)]
pub(super) fn convert<const BITS: usize, const TO_CELLS: bool>(
    guard: Guard<'_>,
    keys: &mut [RoundKey],
) {
    on_kernel!(guard, |kernel| kernel.convert::<BITS, TO_CELLS>(keys));
}

#[inline(always)]
fn one_by_one<K: BlockKernel, const BITS: usize, const DECRYPT: bool>(
    kernel: K,
    keys: &[RoundKey],
    blocks: &mut Blocks<'_, BITS, DECRYPT>,
) {
    while !blocks.blocks.is_empty() {
        let one = blocks.take(2 * BITS);
        let input = &word::<BITS>(one.blocks, 0);
        let output = match one.tweak_words {
            0 => kernel.crypt::<BITS, DECRYPT>(keys, None, input),
            _ => kernel.crypt::<BITS, DECRYPT>(keys, Some(&one.tweak(0)), input),
        };
        put::<BITS>(one.blocks, 0, &output);
    }
}

/// Takes blocks four at a time, or the last two or three, where the kernel gains by that.
#[inline(always)]
fn by_fours<K: BlockKernel, const BITS: usize, const DECRYPT: bool>(
    kernel: K,
    keys: &[RoundKey],
    blocks: &mut Blocks<'_, BITS, DECRYPT>,
) {
    while const { K::TAKES_FOUR } && blocks.blocks.len() > 2 * BITS {
        let (four, mut calls) = (blocks.take(4 * 2 * BITS), [LaneCall::BLANK; 4]);
        unroll!(LANE in [0, 1, 2, 3] {
            calls[LANE].block = word::<BITS>(four.blocks, LANE);
            [calls[LANE].tweakey[0], calls[LANE].tweakey[1]] = four.tweak(LANE);
        });
        kernel.crypt_four::<BITS, DECRYPT>(keys, four.tweak_words > 0, &mut calls);
        unroll!(LANE in [0, 1, 2, 3] {
            put::<BITS>(four.blocks, LANE, &calls[LANE].block);
        });
    }
}

/// The reverse of [`word`], where `blocks` has room.
#[inline(always)]
fn put<const BITS: usize>(blocks: &mut [u8], index: usize, block: &Block) {
    if let Some(place) = blocks.get_mut(2 * BITS * index..2 * BITS * (index + 1)) {
        match place.first_chunk_mut() {
            Some(whole) => *whole = crate::mode::copy(block),
            None => place.copy_from_slice(&block[..2 * BITS]),
        }
    }
}
