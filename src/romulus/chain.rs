//! What Romulus-N and -M share: a chain of calls under the key, each on the result of the last.

use super::tweak::Counter;
use crate::backend::Block;
use crate::backend::skinny::{Encoding, HalfTk1, Job, Kernel};
use crate::mode::Message;
use core::marker::PhantomData;

/// The next cipher call of a chain. Its block is the state, and its TK3 is the key.
pub(crate) struct Call<S> {
    pub(crate) tk1: HalfTk1,
    /// A piece of input, or else the nonce.
    pub(crate) tk2: Option<S>,
}

impl<S> Call<S> {
    #[inline(always)]
    pub(super) fn under_nonce(tk1: HalfTk1) -> Self {
        Self { tk1, tk2: None }
    }
}

/// A mode as a state machine that stops at every cipher call.
///
/// It never calls the cipher itself. So [`drive`] can run it on one kernel with its state in a
/// register, and a batch can make the calls of many messages at once, with the logic written once.
pub(crate) trait Steps: Copy {
    /// The machine for what `message` needs next. The state starts as zero.
    fn new(message: &Message<'_>) -> Self;

    /// The cipher calls that this will take.
    fn calls(message: &Message<'_>) -> usize;

    /// Uses `state`, which is the result of the last call, and makes it the block of the next.
    fn next<E: Encoding>(
        &mut self,
        encoding: E,
        state: &mut E::State,
        message: &mut Message<'_>,
    ) -> Option<Call<E::State>>;
}

/// How many pieces of an input have been taken, as a number and as the specification counts them.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    pub(crate) index: usize,
    pub(crate) counter: Counter,
}

impl Cursor {
    pub(crate) const START: Self = Self {
        index: 0,
        counter: Counter::START,
    };

    #[inline(always)]
    pub(crate) fn advance(&mut self) {
        self.index += 1;
        self.counter.step();
    }

    /// Authenticates a piece. They go in pairs: the first is added to the state, and the second is
    /// the TK2 of a call.
    #[inline(always)]
    pub(crate) fn absorb<E: Encoding>(
        &mut self,
        encoding: E,
        state: &mut E::State,
        piece: &Block,
        domain: u8,
    ) -> Option<Call<E::State>> {
        let (piece, tk1) = (encoding.load(piece), self.counter.tk1(domain));
        self.advance();
        if self.index % 2 == 1 {
            *state = *state ^ piece;
            return None;
        }
        let tk2 = Some(piece);
        Some(Call { tk1, tk2 })
    }
}

/// Makes the calls of `steps`, one after another, until it has no more.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn drive<K: Kernel, const ROUNDS: usize>(
    kernel: K,
    schedule: &mut K::Schedule<ROUNDS>,
    mut steps: impl Steps,
    mut state: K::State,
    message: &mut Message<'_>,
) {
    while let Some(Call { tk1, tk2 }) = steps.next(kernel, &mut state, message) {
        state = kernel.encrypt(schedule, tk1, tk2, state);
    }
}

/// A key, a nonce and a message: the job of running the mode `S` on them from its start.
pub(super) struct Alone<'a, 'm, S, const ROUNDS: usize>(
    pub(super) &'a Block,
    pub(super) &'a Block,
    pub(super) &'a mut Message<'m>,
    pub(super) PhantomData<S>,
);

impl<S: Steps, const ROUNDS: usize> Job for Alone<'_, '_, S, ROUNDS> {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        let Self(key, nonce, message, _) = self;
        let schedule = &mut kernel.schedule::<ROUNDS>(kernel.load(nonce), kernel.load(key));
        kernel.expect_calls(schedule, S::calls(message));
        drive(
            kernel,
            schedule,
            S::new(message),
            kernel.load(&[0; 16]),
            message,
        );
    }
}
