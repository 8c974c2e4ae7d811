//! The key schedule, and which kernel gets which blocks.

use super::circuit::Circuit;
use super::network::{self, Rounds, State, Through};
use super::sliced;
use super::spec::{LONG_KEY_SOURCES, MIXED_PAIR, Pair, SHORT_KEY_SOURCES, SIGMA, Sources, pair_of};
use crate::backend::arch::{Block, VectorWork, Watermark, Word, aes};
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
    backend: Backend,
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
            let [forwards, backwards] = &mut keys.orders;
            // Hiding the pointer stops LLVM from loading the key outside the guard.
            expand(guard, core::hint::black_box(key), forwards, backwards);
            wrap(keys)
        })
    }

    #[inline(always)]
    pub(crate) fn backend(&self) -> Backend {
        self.backend
    }

    /// Works on whole blocks in place.
    #[inline(always)]
    pub(crate) fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, blocks: &mut [u8]) {
        crypt(guard, &self.orders[usize::from(DECRYPT)], blocks);
    }
}

// This and `crypt` are not generic; `build.rs` says why, at `on_demand`.
#[cfg_attr(on_demand, inline)]
fn expand(guard: Guard<'_>, key: &[u8], forwards: &mut [Pair], backwards: &mut [Pair]) {
    guard.mark.note();
    let Some((left, rest)) = key.split_first_chunk() else {
        return;
    };
    let right = match (rest.first_chunk(), rest.first_chunk()) {
        (Some(whole), _) => u128::from_be_bytes(*whole),
        (_, Some(half)) => {
            let half = u64::from_be_bytes(*half);
            u128::from(half) << 64 | u128::from(!half)
        }
        _ => 0,
    };
    let values = &mut [
        pair_of(u128::from_be_bytes(*left)),
        pair_of(right),
        pair_of(0),
        pair_of(0),
    ];
    guard.with_vectors(Serial(Derive(values, !rest.is_empty())));

    let sources: &Sources = if rest.is_empty() {
        &SHORT_KEY_SOURCES
    } else {
        &LONG_KEY_SOURCES
    };
    for (pair, &source) in forwards.iter_mut().zip(sources) {
        *pair = cut(values, source);
    }
    if let (true, Some(pair)) = (rest.is_empty(), forwards.get_mut(MIXED_PAIR.0)) {
        pair[1] = cut(values, MIXED_PAIR.1)[1];
    }
    // The pairs at both ends are added to the whole block, so they keep their order within.
    for (index, (to, &[first, second])) in backwards.iter_mut().rev().zip(&*forwards).enumerate() {
        let is_end = index == 0 || index + 1 == forwards.len();
        *to = if is_end {
            [first, second]
        } else {
            [second, first]
        };
    }
}

/// This goes by quarters, since small processors call a routine to shift 128 bits.
#[inline(always)]
fn cut(values: &[Pair; 4], (value, rotation): (u8, u8)) -> Pair {
    let (quarters, bits) = (values[usize::from(value % 4)].as_flattened(), rotation % 32);
    let quarter = |index: usize| {
        let from = index + usize::from(rotation / 32);
        quarters[from % 4] << bits | quarters[(from + 1) % 4] >> 1 >> (31 - bits)
    };
    [[quarter(0), quarter(1)], [quarter(2), quarter(3)]]
}

/// Work for the rounds of one block.
trait SerialWork {
    fn on(self, rounds: impl Rounds<u32>);
}

/// Makes the third of the values from which subkeys are cut, and for a long key the fourth.
struct Derive<'a>(&'a mut [Pair; 4], bool);

impl SerialWork for Derive<'_> {
    #[inline(always)]
    fn on(self, rounds: impl Rounds<u32>) {
        let Self(values, is_long) = self;
        let mut state = values[0];
        // Each step adds a part of the key, and runs two rounds.
        for (step, (part, sigma)) in [1, 0, 1]
            .into_iter()
            .zip(&SIGMA)
            .enumerate()
            .take(2 + usize::from(is_long))
        {
            for (quarter, addend) in state
                .as_flattened_mut()
                .iter_mut()
                .zip(values[part].as_flattened())
            {
                *quarter ^= addend;
            }
            rounds.run(&mut state, core::slice::from_ref(sigma));
            values[2 + step / 2] = state;
        }
    }
}

struct Crypt<'a>(&'a [Pair], &'a mut [u8]);

impl SerialWork for Crypt<'_> {
    #[inline(always)]
    fn on(self, rounds: impl Rounds<u32>) {
        for block in Array::<u8, U16>::slice_as_chunks_mut(self.1).0 {
            let state = &mut pair_of(u128::from_be_bytes(block.0));
            network::crypt(rounds, state, self.0);
            block.0 = bytes_of(state);
        }
    }
}

#[inline(always)]
fn bytes_of(&[[a, b], [c, d]]: &State<u32>) -> Block {
    (u128::from(a) << 96 | u128::from(b) << 64 | u128::from(c) << 32 | u128::from(d)).to_be_bytes()
}

