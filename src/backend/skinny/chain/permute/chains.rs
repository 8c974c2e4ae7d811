//! The kernel: the calls of Romulus, with the rounds unrolled over one period of the layout.

use super::layout::{MIXES, PERIOD};
use super::sbox::Sbox;
use super::sbox_nibble::Nibble;
use super::tables::{Period, RoundPair};
use super::{schedule::OnTheFly, stored};
use crate::backend::arch::{Block, Nibbles, Register, Table, Two, Vector, Watermark, byte_map};
use crate::backend::skinny::kernel::{
    BlockKernel, ChainKernel, Encoding, Enter, HalfTk1, LaneCall, PLUS_ROUNDS, RoundKey,
};
use crate::backend::skinny::spec;
use core::{hint::black_box, marker::PhantomData};

/// What suits a backend's processors.
pub(crate) trait Tuning<V>: Copy {
    /// The unrelated calls that are made at once: 2, 4 or 8.
    const LANES: usize;
    /// From this many calls under one key and nonce, the round keys are stored. For fewer, they are
    /// computed in the gaps of each round.
    const CALLS_WORTH_STORING: usize = 16;
    /// Whether there are registers enough to hold the sixteen shuffles. Otherwise the compiler would
    /// copy them to the stack, and it is cheaper to read them from a table.
    const HOLDS_SHUFFLES: bool = false;

    /// [`ChainKernel::encrypt`], if the backend has a faster one than the compiler makes.
    #[inline(always)]
    fn encrypt<const ROUNDS: usize>(
        _: &mut Schedule<V, ROUNDS>,
        _tk1: V,
        _tk2: Option<V>,
        _block: V,
    ) -> Option<V> {
        None
    }
}

/// `S` is the circuit for the 8-bit S-box. It holds a vector only as proof that the instructions exist.
#[derive(Clone, Copy)]
pub(crate) struct Permute<V, S, T>(V, PhantomData<(S, T)>);

impl<V: Register, S: Sbox, T: Tuning<V>> Enter<'_> for Permute<V, S, T> {
    type Proof = V;

    #[inline(always)]
    fn new(proof: V, _: Watermark<'_>) -> Self {
        Self(proof, PhantomData)
    }
}

pub(crate) struct Schedule<V, const ROUNDS: usize> {
    pub(super) tk2: V,
    pub(super) tk3: V,
    /// For each round, its constants and the shares of TK2 and TK3, after the linear layer.
    pub(super) stored: Option<[Table; ROUNDS]>,
}

/// Runs `$rounds` rounds on `$state`. `$key` gives the key of round number `$round`, which is the
/// even or the `$odd` one of `$pair`. A closure would not be inlined where the vectors work.
macro_rules! rounds {
    ($rounds:expr, $state:expr, |$pair:ident, $odd:ident, $round:pat_param| $key:expr) => {{
        let mut state = $state;
        for (index, period) in S::tables().periods[..$rounds / PERIOD].iter().enumerate() {
            unroll!(STEP in [0, 1, 2, 3, 4, 5, 6, 7] {
                let ($pair, $odd, $round) = (&period.pairs[STEP / 2], STEP % 2, PERIOD * index + STEP);
                state = Self::round::<_, STEP>(state, period, $key);
            });
        }
        state
    }};
}

impl<V: Register, S: Sbox, T: Tuning<V>> Permute<V, S, T> {
    #[inline(always)]
    fn round<W: Vector, const STEP: usize>(state: W, period: &Period, key: W) -> W {
        let mix = match T::HOLDS_SHUFFLES {
            true => &MIXES[STEP],
            false => &period.mixes[STEP],
        };
        mix.apply_in::<W, STEP>(S::substitute(state), key)
    }

    #[inline(always)]
    fn on_the_fly<W: Vector, const ROUNDS: usize>([tk1, tk2, tk3]: [W; 3], block: W) -> W {
        let mut words = OnTheFly::<W, S>::new(tk1, Some(tk2), Some(tk3));
        rounds!(ROUNDS, block, |pair, odd, _| words.key(pair, odd))
    }

