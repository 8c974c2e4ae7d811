//! Skinny-128-384+ on two shares, for Cortex-M3 and up.
//!
//! A secret is held as two *shares*, each random by itself, whose XOR is its value. This kernel
//! keeps the state and the round keys in that form. Its caller can add public blocks to the state,
//! run the cipher on it and ask for what is public, but never sees a share.

mod key;
mod routines;

pub(crate) use key::SharedKey;

use super::rows::Rows;
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS};
use crate::backend::{Block, Guard, arch::Watermark};
use routines::{Shares, Turn};

/// The random bytes for one message: a block to refresh the key, and one to share the state.
pub(crate) type Masks = [Block; 2];

/// The cipher and its state, for one message.
pub(crate) struct Masked<'a> {
    shares: Shares,
    /// The tweakey of each share. The schedule is linear, so only share 0 needs TK1 and TK2.
    tweakeys: [[Rows; 3]; 2],
    /// A random word that the state's shares are independent of.
    spare_mask: u32,
    mark: Watermark<'a>,
}

impl<'a> Masked<'a> {
    /// Refreshes `key`, and lends `work` the cipher under it. The kernel is lent and not returned,
    /// since moving it would copy its shares.
    #[inline(always)]
    pub(crate) fn with(
        guard: Guard<'a>,
        key: &mut SharedKey,
        [for_key, for_state]: &Masks,
        work: impl FnOnce(&mut Self),
    ) {
        guard.mark.note();
        let kernel = &mut Self {
            shares: Shares {
                state: [Rows::ZERO, Rows::load(for_state)],
                keys: [[[0; 2]; PLUS_ROUNDS]; 2],
            },
            tweakeys: [[Rows::ZERO; 3]; 2],
            spare_mask: Rows::load(for_key).0[0],
            mark: guard.mark,
        };
        key.refresh(for_key);
        let [[.., first], [.., second]] = &mut kernel.tweakeys;
        key.add_to([first, second], Turn::Right);
        routines::add_expanded(&mut kernel.shares.keys[1], &kernel.tweakeys[1]);
        work(kernel);
    }

    /// Sets the state to zero, as every chain of calls must do first. Share 1 is still uniformly
    /// random after any number of calls, so it serves again as the mask.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        let [first, second] = &mut self.shares.state;
        *first = Rows::ZERO;
        routines::add(first, second, Turn::Right);
    }

    #[inline(always)]
    pub(crate) fn set_tweak(&mut self, tk1: HalfTk1, tk2: Rows) {
        // The other routines take less stack, and run from frames that are no deeper.
        self.mark.note();
        let tweakey = &mut self.tweakeys[0];
        (tweakey[0], tweakey[1]) = (tk1.into(), tk2);
        routines::expand(&mut self.shares.keys[0], tweakey);
    }

    /// Changes TK1 by `difference`, at a fraction of the cost of [`Self::set_tweak`].
    #[inline(always)]
    pub(crate) fn add_to_tk1(&mut self, difference: HalfTk1) {
        routines::add_tk1(&mut self.shares.keys[0], difference);
    }

    /// Adds `addend` to the state, and encrypts that.
    #[inline(always)]
    pub(crate) fn encrypt(&mut self, addend: &Rows) {
        routines::encrypt(&mut self.shares, addend);
    }

    /// Adds `addend` to the state, and decrypts that.
    #[inline(always)]
    pub(crate) fn decrypt(&mut self, addend: &Rows) {
        routines::decrypt(&mut self.shares, addend);
    }

    /// Unmasks up to `len` bytes at the start of the state. Zeros stand in for the others.
    #[inline(always)]
    pub(crate) fn reveal(&self, len: usize) -> Rows {
        let mut revealed = Rows::ZERO;
        routines::reveal(&self.shares, 8 * len.min(16), &mut revealed);
        revealed
    }

    /// Whether the state was `expected`, which is all that gets unmasked. This uses the state up.
    #[inline(always)]
    pub(crate) fn equals(&mut self, expected: &Rows) -> bool {
        routines::add(&mut self.shares.state[0], expected, Turn::None);
        routines::any(&self.shares, self.spare_mask) == 0
    }
}
