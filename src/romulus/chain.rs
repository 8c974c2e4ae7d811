//! What Romulus-N and -M share: a chain of calls under the key, each on the result of the last.

use super::Flow;
use super::feedback::feed;
use super::tweak::Counter;
use crate::backend::Block;
use crate::backend::skinny::{Encoding, HalfTk1, Job, Kernel};
use crate::mode::{Direction, Message};
use core::marker::PhantomData;

/// The cipher of one chain, which knows the key and the nonce.
///
/// The provided methods are all the ways in which a mode replaces or reads its state. A masked
/// cipher has its own, since it keeps part of that state from the mode.
pub(crate) trait ChainCipher<S> {
    /// Encrypts `state` with the key as TK3, and the nonce as TK2 unless there is a `tk2`.
    fn encrypt(&mut self, state: &mut S, tk1: HalfTk1, tk2: Option<S>) -> Flow;

    /// Begins another chain for the same message.
    #[inline(always)]
    fn restart(&mut self, state: &mut S, start: S) {
        *state = start;
    }

    /// See [`feed`].
    #[inline(always)]
    fn feed<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        state: &mut S,
        rest: &mut [u8],
        direction: Direction,
    ) {
        feed(encoding, state, rest, direction);
    }

    /// Ends a chain whose output is the tag.
    #[inline(always)]
    fn use_tag<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        state: S,
        message: &mut Message<'_>,
    ) {
        message.use_tag(encoding.store(encoding.output_map(state)));
    }
}

/// How far Romulus-N or -M has come with a message.
pub(crate) trait Steps: Copy {
    /// Ready for what `message` needs next. The state starts as zero.
    fn new(message: &Message<'_>) -> Self;

    /// The cipher calls that this will take.
    fn calls(message: &Message<'_>) -> usize;

    /// The cursor and a domain byte, if the mode has stopped within the message. Until its last
    /// piece, each step is then to [`feed`] the cursor's piece, advance the cursor, and make
    /// a call under the nonce with its counter. A driver may take those steps itself.
    fn feeding(&mut self) -> Option<(&mut Cursor, u8)>;

    /// Goes on until the cipher stops it or the mode has ended.
    fn resume<E: Encoding>(
        &mut self,
        encoding: E,
        cipher: &mut impl ChainCipher<E::State>,
        state: &mut E::State,
        message: &mut Message<'_>,
    ) -> Flow;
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

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn advance(&mut self) {
        // A message in pieces may outgrow the address space, and needs only the parity of this.
        self.index = self.index.wrapping_add(1);
        self.counter.step();
    }

    /// Authenticates a piece. They go in pairs: the first is added to the state, and the second is
    /// the TK2 of a call.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn absorb<S: Copy + core::ops::BitXor<Output = S>>(
        &mut self,
        cipher: &mut impl ChainCipher<S>,
        state: &mut S,
        piece: S,
        domain: u8,
    ) -> Flow {
        let tk1 = self.counter.tk1(domain);
        self.advance();
        if self.index % 2 == 0 {
            return cipher.encrypt(state, tk1, Some(piece));
        }
        *state = *state ^ piece;
        Flow::Continue(())
    }
}

/// The cipher that makes each call at once, on a kernel.
pub(crate) struct Scheduled<'a, K: Kernel, const ROUNDS: usize>(
    pub(crate) K,
    pub(crate) &'a mut K::Schedule<ROUNDS>,
);

impl<K: Kernel, const ROUNDS: usize> ChainCipher<K::State> for Scheduled<'_, K, ROUNDS> {
    #[inline(always)]
    fn encrypt(&mut self, state: &mut K::State, tk1: HalfTk1, tk2: Option<K::State>) -> Flow {
        self.0.encrypt(self.1, tk1, tk2, state);
        Flow::Continue(())
    }
}

/// A key, a nonce and a message: the job of running the mode `S` on them without a stop.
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
        let (cipher, state) = (&mut Scheduled(kernel, schedule), &mut kernel.load(&[0; 16]));
        let _ended = S::new(message).resume(kernel, cipher, state, message);
    }
}
