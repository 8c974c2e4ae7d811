//! What the modes and the block ciphers may ask of a kernel.
//!
//! SKINNY's key is a *tweakey* of up to three block-sized words, TK1, TK2 and TK3. Romulus puts a
//! counter in TK1, the nonce or a piece of input in TK2, and the key in TK3. Each round key is the
//! XOR of one share from each word, so a kernel may compute a word's shares once and keep them.

use crate::backend::arch::{Block, Outline, Watermark};
use core::ops::BitXor;

/// The rounds of Skinny-128-384+, the cipher of Romulus.
pub(crate) const PLUS_ROUNDS: usize = 40;

/// The eight cells that a round adds to the first two rows, with its constants for those rows.
///
/// Each kernel keeps them in the form that its round wants. The *cell form*, which any kernel can
/// convert to, is a little-endian word for each row with a cell in each byte.
pub(crate) type RoundKey = [u32; 2];

/// A TK1 whose second half is zero, so that it adds nothing in odd rounds. Little-endian.
///
/// It must be public, such as a counter and a domain: on AVR it indexes a table and decides branches.
#[derive(Clone, Copy)]
pub(crate) struct HalfTk1(pub(crate) u64);

impl HalfTk1 {
    /// How the calls of [`ChainKernel::encrypt_two_domains`] differ: in the low bit of byte 7.
    pub(crate) const NEXT_DOMAIN: Self = Self(1 << 56);

    #[inline(always)]
    pub(crate) const fn in_next_domain(self) -> Self {
        Self(self.0 ^ Self::NEXT_DOMAIN.0)
    }

    #[inline(always)]
    pub(crate) const fn to_block(self) -> Block {
        (self.0 as u128).to_le_bytes()
    }
}

/// One call of Skinny-128-384+ that is unrelated to those beside it. The result replaces `block`.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct LaneCall {
    pub(crate) block: Block,
    pub(crate) tweakey: [Block; 3],
}

impl LaneCall {
    pub(crate) const BLANK: Self = Self {
        block: [0; 16],
        tweakey: [[0; 16]; 3],
    };
}

/// A way to hold a block or a tweakey word.
///
/// Each kernel has bits where its S-box finds them cheapest. All that the modes do between calls is
/// linear, so they can work on any linear encoding and never convert their state.
pub(crate) trait Encoding: Copy {
    type State: Copy + BitXor<Output = Self::State>;

    fn load(self, block: &Block) -> Self::State;

    fn store(self, state: Self::State) -> Block;

    /// The state's own bytes, on a processor that is fastest with one at a time.
    #[inline(always)]
    fn bytes_of(self, _state: &mut Self::State) -> Option<&mut Block> {
        None
    }

    /// Applies [`super::spec::output_map`] to each byte.
    fn output_map(self, state: Self::State) -> Self::State;
}

/// SKINNY on one block or a few, where each call waits for the one before.
///
/// Such a chain runs at the latency of the round, and leaves room for a second call. So the
/// `encrypt_two_` methods have the shapes in which Romulus can make two calls at once. `ROUNDS` is
/// 40 or 56, and 40 where a method does not take it.
///
/// Blocks are encrypted in place, since each copy would add to firmware's stack. For the same
/// reason a kernel may work on a borrowed tweakey, but it leaves that as it was.
pub(crate) trait ChainKernel: Encoding {
    /// TK2 and TK3, expanded into round keys or not, as the kernel sees fit.
    type Schedule<const ROUNDS: usize>;

    fn schedule<const ROUNDS: usize>(
        self,
        tk2: Self::State,
        tk3: Self::State,
    ) -> Self::Schedule<ROUNDS>;

    /// A hint of how often `schedule` will be used, by which a kernel may choose to expand it.
    #[inline(always)]
    fn expect_calls<const ROUNDS: usize>(self, _: &mut Self::Schedule<ROUNDS>, _calls: usize) {}

    /// Encrypts under the schedule. A `tk2` replaces the scheduled one for this call only.
    fn encrypt<const ROUNDS: usize>(
        self,
        schedule: &mut Self::Schedule<ROUNDS>,
        tk1: HalfTk1,
        tk2: Option<Self::State>,
        block: &mut Self::State,
    );

