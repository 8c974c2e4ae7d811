//! One message of a batch, in either direction.

use crate::backend::Block;
use crate::mode::{Keyed, Message, Mode, open_or_restore};
use crate::romulus::{Direction, Length, m_calls, n_calls};
use crate::{RomulusM, RomulusN};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Member {
    N,
    M,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Waiting,
    Done,
    Refused,
}

/// A public job type.
pub(super) trait Holder<'a> {
    fn task(&mut self) -> &mut Task<'a>;
}

pub(super) struct Task<'a> {
    pub(super) member: Member,
    pub(super) direction: Direction,
    pub(super) status: Status,
    pub(super) keyed: &'a Keyed,
    pub(super) nonce: Block,
    pub(super) ad: &'a [u8],
    pub(super) buffer: &'a mut [u8],
    /// The tag received, or the one made.
    pub(super) tag: Block,
}

impl<'a> Task<'a> {
    #[inline]
    pub(super) fn new(
        member: Member,
        direction: Direction,
        keyed: &'a Keyed,
        nonce: Block,
        ad: &'a [u8],
        buffer: &'a mut [u8],
        tag: Block,
    ) -> Self {
        // N and M have the same limit.
        let status = match RomulusN::accepts(ad.len(), buffer.len()) {
            true => Status::Waiting,
            false => Status::Refused,
        };
        Self {
            member,
            direction,
            status,
            keyed,
            nonce,
            ad,
            buffer,
            tag,
        }
    }

    #[inline]
    pub(super) fn verdict(&self) -> aead::Result<()> {
        match self.status {
            Status::Done => Ok(()),
            Status::Waiting | Status::Refused => Err(aead::Error),
        }
    }

    /// The cipher calls that it takes, if it is genuine.
    #[inline]
    pub(super) fn calls(&self) -> usize {
        let (ad, message) = (Length::of(self.ad), Length::of(self.buffer));
        match self.member {
            Member::N => n_calls(ad, message),
            Member::M => m_calls(ad, message),
        }
    }

    /// Runs it as the `aead` traits would.
    pub(super) fn run_alone(&mut self) {
        match self.member {
            Member::N => self.run_as::<RomulusN>(),
            Member::M => self.run_as::<RomulusM>(),
        }
    }

    fn run_as<M: Mode>(&mut self) {
        let Keyed { key, backend } = self.keyed;
        let message = &mut Message {
            key,
            nonce: &self.nonce,
            ad: self.ad,
            buffer: self.buffer,
        };
        self.status = Status::Done;
        if self.direction == Direction::Encrypt {
            self.tag = M::seal(*backend, message);
        } else if open_or_restore::<M>(*backend, message, &self.tag).is_err() {
            self.status = Status::Refused;
        }
    }
}
