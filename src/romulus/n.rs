//! Romulus-N: one chain through the associated data, the nonce and the message.
//!
//! It restores a forgery by encrypting it again, which takes the same calls as sealing.

use super::Flow;
use super::chain::{Alone, ChainCipher, Cursor, Steps};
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
    run_truncating::<ROUNDS, false>(guard, key, nonce, message);
}

#[inline(always)]
pub(crate) fn run_truncating<const ROUNDS: usize, const TRUNCATES: bool>(
    guard: Guard<'_>,
    key: &Block,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    skinny::run(
        guard,
        Alone::<N<TRUNCATES>, ROUNDS>(key, nonce, message, PhantomData),
    );
}

/// `TRUNCATES` allows for a short tag. It is a constant so that other firmware has no code for it.
#[derive(Clone, Copy)]
pub(crate) struct N<const TRUNCATES: bool> {
    phase: Phase,
    cursor: Cursor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    AssociatedData,
    Message,
    Tag,
}

impl<const TRUNCATES: bool> Steps for N<TRUNCATES> {
    #[inline(always)]
    fn new(_: &Message<'_>) -> Self {
        let (phase, cursor) = (Phase::AssociatedData, Cursor::START);
        Self { phase, cursor }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn calls(message: &Message<'_>) -> usize {
        Length::of(message.ad).pieces / 2 + 1 + Length::of(message.buffer).pieces
    }

    #[inline(always)]
    fn feeding(&mut self) -> Option<(&mut Cursor, u8)> {
        (self.phase == Phase::Message).then_some((&mut self.cursor, domain::N_MESSAGE))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn resume<E: Encoding>(
        &mut self,
        encoding: E,
        cipher: &mut impl ChainCipher<E::State>,
        state: &mut E::State,
        message: &mut Message<'_>,
    ) -> Flow {
        let (Self { phase, cursor }, ad, direction) = (self, message.ad, message.direction());
        while *phase == Phase::AssociatedData && cursor.index < Length::of(ad).pieces {
            let piece = encoding.load(&piece(ad, cursor.index));
            cursor.absorb(cipher, state, piece, domain::N_AD)?;
        }
        // The call that ends the associated data is the first of those under the nonce.
        while *phase != Phase::Tag {
            let tk1 = if *phase == Phase::AssociatedData {
                let tk1 = cursor
                    .counter
                    .tk1(domain::n_ad_end(Length::of(ad).ends_short));
                (*phase, *cursor) = (Phase::Message, Cursor::START);
                tk1
            } else {
                let rest = rest_from(message.buffer, cursor.index);
                cipher.feed(encoding, state, rest, direction);
                cursor.advance();
                if rest.len() > 16 {
                    cursor.counter.tk1(domain::N_MESSAGE)
                } else {
                    *phase = Phase::Tag;
                    cursor.counter.tk1(domain::n_message_end(rest.len() < 16))
                }
            };
            cipher.encrypt(state, tk1, None)?;
        }
        if TRUNCATES {
            message.use_tag(message.truncated(encoding.store(encoding.output_map(*state))));
        } else {
            cipher.use_tag(encoding, *state, message);
        }
        Flow::Continue(())
    }
}