    /// [`Self::encrypt`], given the TK2 and TK3 of a schedule in place of one.
    #[cfg(skinny_romulus_compact)]
    fn encrypt_unscheduled<const ROUNDS: usize>(
        self,
        scheduled: [&Block; 2],
        tk1: HalfTk1,
        tk2: Option<Self::State>,
        block: &mut Self::State,
    );

    /// [`Self::encrypt`] twice, the second time with `tk2`.
    #[inline(always)]
    fn encrypt_two_chains<const ROUNDS: usize>(
        self,
        schedule: &mut Self::Schedule<ROUNDS>,
        tk1: [HalfTk1; 2],
        tk2: Self::State,
        [first, second]: &mut [Self::State; 2],
    ) {
        self.encrypt(schedule, tk1[0], None, first);
        self.encrypt(schedule, tk1[1], Some(tk2), second);
    }

    /// One block under a tweakey that no other call shares.
    fn encrypt_once(self, tweakey: &mut [Self::State; 3], block: &mut Self::State);

    /// Two blocks under one tweakey.
    #[inline(always)]
    fn encrypt_two_blocks(self, tweakey: &mut [Self::State; 3], blocks: &mut [Self::State; 2]) {
        self.encrypt_once(tweakey, &mut blocks[0]);
        self.encrypt_once(tweakey, &mut blocks[1]);
    }

    /// Two blocks with a zero TK2: one under `tk1`, and one under [`HalfTk1::in_next_domain`].
    fn encrypt_two_domains(self, tk1: HalfTk1, tk3: Self::State, blocks: &mut [Self::State; 2]);

    /// Makes every call, as many at once as the kernel can.
    #[inline(always)]
    fn encrypt_lanes(self, calls: &mut [LaneCall]) {
        for LaneCall { block, tweakey } in calls {
            let [tk1, tk2, tk3] = tweakey;
            let mut state = self.load(block);
            self.encrypt_once(
                &mut [self.load(tk1), self.load(tk2), self.load(tk3)],
                &mut state,
            );
            *block = self.store(state);
        }
    }
}

/// Any variant of SKINNY as a block cipher, on one block or a few under stored round keys.
pub(crate) trait BlockKernel: Copy {
    /// The round keys, for a block cipher to store.
    ///
    /// `BITS`, the size of a cell, is 4 or 8. A block or a tweakey word is then `2 * BITS` bytes,
    /// and a short one is followed by zeros.
    fn expand<const BITS: usize, const ROUNDS: usize>(
        self,
        tweakey: &[Block; 3],
    ) -> [RoundKey; ROUNDS];

    /// Converts what [`Self::expand`] gave to the cell form, or back.
    #[inline(always)]
    fn convert<const BITS: usize, const TO_CELLS: bool>(self, _keys: &mut [RoundKey]) {}

    /// One block under stored `keys`, to which the shares of a TK1 and a TK2 may be added.
    fn crypt<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[RoundKey],
        tweak: Option<&[Block; 2]>,
        block: &Block,
    ) -> Block;

    /// Whether [`Self::crypt_four`] beats even two calls of [`Self::crypt`].
    const TAKES_FOUR: bool = false;

    /// [`Self::crypt`] on four blocks. If they are tweaked, each has its own TK1 and TK2.
    #[inline(always)]
    fn crypt_four<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[RoundKey],
        is_tweaked: bool,
        calls: &mut [LaneCall; 4],
    ) {
        for LaneCall { block, tweakey } in calls {
            let tweak = tweakey.first_chunk().filter(|_| is_tweaked);
            *block = self.crypt::<BITS, DECRYPT>(keys, tweak, block);
        }
    }
}

/// A backend has one type for both, since they share a round.
pub(crate) trait Kernel: ChainKernel + BlockKernel {}

impl<K: ChainKernel + BlockKernel> Kernel for K {}

/// How a backend's kernel comes to be.
pub(crate) trait Enter<'a>: Kernel {
    type Proof: Outline;

    fn new(proof: Self::Proof, mark: Watermark<'a>) -> Self;
}

/// Copies `keys` to the start of `buffer`, and returns the copy.
#[inline(always)]
pub(super) fn copy_into<'a>(
    buffer: &'a mut [RoundKey; super::spec::MAX_ROUNDS],
    keys: &[RoundKey],
) -> &'a mut [RoundKey] {
    debug_assert!(keys.len() <= buffer.len());
    let len = keys.len().min(buffer.len());
    buffer[..len].copy_from_slice(&keys[..len]);
    &mut buffer[..len]
}
