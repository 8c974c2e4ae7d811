//! SKINNY-128 with one block in one vector.
//!
//! The approach is that of Adomnicai, Minematsu and Shigeri, "Fast Skinny-128 SIMD Implementations
//! for Sequential Modes of Operation", with a shorter round.

use super::layout::{MIXES, PERIOD};
use super::sbox;
use super::schedule::{Fresh, OCTETS, Octet};
use super::vector::{ByteMap, Nibbles, Register, Table, Vector, byte_map};
use crate::backend::{Block, HalfTk1, Kernel, PLUS_ROUNDS, spec};
use crate::wipe::wipe;
use core::hint::black_box;

/// The vector-permute kernel. It holds a vector as proof that the instructions exist.
#[derive(Clone, Copy)]
pub(crate) struct Permute<V>(pub(crate) V);

/// The round constants and the shares of TK2 and TK3, for each round.
pub(crate) struct Schedule<V, const ROUNDS: usize> {
    keys: [Table; ROUNDS],
    tk2: V,
}

impl<V, const ROUNDS: usize> Drop for Schedule<V, ROUNDS> {
    #[inline(always)]
    fn drop(&mut self) {
        wipe(&mut self.keys, [Table::ZERO; ROUNDS]);
    }
}

/// Runs `$rounds` rounds on `$state`. `$key` gives the key of round `$round`, which is number
/// `$step` of `$octet`.
macro_rules! rounds {
    ($rounds:expr, $state:expr, |$octet:ident, $step:ident, $round:pat_param| $key:expr) => {{
        let mut state = $state;
        for index in 0..$rounds / PERIOD {
            let $octet = &OCTETS[index];
            unroll!($step in [0, 1, 2, 3, 4, 5, 6, 7] {
                let $round = PERIOD * index + $step;
                state = round::<_, $step>(state, $octet, $key);
            });
        }
        state
    }};
}

#[cfg_attr(not(unoptimized), inline(always))]
fn round<V: Vector, const STEP: usize>(state: V, octet: &Octet, key: V) -> V {
    // NEON has the registers to keep the shuffles; x86 would copy them to the stack.
    let mixes = if cfg!(isa = "x86") {
        &octet.mixes
    } else {
        &MIXES
    };
    mixes[STEP].apply::<V, STEP>(sbox::substitute(state), key)
}

/// The round key for a half TK1 and a stored share.
#[cfg_attr(not(unoptimized), inline(always))]
fn with_half_tk1<V: Vector, const STEP: usize>(tk1: V, octet: &Octet, stored: &Table) -> V {
    if STEP % 2 == 0 {
        tk1.gather(&octet.gathers[STEP]).xor_table(stored)
    } else {
        tk1.broadcast(&stored.0)
    }
}

impl<V: Register> Kernel for Permute<V> {
    type State = V;
    type Schedule<const ROUNDS: usize> = Schedule<V, ROUNDS>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, block: &Block) -> V {
        sbox::encode_vector(self.0.broadcast(block))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, state: V) -> Block {
        sbox::decode_vector(state).to_block()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn output_map(self, state: V) -> V {
        const MAP: ByteMap = byte_map!(|byte| sbox::encode(spec::output_map(sbox::decode(byte))));
        Nibbles::of(state).map(&MAP)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn schedule<const ROUNDS: usize>(self, tk2: V, tk3: V) -> Schedule<V, ROUNDS> {
        let mut schedule = Schedule {
            keys: [Table::ZERO; ROUNDS],
            tk2,
        };
        let mut fresh = Fresh::new(self.0.broadcast(&[0; 16]), Some(tk2), Some(tk3));
        for (keys, octet) in schedule
            .keys
            .chunks_exact_mut(PERIOD)
            .zip(black_box(&OCTETS))
        {
            unroll!(STEP in [0, 1, 2, 3, 4, 5, 6, 7] {
                let key = fresh.share::<STEP>(octet).xor_table(&octet.constants[STEP]);
                keys[STEP] = Table(key.to_block());
            });
        }
        schedule
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<V, ROUNDS>,
        tk1: HalfTk1,
        block: V,
    ) -> V {
        let tk1 = self.load(&tk1.to_block());
        rounds!(ROUNDS, block, |octet, STEP, round| {
            with_half_tk1::<V, STEP>(tk1, octet, &schedule.keys[round])
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt_with_tk2<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<V, ROUNDS>,
        tk1: HalfTk1,
        tk2: V,
        block: V,
    ) -> V {
        // The schedule is linear, so adding the scheduled TK2 again removes it.
        let mut fresh = Fresh::new(self.load(&tk1.to_block()), Some(tk2 ^ schedule.tk2), None);
        rounds!(ROUNDS, block, |octet, STEP, round| {
            fresh.share::<STEP>(octet).xor_table(&schedule.keys[round])
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt_both<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<V, ROUNDS>,
        tk1: [HalfTk1; 2],
        tk2: V,
        [first, second]: [V; 2],
    ) -> [V; 2] {
        let tk1 = [self.load(&tk1[0].to_block()), self.load(&tk1[1].to_block())];
        let mut fresh = Fresh::new(tk1[1], Some(tk2 ^ schedule.tk2), None);
        V::split(rounds!(ROUNDS, first.join(second), |octet, STEP, round| {
            let stored = &schedule.keys[round];
            let second = fresh.share::<STEP>(octet).xor_table(stored);
            with_half_tk1::<V, STEP>(tk1[0], octet, stored).join(second)
        }))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt_twins(self, [tk1, tk2, tk3]: [V; 3], [first, second]: [V; 2]) -> [V; 2] {
        let mut fresh = Fresh::new(tk1, Some(tk2), Some(tk3));
        V::split(rounds!(
            PLUS_ROUNDS,
            first.join(second),
            |octet, STEP, _| {
                let key = fresh.share::<STEP>(octet).xor_table(&octet.constants[STEP]);
                key.join(key)
            }
        ))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt_fork(self, tk1: HalfTk1, tk3: V, block: V) -> [V; 2] {
        let mut fresh = Fresh::new(self.load(&tk1.to_block()), None, Some(tk3));
        V::split(rounds!(PLUS_ROUNDS, block.join(block), |octet, STEP, _| {
            let key = fresh.share::<STEP>(octet).xor_table(&octet.constants[STEP]);
            match STEP % 2 {
                0 => key.join(key.xor_table(&octet.forks[STEP / 2])),
                _ => key.join(key),
            }
        }))
    }
}