    /// The round key for a half TK1 and a stored share.
    #[inline(always)]
    fn with_half_tk1(tk1: V, pair: &RoundPair, odd: usize, stored: &Table) -> V {
        match odd {
            0 => tk1.gather(&pair.gathers[0]).xor_table(stored),
            _ => tk1.broadcast(&stored.0),
        }
    }

    /// The tweakey and then the block of lanes `first` and `first + 1`. The last lane stands in for
    /// any that are missing.
    #[inline(always)]
    fn load_two(self, calls: &[LaneCall], first: usize, last: &LaneCall) -> [V::Pair; 4] {
        let (a, b) = (
            calls.get(first).unwrap_or(last),
            calls.get(first + 1).unwrap_or(last),
        );
        let mut words = [self.0.broadcast(&a.block).join(self.0.broadcast(&b.block)); 4];
        unroll!(WORD in [0, 1, 2] {
            words[WORD] = self.0.broadcast(&a.tweakey[WORD]).join(self.0.broadcast(&b.tweakey[WORD]));
        });
        words
    }

    #[inline(always)]
    fn load_four(self, calls: &[LaneCall], first: usize, last: &LaneCall) -> [V::Quad; 4] {
        let (a, b) = (
            self.load_two(calls, first, last),
            self.load_two(calls, first + 2, last),
        );
        let mut words = [V::join_pairs(a[3], b[3]); 4];
        unroll!(WORD in [0, 1, 2] {
            words[WORD] = V::join_pairs(a[WORD], b[WORD]);
        });
        words
    }

    #[inline(always)]
    fn encrypt_loaded<W: Vector>([tk1, tk2, tk3, block]: [W; 4]) -> W {
        let tweakey = [S::recode(tk1), S::recode(tk2), S::recode(tk3)];
        S::recode(Self::on_the_fly::<W, PLUS_ROUNDS>(
            tweakey,
            S::recode(block),
        ))
    }

    #[inline(always)]
    fn under_stored<W: Vector, const BITS: usize, const DECRYPT: bool>(
        keys: &[RoundKey],
        tweak: Option<[W; 2]>,
        blocks: W,
    ) -> W {
        match const { BITS } {
            4 => stored::crypt::<W, Nibble, DECRYPT>(keys, tweak, blocks),
            _ => stored::crypt::<W, S, DECRYPT>(keys, tweak, blocks),
        }
    }

    #[inline(always)]
    fn store_two(blocks: V::Pair, calls: &mut [LaneCall], first: usize) {
        for (call, block) in calls.iter_mut().skip(first).zip(V::split(blocks)) {
            call.block = block.to_block();
        }
    }

    #[inline(always)]
    fn store_four(blocks: V::Quad, calls: &mut [LaneCall], first: usize) {
        let pairs = V::split_quad(blocks);
        Self::store_two(pairs[0], calls, first);
        Self::store_two(pairs[1], calls, first + 2);
    }
}

impl<V: Register, S: Sbox, T: Tuning<V>> Encoding for Permute<V, S, T> {
    type State = V;

    #[inline(always)]
    fn load(self, block: &Block) -> V {
        S::recode(self.0.broadcast(block))
    }

    #[inline(always)]
    fn store(self, state: V) -> Block {
        S::recode(state).to_block()
    }

    #[inline(always)]
    fn output_map(self, state: V) -> V {
        Nibbles::of(state).map(
            const {
                let code = &S::CODE.map;
                &byte_map!(|byte| code.image(spec::output_map(code.image(byte))))
            },
        )
    }
}

impl<V: Register, S: Sbox, T: Tuning<V>> ChainKernel for Permute<V, S, T> {
    type Schedule<const ROUNDS: usize> = Schedule<V, ROUNDS>;

    #[inline(always)]
    fn schedule<const ROUNDS: usize>(self, tk2: V, tk3: V) -> Schedule<V, ROUNDS> {
        let stored = None;
        Schedule { tk2, tk3, stored }
    }

