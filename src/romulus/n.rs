//! Romulus-N: one chain through the associated data, the nonce and the message.
//!
//! It restores a forgery by encrypting it again, which takes the same calls as sealing.

use super::chain::{Alone, Call, Cursor, Steps};
use super::feedback::feed;
use super::padding::{Length, piece, rest_from};
use super::tweak::domain;
use crate::backend::skinny::{self, Encoding};
use crate::backend::{Block, Guard};
use crate::mode::Message;
use core::marker::PhantomData;

#[inline(always)]
pub(crate) fn run<const ROUNDS: usize>(
    guard: Guard<'_>,
    key: &Block,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    skinny::run(guard, Alone::<N, ROUNDS>(key, nonce, message, PhantomData));
}

#[derive(Clone, Copy)]
pub(crate) struct N {
    phase: Phase,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Phase {
    AssociatedData,
    Message,
    Tag,
}

impl Steps for N {
    #[inline(always)]
    fn new(_: &Message<'_>) -> Self {
        let (phase, cursor) = (Phase::AssociatedData, Cursor::START);
        Self { phase, cursor }
    }

    #[inline(always)]
    fn calls(message: &Message<'_>) -> usize {
        Length::of(message.ad).pieces / 2 + 1 + Length::of(message.buffer).pieces
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn next<E: Encoding>(
        &mut self,
        encoding: E,
        state: &mut E::State,
        message: &mut Message<'_>,
    ) -> Option<Call<E::State>> {
        let Self { phase, cursor } = self;
        let tk1 = match phase {
            Phase::AssociatedData => {
                let length = Length::of(message.ad);
                while cursor.index < length.pieces {
                    let piece = &piece(message.ad, cursor.index);
                    if let Some(call) = cursor.absorb(encoding, state, piece, domain::N_AD) {
                        return Some(call);
                    }
                }
                let tk1 = cursor.counter.tk1(domain::n_ad_end(length.ends_short));
                (*phase, *cursor) = (Phase::Message, Cursor::START);
                tk1
            }
            Phase::Message => {
                let direction = message.direction();
                let rest = rest_from(message.buffer, cursor.index);
                *state = feed(encoding, *state, rest, direction);
                cursor.advance();
                if rest.len() > 16 {
                    cursor.counter.tk1(domain::N_MESSAGE)
                } else {
                    *phase = Phase::Tag;
                    cursor.counter.tk1(domain::n_message_end(rest.len() < 16))
                }
            }
            Phase::Tag => {
                message.use_tag(encoding.store(encoding.output_map(*state)));
                return None;
            }
        };
        Some(Call::under_nonce(tk1))
    }
}
