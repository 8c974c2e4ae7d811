//! What the modes may ask of a kernel.

use core::ops::BitXor;

/// GIFTb-128 under one key, where each call waits for the one before.
///
/// A block is a big-endian integer. A *state* is a block in the kernel's own form, which is linear,
/// so a mode need not convert what it passes from one call to the next.
pub(crate) trait Kernel: Copy {
    type State: Copy + BitXor<Output = Self::State>;

    fn load(self, block: u128) -> Self::State;

    fn store(self, state: Self::State) -> u128;

    /// COFB's function G: the halves change places, and the one that goes down is rotated left by
    /// a bit.
    fn feedback(self, state: Self::State) -> Self::State;

    fn encrypt(self, state: &mut Self::State);

    /// Two unrelated calls, each of which may fill the other's stalls.
    #[inline(always)]
    fn encrypt_two(self, first: &mut Self::State, second: &mut Self::State) {
        self.encrypt(first);
        self.encrypt(second);
    }
}

/// A whole message, for any kernel. It is a trait since a closure cannot be generic.
///
/// It runs inside `Outline::outline`, so `on_kernel` and all that it calls with the kernel are inlined.
pub(crate) trait Work {
    /// About how many blocks of input it has.
    #[allow(dead_code, reason = "only a backend with vectors asks")]
    fn blocks(&self) -> usize;

    fn on_kernel<K: Kernel>(self, kernel: K);
}
