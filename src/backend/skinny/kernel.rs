//! What a mode may ask of a backend.

use core::ops::BitXor;

/// A SKINNY-128 block or tweakey word, in the specification's byte order.
pub(crate) type Block = [u8; 16];

/// The rounds of Skinny-128-384+.
pub(crate) const PLUS_ROUNDS: usize = 40;

/// A TK1 whose second half is zero, so that it adds nothing in odd rounds. Little-endian.
#[derive(Clone, Copy)]
pub(crate) struct HalfTk1(pub(crate) u64);

impl HalfTk1 {
    /// How the two calls of [`Kernel::encrypt_fork`] differ: the low bit of byte 7.
    pub(crate) const FORK: Self = Self(1 << 56);

    #[inline(always)]
    pub(crate) const fn to_block(self) -> Block {
        (self.0 as u128).to_le_bytes()
    }
}

/// A way to hold a block or a tweakey word.
pub(crate) trait Form: Copy {
    /// The block, in whatever linear encoding suits the kernel.
    type State: Copy + BitXor<Output = Self::State>;

    fn load(self, block: &Block) -> Self::State;

    fn store(self, state: Self::State) -> Block;

    /// Applies [`super::spec::output_map`] to each byte.
    fn output_map(self, state: Self::State) -> Self::State;
}

/// SKINNY-128-384 encryption, shaped for modes in which each call waits for the one before.
///
/// `ROUNDS` is 40 or 56.
pub(crate) trait Kernel: Form {
    /// TK2 and TK3, expanded or not. What it stores beyond those two is wiped when dropped.
    type Schedule<const ROUNDS: usize>;

    fn schedule<const ROUNDS: usize>(
        self,
        tk2: Self::State,
        tk3: Self::State,
    ) -> Self::Schedule<ROUNDS>;

    /// A hint of how often `schedule` will be used, by which a kernel may choose to store it.
    #[inline(always)]
    fn expect_calls<const ROUNDS: usize>(self, _: &mut Self::Schedule<ROUNDS>, _calls: usize) {}

    /// Encrypts under the scheduled TK2 and TK3.
    fn encrypt<const ROUNDS: usize>(
        self,
        schedule: &mut Self::Schedule<ROUNDS>,
        tk1: HalfTk1,
        block: Self::State,
    ) -> Self::State;

    /// Encrypts with `tk2` in place of the scheduled TK2, for this call only.
    fn encrypt_with_tk2<const ROUNDS: usize>(
        self,
        schedule: &mut Self::Schedule<ROUNDS>,
        tk1: HalfTk1,
        tk2: Self::State,
        block: Self::State,
    ) -> Self::State;

    /// [`Self::encrypt`] on the first block beside [`Self::encrypt_with_tk2`] on the second.
    fn encrypt_both<const ROUNDS: usize>(
        self,
        schedule: &mut Self::Schedule<ROUNDS>,
        tk1: [HalfTk1; 2],
        tk2: Self::State,
        blocks: [Self::State; 2],
    ) -> [Self::State; 2];

    /// Skinny-128-384+ on two blocks under one tweakey.
    fn encrypt_twins(self, tweakey: [Self::State; 3], blocks: [Self::State; 2])
    -> [Self::State; 2];

    /// Skinny-128-384+ on one block with a zero TK2, under `tk1` and `tk1 ^ HalfTk1::FORK`.
    fn encrypt_fork(self, tk1: HalfTk1, tk3: Self::State, block: Self::State) -> [Self::State; 2];
}

/// Work that any kernel can do.
///
/// A backend calls `run` from a function compiled with its instruction set. Only inlined code
/// inherits that, so `run` and all it calls with the kernel are `inline(always)`, and none of it
/// is a closure.
pub(crate) trait Job {
    type Output;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}
