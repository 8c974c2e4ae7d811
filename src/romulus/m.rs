//! Romulus-M: a MAC over everything, and a keystream that starts from the tag.
//!
//! Sealing runs the MAC and then the keystream, and opening runs them the other way round.
//! Restoring a forgery needs only the keystream.

use super::chain::{Alone, Call, Cursor, Steps, drive};
use super::feedback::feed;
use super::padding::{Length, piece, rest_from};
use super::tweak::domain;
use crate::backend::skinny::{self, Encoding, HalfTk1, Job, Kernel};
use crate::backend::{Block, Guard};
use crate::mode::{Message, Status};
use core::marker::PhantomData;

#[inline(always)]
pub(crate) fn run<const ROUNDS: usize>(
    guard: Guard<'_>,
    key: &Block,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    let job = Alone::<M, ROUNDS>(key, nonce, message, PhantomData);
    match job.2.status {
        Status::Opening => skinny::run(guard, SideBySide(job)),
        _ => skinny::run(guard, job),
    }
}

/// The calls that [`run`] takes, counting two side by side as one.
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

#[derive(Clone, Copy)]
enum Phase {
    Mac,
    Tag,
    KeystreamStart,
    Keystream,
}

/// Absorbs pieces until one makes a call, or the first `known` of the plaintext are used up.
#[cfg_attr(not(unoptimized), inline(always))]
fn mac_step<E: Encoding>(
    cursor: &mut Cursor,
    encoding: E,
    state: &mut E::State,
    message: &Message<'_>,
    known: usize,
) -> Option<Call<E::State>> {
    let ad_pieces = Length::of(message.ad).pieces;
    while cursor.index < ad_pieces + known {
        let (input, index, domain) = match cursor.index.checked_sub(ad_pieces) {
            Some(index) => (&*message.buffer, index, domain::M_MESSAGE),
            None => (message.ad, cursor.index, domain::M_AD),
        };
        if let Some(call) = cursor.absorb(encoding, state, &piece(input, index), domain) {
            return Some(call);
        }
    }
    None
}

/// The TK1 of the call that makes the keystream for the cursor's piece, if there is such a piece.
#[inline(always)]
fn keystream_call(cursor: &Cursor, message: &Message<'_>) -> Option<HalfTk1> {
    (16 * cursor.index < message.buffer.len()).then_some(cursor.counter.tk1(domain::M_KEYSTREAM))
}

/// Uses the result of that call.
#[inline(always)]
fn keystream_step<E: Encoding>(
    cursor: &mut Cursor,
    encoding: E,
    state: &mut E::State,
    message: &mut Message<'_>,
) {
    let direction = message.direction();
    *state = feed(
        encoding,
        *state,
        rest_from(message.buffer, cursor.index),
        direction,
    );
    cursor.advance();
}

impl Steps for M {
    #[inline(always)]
    fn new(message: &Message<'_>) -> Self {
        let phase = match message.status {
            Status::Sealing => Phase::Mac,
            _ => Phase::KeystreamStart,
        };
        let cursor = Cursor::START;
        Self { phase, cursor }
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

    #[cfg_attr(not(unoptimized), inline(always))]
    fn next<E: Encoding>(
        &mut self,
        encoding: E,
        state: &mut E::State,
        message: &mut Message<'_>,
    ) -> Option<Call<E::State>> {
        let Self { phase, cursor } = self;
        if let Phase::Tag = phase {
            message.use_tag(encoding.store(encoding.output_map(*state)));
            if message.status != Status::Sealing {
                return None;
            }
            (*phase, *cursor) = (Phase::KeystreamStart, Cursor::START);
        }
        if let Phase::KeystreamStart | Phase::Keystream = phase {
            match phase {
                Phase::Keystream => keystream_step(cursor, encoding, state, message),
                _ => (*phase, *state) = (Phase::Keystream, encoding.load(&message.tag)),
            }
            let call = keystream_call(cursor, message).map(Call::under_nonce);
            if call.is_some() || message.status != Status::Opening {
                return call;
            }
            (*phase, *cursor, *state) = (Phase::Mac, Cursor::START, encoding.load(&[0; 16]));
        }
        let (ad, length) = (Length::of(message.ad), Length::of(message.buffer));
        if let Some(call) = mac_step(cursor, encoding, state, message, length.pieces) {
            return Some(call);
        }
        *phase = Phase::Tag;
        Some(Call::under_nonce(
            cursor.counter.tk1(domain::m_tag(ad, length)),
        ))
    }
}

/// Opening, with the MAC beside the keystream whenever that has revealed a pair for it to absorb.
struct SideBySide<'a, 'm, const ROUNDS: usize>(Alone<'a, 'm, M, ROUNDS>);

impl<const ROUNDS: usize> Job for SideBySide<'_, '_, ROUNDS> {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        let Alone(key, nonce, message, _) = self.0;
        let schedule = &mut kernel.schedule::<ROUNDS>(kernel.load(nonce), kernel.load(key));
        kernel.expect_calls(schedule, M::calls(message));
        let (mut keystream, mut state) = (Cursor::START, kernel.load(&message.tag));
        let (mut mac, mut mac_state) = (Cursor::START, kernel.load(&[0; 16]));
        while let Some(tk1) = keystream_call(&keystream, message) {
            match mac_step(&mut mac, kernel, &mut mac_state, message, keystream.index) {
                Some(Call {
                    tk1: mac_tk1,
                    tk2: Some(tk2),
                }) => {
                    [state, mac_state] = kernel.encrypt_two_chains(
                        schedule,
                        [tk1, mac_tk1],
                        tk2,
                        [state, mac_state],
                    );
                }
                _ => state = kernel.encrypt(schedule, tk1, None, state),
            }
            keystream_step(&mut keystream, kernel, &mut state, message);
        }
        let (phase, cursor) = (Phase::Mac, mac);
        drive(kernel, schedule, M { phase, cursor }, mac_state, message);
    }
}
