//! Romulus-M: a MAC over everything, and a keystream that starts from the tag.

use super::feedback::{Direction, feed};
use super::padding::{Length, piece};
use super::tweak::{Counter, domain};
use crate::backend::{Backend, Block, HalfTk1, Job, Kernel};
use crate::mode::{Message, Mode, verify};

pub(crate) struct M<const ROUNDS: usize>;

impl<const ROUNDS: usize> Mode for M<ROUNDS> {
    fn seal(backend: Backend, message: &mut Message<'_>) -> Block {
        backend.run(Seal::<ROUNDS>(message, None))
    }

    fn open(backend: Backend, message: &mut Message<'_>, tag: &Block) -> aead::Result<()> {
        verify(backend.run(Open::<ROUNDS>(message, tag)), tag)
    }

    fn restore(backend: Backend, message: &mut Message<'_>, tag: &Block) {
        backend.run(Seal::<ROUNDS>(message, Some(tag)));
    }
}

/// The MAC's progress through the pieces of the associated data and then of the plaintext.
struct Mac<'a, K: Kernel> {
    kernel: K,
    ad: &'a [u8],
    ad_length: Length,
    length: Length,
    absorbed: usize,
    counter: Counter,
    state: K::State,
}

impl<'a, K: Kernel> Mac<'a, K> {
    #[inline(always)]
    fn new(kernel: K, ad: &'a [u8], length: Length) -> Self {
        Self {
            kernel,
            ad,
            ad_length: Length::of(ad),
            length,
            absorbed: 0,
            counter: Counter::START,
            state: kernel.load(&[0; 16]),
        }
    }

    /// How many pieces are waiting, when the first `known` of the plaintext exist.
    #[inline(always)]
    fn waiting(&self, known: usize) -> usize {
        self.ad_length.pieces + known - self.absorbed
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn take(&mut self, plaintext: &[u8]) -> K::State {
        let (input, index) = match self.absorbed.checked_sub(self.ad_length.pieces) {
            Some(index) => (plaintext, index),
            None => (self.ad, self.absorbed),
        };
        self.absorbed += 1;
        self.counter.step();
        self.kernel.load(&piece(input, index))
    }

    /// Adds one piece to the state, and returns TK1 and TK2 for the call that absorbs the next.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn take_pair(&mut self, plaintext: &[u8]) -> (HalfTk1, K::State) {
        self.state = self.state ^ self.take(plaintext);
        let tk1 = self
            .counter
            .tk1(domain::m_pair(self.ad_length, self.absorbed));
        (tk1, self.take(plaintext))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn finish<const ROUNDS: usize>(
        mut self,
        schedule: &mut K::Schedule<ROUNDS>,
        plaintext: &[u8],
    ) -> Block {
        let kernel = self.kernel;
        while self.waiting(self.length.pieces) >= 2 {
            let (tk1, tk2) = self.take_pair(plaintext);
            self.state = kernel.encrypt_with_tk2(schedule, tk1, tk2, self.state);
        }
        if self.waiting(self.length.pieces) == 1 {
            self.state = self.state ^ self.take(plaintext);
        }
        let tk1 = self.counter.tk1(domain::m_tag(self.ad_length, self.length));
        kernel.store(kernel.output_map(kernel.encrypt(schedule, tk1, self.state)))
    }
}

/// The cipher calls that a message takes; one fewer if it is empty.
#[inline(always)]
pub(crate) fn calls(ad: Length, message: Length) -> usize {
    (ad.pieces + message.pieces) / 2 + 1 + message.pieces
}

/// Encrypts under the given tag, or else under the right one.
struct Seal<'a, 'm, const ROUNDS: usize>(&'a mut Message<'m>, Option<&'a Block>);

impl<const ROUNDS: usize> Job for Seal<'_, '_, ROUNDS> {
    type Output = Block;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) -> Block {
        let Self(message, tag) = self;
        let (key, nonce, ad, buffer) = message.parts();
        let schedule = &mut kernel.schedule::<ROUNDS>(kernel.load(nonce), kernel.load(key));
        kernel.expect_calls(schedule, calls(Length::of(ad), Length::of(buffer)));
        let tag = match tag {
            Some(tag) => *tag,
            None => Mac::new(kernel, ad, Length::of(buffer)).finish(schedule, buffer),
        };
        let mut state = kernel.load(&tag);
        let mut counter = Counter::START;
        for index in 0..buffer.len().div_ceil(16) {
            state = kernel.encrypt(schedule, counter.tk1(domain::M_KEYSTREAM), state);
            state = feed(kernel, state, buffer, index, Direction::Encrypt);
            counter.step();
        }
        tag
    }
}

/// Decrypts under the received tag; the output is the tag that the plaintext should have.
struct Open<'a, 'm, const ROUNDS: usize>(&'a mut Message<'m>, &'a Block);

impl<const ROUNDS: usize> Job for Open<'_, '_, ROUNDS> {
    type Output = Block;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) -> Block {
        let Self(message, tag) = self;
        let (key, nonce, ad, buffer) = message.parts();
        let schedule = &mut kernel.schedule::<ROUNDS>(kernel.load(nonce), kernel.load(key));
        kernel.expect_calls(schedule, calls(Length::of(ad), Length::of(buffer)));
        let mut mac = Mac::new(kernel, ad, Length::of(buffer));
        let mut state = kernel.load(tag);
        let mut counter = Counter::START;
        for index in 0..buffer.len().div_ceil(16) {
            let tk1 = counter.tk1(domain::M_KEYSTREAM);
            // The MAC runs beside the keystream whenever it has a pair to absorb.
            if mac.waiting(index) >= 2 {
                let (mac_tk1, tk2) = mac.take_pair(buffer);
                [state, mac.state] =
                    kernel.encrypt_both(schedule, [tk1, mac_tk1], tk2, [state, mac.state]);
            } else {
                state = kernel.encrypt(schedule, tk1, state);
            }
            state = feed(kernel, state, buffer, index, Direction::Decrypt);
            counter.step();
        }
        mac.finish(schedule, buffer)
    }
}
