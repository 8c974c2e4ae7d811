//! Romulus-H on an input that lies in several slices, from any chaining value.
//!
//! The hasher copies such input through its buffer. A batch has no buffer for each job, and reads
//! the slices where they are.

use super::compress::{Compression, HashCipher, halves};
use super::{Flow, t::Direct};
use crate::backend::skinny::{self, Encoding, Job, Kernel};
use crate::backend::{Block, Guard};
use core::ops::BitXor;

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

    #[inline(always)]
    fn block(self, index: usize) -> [Block; 2] {
        let [head, body, _] = self.0;
        let in_body = (32 * index)
            .checked_sub(head.len())
            .and_then(|start| body.get(start..));
        match in_body.and_then(<[u8]>::first_chunk) {
            Some(whole) => halves(whole),
            None => halves(&self.gather(32 * index)),
        }
    }

    /// The block that begins `skip` bytes in, if it spans the slices or is the padded one.
    #[inline]
    fn gather(self, mut skip: usize) -> [u8; 32] {
        let (mut block, mut len) = ([0; 32], 0);
        for slice in self.0 {
            if let Some(rest @ [_, ..]) = slice.get(skip..) {
                let taken = rest.len().min(32 - len);
                block[len..][..taken].copy_from_slice(&rest[..taken]);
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
        skinny::run(guard, (&self, chain));
    }
}

impl Job for (&Joined<'_>, &mut [Block; 2]) {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        let (input, [left, right]) = self;
        let chain = &mut [kernel.load(left), kernel.load(right)];
        let mut steps = H::START;
        let _ended = steps.resume(kernel, &mut Direct(kernel, ()), chain, *input);
        (*left, *right) = (kernel.store(chain[0]), kernel.store(chain[1]));
    }
}

/// How far the hash of a [`Joined`] input has come.
#[derive(Clone, Copy)]
pub(crate) struct H<S> {
    index: usize,
    under_way: Option<Compression<S>>,
}

impl<S: Copy + BitXor<Output = S>> H<S> {
    pub(crate) const START: Self = Self {
        index: 0,
        under_way: None,
    };

    /// Goes on until the cipher stops it, or `chain` has become the digest.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn resume<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        cipher: &mut impl HashCipher<S>,
        chain: &mut [S; 2],
        input: Joined<'_>,
    ) -> Flow {
        loop {
            if let Some(compression) = self.under_way {
                compression.end(encoding, chain);
            }
            if self.index >= input.blocks() {
                return Flow::Continue(());
            }
            let (block, is_last) = (input.block(self.index), self.index + 1 == input.blocks());
            let (compression, tweakey) = Compression::begin(encoding, chain, &block, is_last);
            (self.index, self.under_way) = (self.index + 1, Some(compression));
            cipher.hash(chain, tweakey)?;
        }
    }
}
