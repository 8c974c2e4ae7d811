//! A *run*: segments of one length under one key and associated data, each a message of its own.

use crate::backend::{Block, skinny::Buffers};
use crate::mode::Direction;

/// Nonces that are one prefix and then a big-endian number.
#[derive(Clone, Copy)]
pub(crate) struct Nonces<'a> {
    /// It may come from a key, so it is copied only inside a guard.
    pub(crate) prefix: &'a [u8; 8],
    pub(crate) first: u64,
    /// What each number adds to the one before.
    pub(crate) step: u64,
    /// What the last adds besides.
    pub(crate) last_flag: bool,
}

/// On the side of the ciphertext, each segment is followed by its tag.
pub(crate) struct Run<'a> {
    pub(crate) direction: Direction,
    pub(crate) ad: &'a [u8],
    pub(crate) nonces: Nonces<'a>,
    pub(crate) count: usize,
    /// That of one segment.
    pub(crate) len: usize,
    pub(crate) buffers: Buffers<'a>,
}

impl Run<'_> {
    #[inline(always)]
    pub(crate) fn nonce(&self, index: usize) -> Block {
        let Nonces {
            prefix,
            first,
            step,
            last_flag,
        } = self.nonces;
        let flag = u64::from(last_flag && index + 1 == self.count);
        let number = first.wrapping_add(step.wrapping_mul(index as u64)) | flag;
        (u128::from(u64::from_be_bytes(*prefix)) << 64 | u128::from(number)).to_be_bytes()
    }

    /// The tag that came with a segment that is to be opened.
    #[inline(always)]
    pub(crate) fn tag(&self, index: usize) -> Block {
        let input = self.buffers.input();
        let rest = input.bytes.get(index * input.stride + self.len..);
        *rest.and_then(<[u8]>::first_chunk).unwrap_or(&[0; 16])
    }

    /// For a mode that works only in place.
    #[inline(always)]
    pub(crate) fn copy_input(&mut self) {
        let (Some(input), output) = (self.buffers.input, &mut self.buffers.output) else {
            return;
        };
        for index in 0..self.count {
            let from = input.bytes.get(index * input.stride..).unwrap_or_default();
            let to = output
                .bytes
                .get_mut(index * output.stride..)
                .unwrap_or_default();
            if let (Some(from), Some(to)) = (from.get(..self.len), to.get_mut(..self.len)) {
                to.copy_from_slice(from);
            }
        }
    }

    /// Splits off the first `count` segments, or as many as there are.
    #[inline(always)]
    pub(crate) fn take(&mut self, count: usize) -> Self {
        let (count, mut nonces) = (count.min(self.count), self.nonces);
        self.count -= count;
        self.nonces.first = nonces
            .first
            .wrapping_add(nonces.step.wrapping_mul(count as u64));
        nonces.last_flag &= self.count == 0;
        let buffers = self.buffers.take(count);
        Self {
            nonces,
            count,
            buffers,
            ..*self
        }
    }
}
