//! A key that is stored as two shares.

use super::routines::{Turn, add, add_bytes};
use crate::backend::skinny::chain::rows::Rows;
use crate::backend::{Block, Guard};
use crate::wipe::wipe;

/// Share 1 is rotated [`Turn::Left`]. Moving an object is a plain copy that no crate controls, and
/// so even that copy does not put the two shares of a bit in the same place in turn.
pub(crate) struct SharedKey([Rows; 2]);

impl SharedKey {
    /// The key that is the XOR of `first` and `second`.
    #[inline(always)]
    pub(crate) fn from_shares(_: Guard<'_>, first: &Block, second: &Block) -> Self {
        let mut key = Self([Rows::ZERO; 2]);
        add_bytes(&mut key.0[0], first, Turn::None);
        add_bytes(&mut key.0[1], second, Turn::Left);
        key
    }

    #[inline(always)]
    pub(crate) fn duplicate(&self, _: Guard<'_>) -> Self {
        let mut key = Self([Rows::ZERO; 2]);
        self.add_to(key.0.each_mut(), Turn::None);
        key
    }

    /// Adds `random` to both shares, which leaves the key as it was.
    #[inline(always)]
    pub(crate) fn refresh(&mut self, random: &Block) {
        add_bytes(&mut self.0[0], random, Turn::None);
        add_bytes(&mut self.0[1], random, Turn::Left);
    }

    #[inline(always)]
    pub(crate) fn wipe(&mut self) {
        wipe(&mut self.0, [Rows::ZERO; 2]);
    }

    /// Adds a share to each target. `turn` applies to share 1.
    #[inline(always)]
    pub(super) fn add_to(&self, [first, second]: [&mut Rows; 2], turn: Turn) {
        add(first, &self.0[0], Turn::None);
        add(second, &self.0[1], turn);
    }
}

impl Drop for SharedKey {
    fn drop(&mut self) {
        self.wipe();
    }
}