#[cfg_attr(on_demand, inline)]
fn crypt(guard: Guard<'_>, keys: &[Pair], blocks: &mut [u8]) {
    guard.with_vectors(Crypt(keys, blocks));
}

impl<'a> Crypt<'a> {
    /// Those blocks that are worth slicing on `W`, and the last few if a pass would cost more than they do alone.
    #[inline(always)]
    fn split<W: Word>(self) -> (&'a mut [u8], Serial<Self>) {
        const FEWEST_IN_A_PASS: usize = 3;
        let (Self(keys, blocks), pass_len) = (self, sliced::pass_len::<W>());
        let over = blocks.len() % pass_len;
        let alone = if over < 16 * FEWEST_IN_A_PASS {
            over
        } else {
            0
        };
        let (sliced, rest) = blocks.split_at_mut(blocks.len() - alone);
        (sliced, Serial(Self(keys, rest)))
    }
}

impl VectorWork for Crypt<'_> {
    type Output = ();

    #[inline(always)]
    fn on_integers(self, mark: Watermark<'_>) {
        if const { cfg!(skinny_romulus_compact) || usize::BITS < 32 } {
            return Serial(self).on_integers(mark);
        }
        let (keys, (blocks, rest)) = (self.0, self.split::<u32>());
        if !blocks.is_empty() {
            sliced::crypt(0u32, mark, Circuit, keys, blocks);
        }
        rest.on_integers(mark);
    }

    #[cfg(simd)]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(self, proofs: (V, W), mark: Watermark<'_>) {
        let (keys, (blocks, rest)) = (self.0, self.split::<W>());
        if !blocks.is_empty() {
            proofs
                .1
                .offer_aes(OnVector(proofs.1, mark, Self(keys, blocks)));
        }
        if !rest.0.1.is_empty() {
            rest.on_vectors(proofs, mark);
        }
    }
}

/// Chooses the rounds for such work.
struct Serial<K>(K);

impl<K: SerialWork> VectorWork for Serial<K> {
    type Output = ();

    #[inline(always)]
    fn on_integers(self, mark: Watermark<'_>) {
        on_circuit(mark, self.0);
    }

    #[cfg(simd)]
    #[inline(always)]
    fn on_vectors<V: Register, W: WordVector>(self, (proof, _): (V, W), mark: Watermark<'_>) {
        proof.offer_aes(OnVector(proof, mark, self));
    }
}

/// As a function of its own, this is compiled once for all backends.
#[inline(never)]
fn on_circuit(mark: Watermark<'_>, work: impl SerialWork) {
    mark.note();
    work.on(Through(Circuit));
}

#[cfg(simd)]
struct OnVector<'a, V, K>(V, Watermark<'a>, K);

#[cfg(simd)]
impl<V: Register, K: SerialWork> AesWork<V> for OnVector<'_, V, Serial<K>> {
    #[inline(always)]
    fn with_aes(self, aes: impl Aes<V>) {
        let Self(proof, mark, Serial(work)) = self;
        outlined!(proof, mark, |proof| work.on(OneBlock(proof, aes)));
    }

    #[inline(always)]
    fn without_aes(self) {
        self.2.on_integers(self.1);
    }
}

#[cfg(simd)]
impl<W: WordVector> AesWork<W> for OnVector<'_, W, Crypt<'_>> {
    #[inline(always)]
    fn with_aes(self, aes: impl Aes<W>) {
        let Self(proof, mark, Crypt(keys, blocks)) = self;
        sliced::crypt(proof, mark, ManyBlocks(aes), keys, blocks);
    }

    #[inline(always)]
    fn without_aes(self) {
        let Self(proof, mark, Crypt(keys, blocks)) = self;
        sliced::crypt(proof, mark, Circuit, keys, blocks);
    }
}

#[cfg(all(test, simd))]
mod tests {
    use super::*;

    /// Does what a processor without AES instructions would.
    struct OnCircuit<'a>(Crypt<'a>);

    impl VectorWork for OnCircuit<'_> {
        type Output = ();

        fn on_integers(self, mark: Watermark<'_>) {
            self.0.on_integers(mark);
        }

        fn on_vectors<V: Register, W: WordVector>(self, (_, wide): (V, W), mark: Watermark<'_>) {
            OnVector(wide, mark, self.0).without_aes();
        }
    }

    #[test]
    fn the_circuit_agrees_with_the_detected_kernel_on_every_vector() {
        for backend in Backend::available() {
            let keys = StoredKeys::<17>::make(backend, &[0x5c; 32], |keys| keys);
            let mut blocks: [u8; 16 * 37] = core::array::from_fn(|i| (i * 29 + i / 256) as u8);
            let mut expected = blocks;
            backend.guard(|guard| {
                keys.crypt::<false>(guard, &mut expected);
                guard.with_vectors(OnCircuit(Crypt(&keys.orders[0], &mut blocks)));
            });
            assert_eq!(blocks, expected, "{backend:?}");
        }
    }
}
