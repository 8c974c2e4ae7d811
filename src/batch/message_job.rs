//! What the jobs that encrypt and decrypt have in common.

use crate::Member;
use crate::backend::Block;
use crate::mode::{Keyed, Message, Status, within_2_to_the_59};

pub(super) struct MessageJob<'a> {
    pub(super) member: Member,
    pub(super) keyed: &'a Keyed,
    pub(super) nonce: Block,
    pub(super) message: Message<'a>,
    /// False if no key could make the job succeed: it is too long, or too short for its tag.
    is_well_formed: bool,
}

impl<'a> MessageJob<'a> {
    #[inline]
    pub(super) fn new(
        (member, keyed): (Member, &'a Keyed),
        nonce: Block,
        mut message: Message<'a>,
        has_tag: bool,
    ) -> Self {
        let is_well_formed = has_tag && within_2_to_the_59(message.ad.len(), message.buffer.len());
        if !is_well_formed {
            message.status = Status::Refused;
        }
        Self {
            member,
            keyed,
            nonce,
            message,
            is_well_formed,
        }
    }

    #[inline]
    pub(super) fn retry(&mut self, (member, keyed): (Member, &'a Keyed), tag_len: usize) {
        let fits = self.is_well_formed && usize::from(self.message.tag_len) == tag_len;
        if fits && self.message.status == Status::Refused {
            (self.member, self.keyed, self.message.status) = (member, keyed, Status::Opening);
        }
    }
}

/// A public job type. Safe code cannot see a slice of those as a slice of [`MessageJob`]s.
pub(super) trait AsMessageJob<'a> {
    const OPENS: bool;

    fn common(&self) -> &MessageJob<'a>;

    fn common_mut(&mut self) -> &mut MessageJob<'a>;

    /// Called when the mode has done what the message's status asked.
    #[inline(always)]
    fn end_round(&mut self) {
        self.common_mut().message.advance();
    }
}
