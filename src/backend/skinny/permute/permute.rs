//! SKINNY-128 with one block in one vector.
//!
//! The approach is that of Adomnicai, Minematsu and Shigeri, "Fast Skinny-128 SIMD Implementations
//! for Sequential Modes of Operation", with a shorter round.

use super::layout::{MIXES, PERIOD};
use super::sbox;
use super::schedule::{Fresh, OCTETS, Octet};
use super::vector::{ByteMap, Nibbles, Register, Table, Vector, byte_map};
use crate::backend::{Block, Form, HalfTk1, Kernel, PLUS_ROUNDS, spec};
use crate::wipe::wipe;
use core::hint::black_box;

/// Below this many calls, a schedule costs more to store and wipe than to compute each time.
const CALLS_WORTH_STORING: usize = if cfg!(isa = "x86") { 16 } else { 3 };

/// The vector-permute kernel. It holds a vector as proof that the instructions exist.
#[derive(Clone, Copy)]
pub(crate) struct Permute<V>(pub(crate) V);

pub(crate) struct Schedule<V, const ROUNDS: usize> {
    tk2: V,
    tk3: V,
    /// For each round, its constants and the shares of TK2 and TK3.
    stored: Option<[Table; ROUNDS]>,
}

impl<V, const ROUNDS: usize> Drop for Schedule<V, ROUNDS> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(stored) = &mut self.stored {
            wipe(stored, [Table::ZERO; ROUNDS]);
        }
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
    mixes[STEP].apply_in::<V, STEP>(sbox::substitute(state), key)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn encrypt_on_the_fly<V: Vector, const ROUNDS: usize>([tk1, tk2, tk3]: [V; 3], block: V) -> V {
    let mut fresh = Fresh::new(tk1, Some(tk2), Some(tk3));
    rounds!(ROUNDS, block, |octet, STEP, _| fresh.key::<STEP>(octet))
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

impl<V: Register> Form for Permute<V> {
    type State = V;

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
}

impl<V: Register> Kernel for Permute<V> {
    type Schedule<const ROUNDS: usize> = Schedule<V, ROUNDS>;

    #[inline(always)]
    fn schedule<const ROUNDS: usize>(self, tk2: V, tk3: V) -> Schedule<V, ROUNDS> {
        Schedule {
            tk2,
            tk3,
            stored: None,
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn expect_calls<const ROUNDS: usize>(self, schedule: &mut Schedule<V, ROUNDS>, calls: usize) {
        if calls < CALLS_WORTH_STORING {
            return;
        }
        let zero = self.0.broadcast(&[0; 16]);
        let mut fresh = Fresh::new(zero, Some(schedule.tk2), Some(schedule.tk3));
        let stored = schedule.stored.insert([Table::ZERO; ROUNDS]);
        // With known tables the loop is unrolled, and spills more than it stores.
        for (keys, octet) in stored.chunks_exact_mut(PERIOD).zip(black_box(&OCTETS)) {
            unroll!(STEP in [0, 1, 2, 3, 4, 5, 6, 7] {
                keys[STEP] = Table(fresh.key::<STEP>(octet).to_block());
            });
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<V, ROUNDS>,
        tk1: HalfTk1,
        block: V,
    ) -> V {
        let tk1 = self.load(&tk1.to_block());
        let Some(stored) = &schedule.stored else {
            return encrypt_on_the_fly::<V, ROUNDS>([tk1, schedule.tk2, schedule.tk3], block);
        };
        rounds!(ROUNDS, block, |octet, STEP, round| {
            with_half_tk1::<V, STEP>(tk1, octet, &stored[round])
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
        let tk1 = self.load(&tk1.to_block());
        let Some(stored) = &schedule.stored else {
            return encrypt_on_the_fly::<V, ROUNDS>([tk1, tk2, schedule.tk3], block);
        };
        // The schedule is linear, so adding the stored TK2 again removes it.
        let mut fresh = Fresh::new(tk1, Some(tk2 ^ schedule.tk2), None);
        rounds!(ROUNDS, block, |octet, STEP, round| {
            fresh.share::<STEP>(octet).xor_table(&stored[round])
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
        let (tk1, blocks) = (
            [self.load(&tk1[0].to_block()), self.load(&tk1[1].to_block())],
            first.join(second),
        );
        let Some(stored) = &schedule.stored else {
            let (tk2, tk3) = (schedule.tk2.join(tk2), schedule.tk3.join(schedule.tk3));
            let tweakey = [tk1[0].join(tk1[1]), tk2, tk3];
            return V::split(encrypt_on_the_fly::<_, ROUNDS>(tweakey, blocks));
        };
        let mut fresh = Fresh::new(tk1[1], Some(tk2 ^ schedule.tk2), None);
        V::split(rounds!(ROUNDS, blocks, |octet, STEP, round| {
            let second = fresh.share::<STEP>(octet).xor_table(&stored[round]);
            with_half_tk1::<V, STEP>(tk1[0], octet, &stored[round]).join(second)
        }))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt_twins(self, [tk1, tk2, tk3]: [V; 3], [first, second]: [V; 2]) -> [V; 2] {
        let mut fresh = Fresh::new(tk1, Some(tk2), Some(tk3));
        V::split(rounds!(
            PLUS_ROUNDS,
            first.join(second),
            |octet, STEP, _| {
                let key = fresh.key::<STEP>(octet);
                key.join(key)
            }
        ))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn encrypt_fork(self, tk1: HalfTk1, tk3: V, block: V) -> [V; 2] {
        let mut fresh = Fresh::new(self.load(&tk1.to_block()), None, Some(tk3));
        V::split(rounds!(PLUS_ROUNDS, block.join(block), |octet, STEP, _| {
            let key = fresh.key::<STEP>(octet);
            match STEP % 2 {
                0 => key.join(key.xor_table(&octet.forks[STEP / 2])),
                _ => key.join(key),
            }
        }))
    }
}