    #[inline(always)]
    fn expect_calls<const ROUNDS: usize>(self, schedule: &mut Schedule<V, ROUNDS>, calls: usize) {
        if calls < T::CALLS_WORTH_STORING {
            return;
        }
        let zero = self.0.broadcast(&[0; 16]);
        let mut words = OnTheFly::<V, S>::new(zero, Some(schedule.tk2), Some(schedule.tk3));
        let stored = schedule.stored.insert([Table::ZERO; ROUNDS]);
        // If LLVM could see the tables it would unroll this loop, and spill more than it stores.
        let periods = black_box(&S::tables().periods);
        for (keys, period) in stored.chunks_exact_mut(PERIOD).zip(periods) {
            unroll!(STEP in [0, 1, 2, 3, 4, 5, 6, 7] {
                keys[STEP] = Table(words.key(&period.pairs[STEP / 2], STEP % 2).to_block());
            });
        }
    }

    #[inline(always)]
    fn encrypt<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<V, ROUNDS>,
        tk1: HalfTk1,
        tk2: Option<V>,
        state: &mut V,
    ) {
        let (tk1, block) = (self.load(&tk1.to_block()), *state);
        if let Some(result) = T::encrypt(schedule, tk1, tk2, block) {
            *state = result;
            return;
        }
        *state = match (&schedule.stored, tk2) {
            (None, _) => {
                let tweakey = [tk1, tk2.unwrap_or(schedule.tk2), schedule.tk3];
                Self::on_the_fly::<V, ROUNDS>(tweakey, block)
            }
            (Some(stored), None) => rounds!(ROUNDS, block, |pair, odd, round| {
                Self::with_half_tk1(tk1, pair, odd, &stored[round])
            }),
            (Some(stored), Some(tk2)) => {
                // The schedule is linear, so adding the stored TK2 again removes it.
                let mut words = OnTheFly::<V, S>::new(tk1, Some(tk2 ^ schedule.tk2), None);
                rounds!(ROUNDS, block, |pair, odd, round| {
                    words.share(pair, odd).xor_table(&stored[round])
                })
            }
        }
    }

    #[inline(always)]
    fn encrypt_two_chains<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<V, ROUNDS>,
        tk1: [HalfTk1; 2],
        tk2: V,
        blocks: &mut [V; 2],
    ) {
        let tk1 = [self.load(&tk1[0].to_block()), self.load(&tk1[1].to_block())];
        let both = blocks[0].join(blocks[1]);
        let Some(stored) = &schedule.stored else {
            let (tk2, tk3) = (schedule.tk2.join(tk2), schedule.tk3.join(schedule.tk3));
            let tweakey = [tk1[0].join(tk1[1]), tk2, tk3];
            *blocks = V::split(Self::on_the_fly::<_, ROUNDS>(tweakey, both));
            return;
        };
        let mut words = OnTheFly::<V, S>::new(tk1[1], Some(tk2 ^ schedule.tk2), None);
        *blocks = V::split(rounds!(ROUNDS, both, |pair, odd, round| {
            let second = words.share(pair, odd).xor_table(&stored[round]);
            Self::with_half_tk1(tk1[0], pair, odd, &stored[round]).join(second)
        }))
    }

    #[inline(always)]
    fn encrypt_once(self, tweakey: &mut [V; 3], block: &mut V) {
        *block = Self::on_the_fly::<V, PLUS_ROUNDS>(*tweakey, *block);
    }

    #[inline(always)]
    fn encrypt_two_blocks(self, &mut [tk1, tk2, tk3]: &mut [V; 3], blocks: &mut [V; 2]) {
        // Where a pair costs what one block does, joining the tweakey once beats joining each key.
        if V::FUSES {
            let tweakey = [tk1.join(tk1), tk2.join(tk2), tk3.join(tk3)];
            *blocks = V::split(Self::on_the_fly::<_, PLUS_ROUNDS>(
                tweakey,
                blocks[0].join(blocks[1]),
            ));
            return;
        }
        let mut words = OnTheFly::<V, S>::new(tk1, Some(tk2), Some(tk3));
        *blocks = V::split(rounds!(
            PLUS_ROUNDS,
            blocks[0].join(blocks[1]),
            |pair, odd, _| {
                let key = words.key(pair, odd);
                key.join(key)
            }
        ))
    }

    #[inline(always)]
    fn encrypt_two_domains(self, tk1: HalfTk1, tk3: V, blocks: &mut [V; 2]) {
        if V::FUSES {
            let tk1 = self
                .load(&tk1.to_block())
                .join(self.load(&tk1.in_next_domain().to_block()));
            let mut words = OnTheFly::<_, S>::new(tk1, None, Some(tk3.join(tk3)));
            let both = blocks[0].join(blocks[1]);
            *blocks = V::split(rounds!(PLUS_ROUNDS, both, |pair, odd, _| words.key(pair, odd)));
            return;
        }
        let mut words = OnTheFly::<V, S>::new(self.load(&tk1.to_block()), None, Some(tk3));
        *blocks = V::split(rounds!(
            PLUS_ROUNDS,
            blocks[0].join(blocks[1]),
            |pair, odd, _| {
                let key = words.key(pair, odd);
                match odd {
                    0 => key.join(key.xor_table(&pair.next_domain)),
                    _ => key.join(key),
                }
            }
        ))
    }

    #[inline(always)]
    fn encrypt_lanes(self, calls: &mut [LaneCall]) {
        const { assert!(matches!(T::LANES, 2 | 4 | 8)) };
        for calls in calls.chunks_mut(T::LANES) {
            let Some(last) = calls.last() else { return };
            if const { T::LANES > 4 } && calls.len() > 4 {
                let (a, b) = (
                    self.load_four(calls, 0, last),
                    self.load_four(calls, 4, last),
                );
                let words = [
                    Two(a[0], b[0]),
                    Two(a[1], b[1]),
                    Two(a[2], b[2]),
                    Two(a[3], b[3]),
                ];
                let Two(a, b) = Self::encrypt_loaded(words);
                Self::store_four(a, calls, 0);
                Self::store_four(b, calls, 4);
            } else if const { T::LANES > 2 } && calls.len() > 2 {
                Self::store_four(
                    Self::encrypt_loaded(self.load_four(calls, 0, last)),
                    calls,
                    0,
                );
            } else {
                Self::store_two(
                    Self::encrypt_loaded(self.load_two(calls, 0, last)),
                    calls,
                    0,
                );
            }
        }
    }
}

