//! Any variant as a block cipher with stored round keys: which kernel gets which blocks.

use super::bitsliced::Bulk;
use super::dispatch::run;
use super::kernel::{Blocks, Job, Kernel, LaneCall, RoundKey, word};
use super::spec::MAX_ROUNDS;
use crate::backend::arch::{Backend, Block, Guard, Width};
use crate::wipe::wipe;

/// The round keys of one variant, in the form of the backend that made them.
#[derive(Clone)]
#[repr(C, align(16))]
pub(crate) struct StoredKeys<const BITS: usize, const ROUNDS: usize> {
    keys: [RoundKey; ROUNDS],
    backend: Backend,
}

impl<const BITS: usize, const ROUNDS: usize> Drop for StoredKeys<BITS, ROUNDS> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.keys, [[0; 2]; ROUNDS]);
    }
}

/// What [`StoredKeys`] can do. It is a trait so that generic code need not name the sizes.
pub(crate) trait BlockCipher {
    fn backend(&self) -> Backend;

    /// `tweaks` is empty, or has the same number of words, one or two, for each block. The guard
    /// must be that of [`Self::backend`].
    fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, tweaks: &[u8], blocks: &mut [u8]);
}

impl<const BITS: usize, const ROUNDS: usize> StoredKeys<BITS, ROUNDS> {
    /// Expands the tweakey that is `tweak_words` of zeros and then `key`.
    ///
    /// `wrap` turns the keys into the caller's type inside the guard, since doing so afterwards
    /// would leave a copy of them on the stack.
    #[inline(always)]
    pub(crate) fn wrapped<T>(
        guard: Guard<'_>,
        tweak_words: usize,
        key: &[u8],
        wrap: impl Fn(Self) -> T,
    ) -> T {
        let job = &Expand::<_, BITS, ROUNDS> {
            tweak_words,
            key,
            backend: guard.backend(),
            wrap,
        };
        run(guard, job)
    }

    /// Sets the "tweak present" bit, which adds 2 to the third cell in every round.
    pub(crate) fn flag_tweak(&mut self, guard: Guard<'_>) {
        run(guard, Convert::<BITS, true>(&mut self.keys));
        for [first_row, _] in &mut self.keys {
            *first_row ^= 0x02 << 16;
        }
        run(guard, Convert::<BITS, false>(&mut self.keys));
    }
}

/// Each size and direction has an entry that is not generic; `build.rs` says why, at `on_demand`.
macro_rules! entry_points {
    ($($bits:literal: $encrypt:ident, $decrypt:ident;)+) => {$(
        entry_points!($encrypt, $bits, false);
        entry_points!($decrypt, $bits, true);

        impl<const ROUNDS: usize> BlockCipher for StoredKeys<$bits, ROUNDS> {
            #[inline(always)]
            fn backend(&self) -> Backend {
                self.backend
            }

            #[inline(always)]
            fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, tweaks: &[u8], blocks: &mut [u8]) {
                debug_assert!(guard.backend() == self.backend);
                match DECRYPT {
                    false => $encrypt(guard, &self.keys, tweaks, blocks),
                    true => $decrypt(guard, &self.keys, tweaks, blocks),
                }
            }
        }
    )+};
    ($name:ident, $bits:literal, $decrypt:literal) => {
        #[cfg_attr(on_demand, inline)]
        fn $name(guard: Guard<'_>, keys: &[RoundKey], tweaks: &[u8], blocks: &mut [u8]) {
            crypt::<$bits, $decrypt>(guard, keys, tweaks, blocks);
        }
    };
}

entry_points! {
    4: encrypt_64, decrypt_64;
    8: encrypt_128, decrypt_128;
}

#[inline(always)]
fn crypt<const BITS: usize, const DECRYPT: bool>(
    guard: Guard<'_>,
    keys: &[RoundKey],
    tweaks: &[u8],
    blocks: &mut [u8],
) {
    #[cfg(all(isa = "x86", unoptimized, not(miri)))]
    let guard = guard.narrowed();
    let blocks = &mut Blocks::<BITS, DECRYPT> {
        tweak_words: usize::from(!tweaks.is_empty()) + usize::from(tweaks.len() > blocks.len()),
        tweaks,
        blocks,
    };
    if blocks.best_width(guard).is_some() {
        guard.mark.outline(|| blocks.run_bitsliced(guard, keys));
    }
    if cfg!(simd) && blocks.blocks.len() > 2 * BITS {
        run(guard, ByFours(keys, blocks));
    }
    run(guard, OneByOne(keys, blocks));
}

