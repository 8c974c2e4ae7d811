//! Romulus-N: one chain through the associated data, the nonce and the message.
//!
//! It restores a forgery by encrypting it again, which takes the same calls as sealing.

use super::chain::{Cursor, Feeding, Steps};
use super::ciphers::{ChainCipher, Flow};
use super::padding::{Length, piece, rest_from};
use super::tweak::domain;
use crate::backend::skinny::{Encoding, HalfTk1};
use crate::mode::Message;

/// The TK1 of the call that ends the associated data. The message then counts its pieces anew.
#[inline(always)]
pub(super) fn end_associated_data(cursor: &mut Cursor, ad: Length) -> HalfTk1 {
    let tk1 = cursor.counter.tk1(domain::n_ad_end(ad.ends_short));
    *cursor = Cursor::START;
    tk1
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
    fn feeding(&mut self) -> Option<Feeding<'_>> {
        let (cursor, domain) = (&mut self.cursor, domain::N_MESSAGE);
        (self.phase == Phase::Message).then_some(Feeding { cursor, domain })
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
                *phase = Phase::Message;
                end_associated_data(cursor, Length::of(ad))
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