impl<V: Register, S: Sbox, T: Tuning<V>> BlockKernel for Permute<V, S, T> {
    #[inline(always)]
    fn expand<const BITS: usize, const ROUNDS: usize>(
        self,
        tweakey: &[Block; 3],
    ) -> [RoundKey; ROUNDS] {
        match const { BITS } {
            4 => stored::expand::<V, Nibble, ROUNDS>(self.0, tweakey),
            _ => stored::expand::<V, S, ROUNDS>(self.0, tweakey),
        }
    }

    #[inline(always)]
    fn convert<const BITS: usize, const TO_CELLS: bool>(self, keys: &mut [RoundKey]) {
        if BITS == 8 {
            for pair in keys.chunks_exact_mut(2) {
                let recoded = S::recode(self.0.load_halves(&[pair[0], pair[1]]));
                pair.copy_from_slice(&recoded.to_halves());
            }
        }
    }

    #[inline(always)]
    fn crypt<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[RoundKey],
        tweak: Option<&[Block; 2]>,
        block: &Block,
    ) -> Block {
        let block = self.0.broadcast(block);
        let tweak = tweak.map(
            #[inline(always)]
            |[tk1, tk2]| [self.0.broadcast(tk1), self.0.broadcast(tk2)],
        );
        Self::under_stored::<V, BITS, DECRYPT>(keys, tweak, block).to_block()
    }

    const TAKES_FOUR: bool = T::LANES >= 4;

    #[inline(always)]
    fn crypt_four<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[RoundKey],
        is_tweaked: bool,
        calls: &mut [LaneCall; 4],
    ) {
        let [tk1, tk2, _, blocks] = self.load_four(calls, 0, &calls[3]);
        let blocks = match is_tweaked {
            true => Self::under_stored::<_, BITS, DECRYPT>(keys, Some([tk1, tk2]), blocks),
            false => Self::under_stored::<_, BITS, DECRYPT>(keys, None, blocks),
        };
        Self::store_four(blocks, calls, 0);
    }
}