impl<const BITS: usize, const DECRYPT: bool> Blocks<'_, BITS, DECRYPT> {
    /// The widest word that these blocks repay. A lane is 16 bytes: one block, or two short ones.
    #[inline(always)]
    fn best_width(&self, guard: Guard<'_>) -> Option<&'static Width> {
        let widths = guard.backend().tuning().widths.iter();
        widths.rev().find(|width| match self.tweak_words {
            0 => self.blocks.len() / 16 >= width.fewest_plain,
            _ => self.blocks.len() / 16 >= width.fewest_tweaked,
        })
    }

    /// Takes blocks for as long as bitslicing pays.
    #[inline(always)]
    fn run_bitsliced(&mut self, guard: Guard<'_>, stored: &[RoundKey]) {
        let mut keys = [[0; 2]; MAX_ROUNDS];
        let keys = super::kernel::copy_into(&mut keys, stored);
        run(guard, Convert::<BITS, true>(keys));
        while let Some(width) = self.best_width(guard) {
            let pass = 16 * width.lanes;
            // The width is a power of two, and firmware may have no divider.
            let blocks = self.take(pass.max(self.blocks.len() & !(pass - 1)));
            guard.run_on_words(width.lanes, Bulk { keys, blocks });
        }
    }
}

struct Expand<'a, F, const BITS: usize, const ROUNDS: usize> {
    tweak_words: usize,
    key: &'a [u8],
    backend: Backend,
    wrap: F,
}

impl<F, const BITS: usize, const ROUNDS: usize> Expand<'_, F, BITS, ROUNDS> {
    #[inline(always)]
    fn word(&self, index: usize) -> Block {
        match index.checked_sub(self.tweak_words) {
            Some(index) => word::<BITS>(self.key, index),
            None => [0; 16],
        }
    }
}

impl<F, T, const BITS: usize, const ROUNDS: usize> Job for &Expand<'_, F, BITS, ROUNDS>
where
    F: Fn(StoredKeys<BITS, ROUNDS>) -> T,
{
    type Output = T;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> T {
        let keys = kernel.expand::<BITS, ROUNDS>(&[self.word(0), self.word(1), self.word(2)]);
        let backend = self.backend;
        (self.wrap)(StoredKeys { keys, backend })
    }
}

struct Convert<'a, const BITS: usize, const TO_CELLS: bool>(&'a mut [RoundKey]);

impl<const BITS: usize, const TO_CELLS: bool> Job for Convert<'_, BITS, TO_CELLS> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        kernel.convert::<BITS, TO_CELLS>(self.0);
    }
}

struct OneByOne<'a, 'b, const BITS: usize, const DECRYPT: bool>(
    &'a [RoundKey],
    &'a mut Blocks<'b, BITS, DECRYPT>,
);

impl<const BITS: usize, const DECRYPT: bool> Job for OneByOne<'_, '_, BITS, DECRYPT> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Self(keys, blocks) = self;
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
}

/// Takes blocks four at a time, or the last two or three, where the kernel gains by that.
struct ByFours<'a, 'b, const BITS: usize, const DECRYPT: bool>(
    &'a [RoundKey],
    &'a mut Blocks<'b, BITS, DECRYPT>,
);

impl<const BITS: usize, const DECRYPT: bool> Job for ByFours<'_, '_, BITS, DECRYPT> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Self(keys, blocks) = self;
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
}

/// The reverse of [`word`], where `blocks` has room.
#[inline(always)]
fn put<const BITS: usize>(blocks: &mut [u8], index: usize, block: &Block) {
    if let Some(place) = blocks.get_mut(2 * BITS * index..2 * BITS * (index + 1)) {
        place.copy_from_slice(&block[..2 * BITS]);
    }
}
