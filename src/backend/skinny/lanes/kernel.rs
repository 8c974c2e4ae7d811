//! What a batch may ask of a kernel for lanes, and how a backend lists one.

use crate::backend::arch::{Block, Outline, Watermark};
use crate::backend::skinny::kernel::{HalfTk1, LaneCall};
use crate::backend::skinny::spec::{feed, output_map};

/// The most lanes that a batch has on any backend.
pub(crate) const MAX_LANES: usize = 64;

/// The lanes of the widest kernel. Narrower ones use the first.
pub(crate) type Calls = [LaneCall; MAX_LANES];

/// One piece of each lane's message, aligned for the widest vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Pieces(pub(crate) [Block; MAX_LANES]);

/// Skinny-128-384+ in every lane.
///
/// It is used as a trait object, so that the batch's code is compiled once for all backends. Each
/// of a kernel's steps enters its instruction set by itself.
///
/// Only `encrypt` is required, so a routine in assembly can be a kernel. The others let a kernel keep
/// its results as planes from one call to the next, and it then overrides all three.
pub(crate) trait SlicedLanes {
    /// Makes every call. The tweakey words that have not `changed` since the last time need not be
    /// read. The results replace the blocks, at the latest in [`Self::store`].
    fn encrypt(&mut self, calls: &mut Calls, changed: [bool; 3]);

    fn store(&mut self, _calls: &mut Calls) {}

    /// Passes the piece of each lane through its result, by [`feed`].
    fn feed(&mut self, calls: &mut Calls, pieces: &mut Pieces, decrypts: bool) {
        for (call, piece) in calls.iter_mut().zip(&mut pieces.0) {
            for (state, byte) in call.block.iter_mut().zip(piece) {
                let [output, plaintext] = feed(output_map(*state), *byte, decrypts);
                (*byte, *state) = (output, *state ^ plaintext);
            }
        }
    }

    /// Encrypts the results again under a new TK1, whose second half is zero. That is `shared` by all
    /// lanes, or else in the calls.
    fn encrypt_again(&mut self, calls: &mut Calls, shared: Option<HalfTk1>) {
        if let Some(tk1) = shared {
            (calls.iter_mut()).for_each(|call| call.tweakey[0] = tk1.to_block());
        }
        self.encrypt(calls, [true, false, false]);
    }
}

/// The code that uses a kernel. Its planes lie on the stack, so it is lent and not returned.
pub(crate) type Borrower<'a> = &'a mut dyn FnMut(&mut dyn SlicedLanes);

/// How a kernel comes to be.
pub(crate) trait Lend: SlicedLanes {
    type Proof: Outline;
    const LANES: usize;

    /// It runs inside `Outline::outline`. The parts of a kernel are separate variables, since one
    /// struct of them may be built and then moved, which takes twice the stack.
    fn lend(proof: Self::Proof, mark: Watermark<'_>, borrower: Borrower<'_>);
}

/// An entry in the list of a backend whose token is `I`. The number of lanes comes only from the
/// kernel's type, so a batch cannot put a job in a lane that the kernel lacks.
pub(crate) struct LaneKernel<I> {
    lanes: usize,
    /// That of one call in all the lanes.
    pub(super) cost: usize,
    lend: fn(I, Watermark<'_>, Borrower<'_>),
}

impl<I> LaneKernel<I> {
    pub(crate) const fn of<K: Lend<Proof: From<I>>>(cost: usize) -> Self {
        fn lend<I, K: Lend<Proof: From<I>>>(isa: I, mark: Watermark<'_>, borrower: Borrower<'_>) {
            outlined!(K::Proof::from(isa), mark, |proof| K::lend(
                proof, mark, borrower
            ));
        }
        const { assert!(K::LANES <= MAX_LANES) };
        let (lanes, lend) = (K::LANES, lend::<I, K>);
        Self { lanes, cost, lend }
    }

    pub(crate) const fn lanes(&self) -> usize {
        self.lanes
    }

    #[inline(always)]
    pub(crate) fn lend(&self, isa: I, mark: Watermark<'_>, borrower: Borrower<'_>) {
        (self.lend)(isa, mark, borrower);
    }
}
