//! HMAC over Romulus-H under a key of one block, from which HKDF-Expand is made.
//!
//! The `hmac` crate would do, but its frames and its copies of the key lie outside any guard.

use super::compress::compress_all;
use super::joined::Joined;
use crate::backend::{Block, Guard, skinny::on_kernel};

/// The chaining values of the two hashes, after the first blocks that all messages share.
pub(crate) struct Hmac {
    pub(crate) inner: [Block; 2],
    pub(crate) outer: [Block; 2],
}

impl Hmac {
    #[cfg_attr(on_demand, inline)]
    pub(crate) fn new(guard: Guard<'_>, key: &[Block; 2]) -> Self {
        guard.mark.note();
        let mut chains = [[[0; 16]; 2]; 2];
        for (chain, pad) in chains.iter_mut().zip([0x36, 0x5c]) {
            let mut padded = *key;
            padded
                .as_flattened_mut()
                .iter_mut()
                .for_each(|byte| *byte ^= pad);
            let block = (&padded, false);
            on_kernel!(guard, |kernel| compress_all(kernel, chain, block));
        }
        let [inner, outer] = chains;
        Self { inner, outer }
    }

    #[inline(always)]
    pub(crate) fn outer_input(inner_digest: &[Block; 2]) -> Joined<'_> {
        Joined([&[], inner_digest.as_flattened(), &[]])
    }

    #[inline]
    pub(crate) fn of(&self, guard: Guard<'_>, message: Joined<'_>) -> [Block; 2] {
        let (mut inner, mut outer) = (self.inner, self.outer);
        message.hash_alone(guard, &mut inner);
        Self::outer_input(&inner).hash_alone(guard, &mut outer);
        outer
    }
}
