//! Stored subkeys, and which kernel gets which blocks.

use super::circuit::{Circuit, OnIntegers};
use super::network::{self, Rounds, Through};
use super::spec::{Pair, pair_of};
use super::{schedule::expand, sliced};
use crate::backend::arch::{VectorWork, Watermark, Word, aes, block_of};
use crate::backend::{Backend, Guard};
use crate::wipe::wipe;
use cipher::{Array, consts::U16};
#[cfg(simd)]
use {
    super::by_aes::{ManyBlocks, OneBlock},
    crate::backend::arch::aes::{Aes, AesWork},
    crate::backend::arch::{Register, WordVector},
};

/// The subkeys in the order of encryption, and in that of decryption.
#[derive(Clone)]
pub(crate) struct StoredKeys<const PAIRS: usize> {
    orders: [[Pair; PAIRS]; 2],
    pub(crate) backend: Backend,
}

impl<const PAIRS: usize> Drop for StoredKeys<PAIRS> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.orders, [[[[0; 2]; 2]; PAIRS]; 2]);
    }
}

impl<const PAIRS: usize> StoredKeys<PAIRS> {
    /// `wrap` must make the whole public object, since wrapping it afterwards would be a move.
    #[inline(always)]
    pub(crate) fn make<T>(backend: Backend, key: &[u8], wrap: impl FnOnce(Self) -> T) -> T {
        aes::detect();
        backend.guard(|guard| {
            let orders = [[[[0; 2]; 2]; PAIRS]; 2];
            let mut keys = Self { orders, backend };
            // Hiding the pointer stops LLVM from loading the key outside the guard.
            let (key, [forwards, backwards]) = (core::hint::black_box(key), &mut keys.orders);
            expand(guard.mark, key, [forwards, backwards]);
            wrap(keys)
        })
    }

    /// Works on whole blocks in place.
    #[inline(always)]
    pub(crate) fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, blocks: &mut [u8]) {
        crypt(guard, &self.orders[usize::from(DECRYPT)], blocks);
    }
}

// This is not generic; `build.rs` says why, at `on_demand`.
#[cfg_attr(on_demand, inline)]
fn crypt(guard: Guard<'_>, keys: &[Pair], blocks: &mut [u8]) {
    guard.with_vectors(Crypt(keys, blocks));
}

struct Crypt<'a>(&'a [Pair], &'a mut [u8]);

impl Crypt<'_> {
    /// Splits into the blocks to slice on `W`, and a tail that is too short to repay a pass.
    #[inline(always)]
    fn split<W: Word>(self) -> [Self; 2] {
        const FEWEST_IN_A_PASS: usize = 3;
        let (Self(keys, blocks), pass_len) = (self, sliced::pass_len::<W>());
        let over = blocks.len() % pass_len;
        let alone = if over < 16 * FEWEST_IN_A_PASS {
            over
        } else {
            0
        };
        let (many, few) = blocks.split_at_mut(blocks.len() - alone);
        [Self(keys, many), Self(keys, few)]
    }

    #[inline(always)]
    fn one_by_one(self, rounds: impl Rounds<u32>) {
        for block in Array::<u8, U16>::slice_as_chunks_mut(self.1).0 {
            let state = &mut pair_of(u128::from_be_bytes(block.0));
            network::crypt(rounds, state, self.0);
            let [[a, b], [c, d]] = *state;
            block.0 = block_of([
                a.swap_bytes(),
                b.swap_bytes(),
                c.swap_bytes(),
                d.swap_bytes(),
            ]);
        }
    }

    /// As a function of its own, this is compiled once for all backends.
    #[inline(never)]
    fn one_by_one_on_circuit(self, mark: Watermark<'_>) {
        mark.note();
        self.one_by_one(Through(OnIntegers(mark)));
    }
}

impl VectorWork for Crypt<'_> {
    type Output = ();

    #[inline(always)]
    fn on_integers(self, mark: Watermark<'_>) {
        if const { cfg!(skinny_romulus_compact) || usize::BITS < 32 } {
            return self.one_by_one_on_circuit(mark);
        }
        let [Self(keys, many), few] = self.split::<u32>();
        if !many.is_empty() {
            sliced::crypt(0u32, mark, Circuit, keys, many);
        }
        few.one_by_one_on_circuit(mark);
    }

    #[cfg(simd)]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(self, (narrow, wide): (V, W), mark: Watermark<'_>) {
        let [many, few] = self.split::<W>();
        if !many.1.is_empty() {
            wide.offer_aes(Many(wide, mark, many));
        }
        if !few.1.is_empty() {
            narrow.offer_aes(Few(narrow, mark, few));
        }
    }
}

#[cfg(simd)]
struct Few<'a, V>(V, Watermark<'a>, Crypt<'a>);

#[cfg(simd)]
impl<V: Register> AesWork<V> for Few<'_, V> {
    #[inline(always)]
    fn with_aes(self, aes: impl Aes<V>) {
        let Self(proof, mark, work) = self;
        outlined!(proof, mark, |proof| work.one_by_one(OneBlock(proof, aes)));
    }

    #[inline(always)]
    fn without_aes(self) {
        self.2.one_by_one_on_circuit(self.1);
    }
}

#[cfg(simd)]
struct Many<'a, W>(W, Watermark<'a>, Crypt<'a>);

#[cfg(simd)]
impl<W: WordVector> AesWork<W> for Many<'_, W> {
    #[inline(always)]
    fn with_aes(self, aes: impl Aes<W>) {
        sliced::crypt(self.0, self.1, ManyBlocks(aes), self.2.0, self.2.1);
    }

    #[inline(always)]
    fn without_aes(self) {
        sliced::crypt(self.0, self.1, Circuit, self.2.0, self.2.1);
    }
}
