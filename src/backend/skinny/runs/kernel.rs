//! What a mode may ask of a kernel for runs, and how a backend lists one.

use super::buffers::{Buffers, Strided};
use crate::backend::arch::{Block, Outline, Watermark};
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS, RoundKey};

pub(crate) const MAX_RUN_LANES: usize = 128;

/// The pieces in a cache line. Taking them together visits each segment a quarter as often, which
/// matters since segments of a round length all compete for one set of the cache.
pub(crate) const LINE: usize = 4;

/// The TK1 of the call that goes with a piece, if there is such a call.
pub(crate) type Step = Option<HalfTk1>;

/// One chain in every lane. It is used as a trait object, so that the modes are compiled once.
///
/// `steps` has one entry for each piece from byte `offset` of the segments on: [`LINE`], or just one.
pub(crate) trait RunLanes {
    /// Begins every chain from the same state.
    fn restart(&mut self, state: &Block);

    /// One call, with each lane's nonce as TK2.
    fn encrypt(&mut self, tk1: HalfTk1);

    /// Makes each piece the TK2 of its call, or else adds it to the state.
    fn absorb(&mut self, input: Strided<&[u8]>, offset: usize, steps: &[Step]);

    /// Passes each piece through the state, by `spec::feed`, and then makes its call under the nonce.
    fn feed(&mut self, buffers: &mut Buffers<'_>, offset: usize, steps: &[Step], decrypts: bool);
}

/// The key and the nonces of a run.
pub(crate) struct RunKeys<'a> {
    /// The first half of every nonce.
    pub(crate) prefix: [u8; 8],
    /// The round keys, in the cell form, of the key and of a nonce that is the prefix and then zeros.
    pub(crate) round_keys: &'a mut [RoundKey; PLUS_ROUNDS],
    /// What each lane's nonce adds to that: zeros, and then its own second half.
    pub(crate) nonces: &'a [Block; MAX_RUN_LANES],
}

/// The code that uses a kernel. Its planes lie on the stack, so it is lent and not returned.
pub(crate) type Borrower<'a> = &'a mut dyn FnMut(&mut dyn RunLanes);

/// How a kernel comes to be.
pub(crate) trait Lend {
    type Proof: Outline;
    const LANES: usize;

    /// It runs inside `Outline::outline`.
    fn lend(proof: Self::Proof, mark: Watermark<'_>, keys: RunKeys<'_>, borrower: Borrower<'_>);
}

/// An entry in the list of a backend whose token is `I`.
pub(crate) struct RunKernel<I> {
    lanes: usize,
    /// That of one call in all the lanes.
    pub(crate) cost: usize,
    lend: fn(I, Watermark<'_>, RunKeys<'_>, Borrower<'_>),
}

impl<I> RunKernel<I> {
    pub(crate) const fn of<K: Lend<Proof: From<I>>>(cost: usize) -> Self {
        const { assert!(K::LANES <= MAX_RUN_LANES) };
        Self {
            lanes: K::LANES,
            cost,
            lend: |isa, mark, keys, borrower| {
                outlined!(K::Proof::from(isa), mark, |proof| K::lend(
                    proof, mark, keys, borrower
                ));
            },
        }
    }

    pub(crate) const fn lanes(&self) -> usize {
        self.lanes
    }

    #[inline(always)]
    pub(crate) fn lend(
        &self,
        isa: I,
        mark: Watermark<'_>,
        keys: RunKeys<'_>,
        borrower: Borrower<'_>,
    ) {
        (self.lend)(isa, mark, keys, borrower);
    }
}
