//! Romulus-H on an input that lies in several slices, from any chaining value.
//!
//! The hasher copies such input through its buffer. A batch has no buffer for each job, and reads
//! the slices where they are.

use super::compress::{HashInput, compress_all, halves};
use crate::backend::{Block, Guard, skinny::on_kernel};

/// A short head, a body of any length and a short tail, which are hashed as one.
#[derive(Clone, Copy)]
pub(crate) struct Joined<'a>(pub(crate) [&'a [u8]; 3]);

impl Joined<'_> {
    /// The compressions that it takes. The padding always adds at least a byte.
    #[inline(always)]
    pub(crate) fn blocks(self) -> usize {
        let [head, body, tail] = self.0;
        (head.len() + body.len() + tail.len()) / 32 + 1
    }

    /// The block that begins `skip` bytes in, if it spans the slices or is the padded one.
    #[inline]
    fn gather(self, mut skip: usize) -> [u8; 32] {
        let (mut block, mut len) = ([0; 32], 0);
        for slice in self.0 {
            if let Some(rest @ [_, ..]) = slice.get(skip..) {
                let room = block.get_mut(len..).unwrap_or_default();
                let taken = rest.len().min(room.len());
                room[..taken].copy_from_slice(&rest[..taken]);
                len += taken;
            }
            skip = skip.saturating_sub(slice.len());
        }
        if len < 32 {
            block[31] = len as u8;
        }
        block
    }

    /// Turns `chain` into the digest, on one kernel.
    #[cfg_attr(on_demand, inline)]
    pub(crate) fn hash_alone(self, guard: Guard<'_>, chain: &mut [Block; 2]) {
        let input = &self;
        on_kernel!(guard, |kernel| compress_all(kernel, chain, input));
    }
}

impl HashInput for &Joined<'_> {
    #[inline(always)]
    fn block(&mut self, index: usize) -> Option<([Block; 2], bool)> {
        let ([head, body, _], left) = (self.0, self.blocks().checked_sub(index + 1)?);
        let in_body = (32 * index).checked_sub(head.len());
        let block = match in_body.and_then(|start| body.get(start..)?.first_chunk()) {
            Some(whole) => halves(whole),
            None => halves(&self.gather(32 * index)),
        };
        Some((block, left == 0))
    }
}
