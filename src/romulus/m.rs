//! Romulus-M: a MAC over everything, and a keystream that starts from the tag.
//!
//! Sealing runs the MAC and then the keystream, and opening runs them the other way round.
//! Restoring a forgery needs only the keystream.

use super::chain::{self, Cursor, Feeding, Steps};
use super::ciphers::{ChainCipher, Flow, Scheduled};
use super::padding::{Length, piece, rest_from};
use super::tweak::domain;
use crate::backend::skinny::{Encoding, HalfTk1, Kernel, on_kernel};
use crate::backend::{Block, Guard};
use crate::mode::{Message, Status};

#[inline(always)]
pub(crate) fn process<const ROUNDS: usize>(
    guard: Guard<'_>,
    key: &Block,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    if message.status == Status::Opening && !cfg!(skinny_romulus_compact) {
        on_kernel!(guard, |kernel| open::<_, ROUNDS>(
            kernel, key, nonce, message
        ));
    } else {
        chain::process::<M, ROUNDS>(guard, key, nonce, message);
    }
}

/// The calls that [`process`] takes, counting two side by side as one.
#[inline]
pub(crate) fn calls_alone(message: &Message<'_>) -> usize {
    let (calls, keystream) = (M::calls(message), message.buffer.len().div_ceil(16));
    match message.status {
        // The MAC's last pair and its tag wait for the end of the keystream.
        Status::Opening => (calls - keystream).max(keystream + 2).min(calls),
        _ => calls,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct M {
    phase: Phase,
    cursor: Cursor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Mac,
    Tag,
    KeystreamStart,
    Keystream,
}

impl M {
    #[inline(always)]
    fn starting(phase: Phase) -> Self {
        let cursor = Cursor::START;
        Self { phase, cursor }
    }

    /// Absorbs the associated data, and then the first `known` pieces of the plaintext.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn absorb<E: Encoding>(
        &mut self,
        encoding: E,
        cipher: &mut impl ChainCipher<E::State>,
        state: &mut E::State,
        (ad, plaintext, known): (&[u8], &[u8], usize),
    ) -> Flow {
        let (cursor, ad_pieces) = (&mut self.cursor, Length::of(ad).pieces);
        while cursor.index < ad_pieces + known {
            let (input, index, domain) = match cursor.index.checked_sub(ad_pieces) {
                Some(index) => (plaintext, index, domain::M_MESSAGE),
                None => (ad, cursor.index, domain::M_AD),
            };
            cursor.absorb(cipher, state, encoding.load(&piece(input, index)), domain)?;
        }
        Flow::Continue(())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mac<E: Encoding>(
        &mut self,
        encoding: E,
        cipher: &mut impl ChainCipher<E::State>,
        state: &mut E::State,
        message: &mut Message<'_>,
    ) -> Flow {
        if self.phase == Phase::Mac {
            let (ad, length) = (Length::of(message.ad), Length::of(message.buffer));
            self.absorb(
                encoding,
                cipher,
                state,
                (message.ad, message.buffer, length.pieces),
            )?;
            self.phase = Phase::Tag;
            cipher.encrypt(
                state,
                self.cursor.counter.tk1(domain::m_tag(ad, length)),
                None,
            )?;
        }
        cipher.use_tag(encoding, *state, message);
        Flow::Continue(())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn keystream<E: Encoding>(
        &mut self,
        encoding: E,
        cipher: &mut impl ChainCipher<E::State>,
        state: &mut E::State,
        message: &mut Message<'_>,
    ) -> Flow {
        let (Self { phase, cursor }, direction) = (self, message.direction());
        let buffer = &mut *message.buffer;
        loop {
            if *phase == Phase::KeystreamStart {
                *phase = Phase::Keystream;
                cipher.restart(state, encoding.load(&message.tag));
            } else {
                cipher.feed(encoding, state, rest_from(buffer, cursor.index), direction);
                cursor.advance();
            }
            if 16 * cursor.index >= buffer.len() {
                return Flow::Continue(());
            }
            cipher.encrypt(state, cursor.counter.tk1(domain::M_KEYSTREAM), None)?;
        }
    }
}

impl Steps for M {
    #[inline(always)]
    fn new(message: &Message<'_>) -> Self {
        Self::starting(match message.status {
            Status::Sealing => Phase::Mac,
            _ => Phase::KeystreamStart,
        })
    }

    #[inline(always)]
    fn calls(message: &Message<'_>) -> usize {
        let keystream = message.buffer.len().div_ceil(16);
        let pieces = Length::of(message.ad).pieces + Length::of(message.buffer).pieces;
        match message.status {
            Status::Restoring => keystream,
            _ => pieces / 2 + 1 + keystream,
        }
    }

    #[inline(always)]
    fn feeding(&mut self) -> Option<Feeding<'_>> {
        let (cursor, domain) = (&mut self.cursor, domain::M_KEYSTREAM);
        (self.phase == Phase::Keystream).then_some(Feeding { cursor, domain })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn resume<E: Encoding>(
        &mut self,
        encoding: E,
        cipher: &mut impl ChainCipher<E::State>,
        state: &mut E::State,
        message: &mut Message<'_>,
    ) -> Flow {
        loop {
            if let Phase::Mac | Phase::Tag = self.phase {
                self.mac(encoding, cipher, state, message)?;
                if message.status != Status::Sealing {
                    return Flow::Continue(());
                }
                *self = Self::starting(Phase::KeystreamStart);
            }
            self.keystream(encoding, cipher, state, message)?;
            if message.status != Status::Opening {
                return Flow::Continue(());
            }
            *self = Self::starting(Phase::Mac);
            cipher.restart(state, encoding.load(&[0; 16]));
        }
    }
}

/// The cipher that only notes a call.
impl<S> ChainCipher<S> for (HalfTk1, Option<S>) {
    #[inline(always)]
    fn encrypt(&mut self, _: &mut S, tk1: HalfTk1, tk2: Option<S>) -> Flow {
        *self = (tk1, tk2);
        Flow::Break(())
    }
}

/// Opening, with the MAC beside the keystream whenever that has revealed a pair for it to absorb.
#[cfg_attr(not(unoptimized), inline(always))]
fn open<K: Kernel, const ROUNDS: usize>(
    kernel: K,
    key: &Block,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    let schedule = &mut kernel.schedule::<ROUNDS>(kernel.load(nonce), kernel.load(key));
    kernel.expect_calls(schedule, M::calls(message));
    let (mut keystream, mut mac) = (M::new(message), M::starting(Phase::Mac));
    let (states, mut call) = (&mut [kernel.load(&[0; 16]); 2], (HalfTk1(0), None));
    while (keystream.keystream(kernel, &mut call, &mut states[0], message)).is_break() {
        let tk1 = call.0;
        let inputs = (message.ad, &*message.buffer, keystream.cursor.index);
        match (mac.absorb(kernel, &mut call, &mut states[1], inputs), call) {
            (Flow::Break(()), (mac_tk1, Some(tk2))) => {
                kernel.encrypt_two_chains(schedule, [tk1, mac_tk1], tk2, states);
            }
            _ => kernel.encrypt(schedule, tk1, None, &mut states[0]),
        }
    }
    let cipher = &mut Scheduled(kernel, schedule);
    let _ended = mac.mac(kernel, cipher, &mut states[1], message);
}
