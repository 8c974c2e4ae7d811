//! What Romulus-N and -M share: a chain of calls under the key, each on the result of the last.

use super::ciphers::{self, ChainCipher, Flow};
use super::feedback::feed;
use super::tweak::Counter;
use crate::backend::skinny::{Encoding, HalfTk1, Kernel, on_kernel};
use crate::backend::{Block, Guard};
use crate::mode::Message;

/// How far Romulus-N or -M has come with a message.
pub(crate) trait Steps: Copy {
    /// Ready for what `message` needs next. The state starts as zero.
    fn new(message: &Message<'_>) -> Self;

    /// The cipher calls that this will take.
    fn calls(message: &Message<'_>) -> usize;

    /// Something if the mode has stopped within the message.
    fn feeding(&mut self) -> Option<Feeding<'_>>;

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

/// The middle of a message, where each call has the nonce as TK2 and this domain byte. A batch takes
/// these steps by themselves, which spares the mode finding its place for each.
pub(crate) struct Feeding<'a> {
    pub(crate) cursor: &'a mut Cursor,
    pub(crate) domain: u8,
}

impl Feeding<'_> {
    /// The pieces that are left for such steps. The last one ends the mode, and so is not among them.
    #[inline(always)]
    pub(crate) fn pieces_left(&self, message: &[u8]) -> usize {
        (message.len().saturating_sub(1) / 16).saturating_sub(self.cursor.index)
    }

    /// Moves past a piece that has been fed to the state, and gives the TK1 of the next call.
    #[inline(always)]
    pub(crate) fn next_tk1(&mut self) -> HalfTk1 {
        self.cursor.advance();
        self.cursor.counter.tk1(self.domain)
    }

    /// Feeds the cursor's piece first. It does nothing if no piece is left.
    #[inline(always)]
    pub(crate) fn step<E: Encoding>(
        &mut self,
        encoding: E,
        state: &mut E::State,
        message: &mut Message<'_>,
    ) -> Option<HalfTk1> {
        let (direction, start) = (message.direction(), 16 * self.cursor.index);
        let piece_and_more = message.buffer.get_mut(start..start + 17)?;
        feed(encoding, state, piece_and_more, direction);
        Some(self.next_tk1())
    }
}

/// Takes `message` through the mode `S` without a stop.
#[inline(always)]
pub(crate) fn process<S: Steps, const ROUNDS: usize>(
    guard: Guard<'_>,
    key: &Block,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    on_kernel!(guard, |kernel| process_on::<_, S, ROUNDS>(
        kernel, key, nonce, message
    ));
}

#[cfg_attr(not(unoptimized), inline(always))]
fn process_on<K: Kernel, S: Steps, const ROUNDS: usize>(
    kernel: K,
    key: &Block,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    #[cfg(skinny_romulus_compact)]
    let cipher = &mut ciphers::Unscheduled::<_, ROUNDS> { kernel, key, nonce };
    #[cfg(not(skinny_romulus_compact))]
    let schedule = &mut kernel.schedule::<ROUNDS>(kernel.load(nonce), kernel.load(key));
    #[cfg(not(skinny_romulus_compact))]
    let cipher = {
        kernel.expect_calls(schedule, S::calls(message));
        &mut ciphers::Scheduled(kernel, schedule)
    };
    run_to_end::<K, S>(kernel, cipher, &mut kernel.load(&[0; 16]), message);
}

// AVR is slow to reach past the first 64 bytes of a frame, so there this stays out of the schedule's.
#[cfg_attr(not(any(unoptimized, isa = "avr")), inline(always))]
#[cfg_attr(isa = "avr", inline(never))]
fn run_to_end<K: Kernel, S: Steps>(
    kernel: K,
    cipher: &mut impl ChainCipher<K::State>,
    state: &mut K::State,
    message: &mut Message<'_>,
) {
    let _ended = S::new(message).resume(kernel, cipher, state, message);
}
