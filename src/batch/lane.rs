//! Romulus-N and -M as a state machine that stops at every cipher call.

use super::calls::Calls;
use super::task::{Member, Status, Task};
use crate::backend::{Block, Bytes, Form, HalfTk1, Plain};
use crate::mode::verify;
use crate::romulus::{Counter, Direction, Length, domain, feed, piece};

/// What to do with the result of the last call.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Absorb pieces in pairs: N's associated data, or all of M's input.
    Absorb,
    /// Pass a piece of the message through it.
    Feed,
    /// Turn it into the tag.
    Tag,
}

/// How far a task has come. The chaining state and TK2 are kept by the scheduler.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub(super) task: usize,
    phase: Phase,
    /// Decryption turns to encryption when it has to restore a forged ciphertext.
    direction: Direction,
    /// The pieces that this phase has taken.
    index: usize,
    counter: Counter,
}

/// The inputs of a lane's next call that carry over from the last.
pub(super) struct Inputs<'a> {
    state: &'a mut Block,
    tk2: &'a mut Block,
    tk2_changed: &'a mut bool,
}

impl<'a> Inputs<'a> {
    #[inline(always)]
    pub(super) fn of(calls: &'a mut Calls, lane: usize) -> Self {
        Self {
            state: &mut calls.states[lane],
            tk2: &mut calls.tk2[lane],
            tk2_changed: &mut calls.tk2_changed,
        }
    }

    #[inline(always)]
    fn set_tk2(&mut self, tk2: Block) {
        *self.tk2 = tk2;
        *self.tk2_changed = true;
    }
}

impl Lane {
    pub(super) const IDLE: Self = Self {
        task: 0,
        phase: Phase::Absorb,
        direction: Direction::Encrypt,
        index: 0,
        counter: Counter::START,
    };

    /// Takes on task number `number`, and returns the TK1 of its first call.
    #[inline(always)]
    pub(super) fn start(
        &mut self,
        number: usize,
        task: &Task<'_>,
        inputs: &mut Inputs<'_>,
    ) -> HalfTk1 {
        (self.task, self.direction) = (number, task.direction);
        if task.member == Member::M && task.direction == Direction::Decrypt {
            if let Some(tk1) = self.start_keystream(task, inputs) {
                inputs.set_tk2(task.nonce);
                return tk1;
            }
        }
        self.start_absorbing(task, inputs)
    }

    /// Uses the result of the last call. Returns the TK1 of the next, unless the task has ended.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        task: &mut Task<'_>,
        inputs: &mut Inputs<'_>,
    ) -> Option<HalfTk1> {
        match self.phase {
            // Most calls are these, so they get a path of their own.
            Phase::Feed if task.buffer.len().saturating_sub(16 * self.index) > 16 => {
                Some(self.feed(task, inputs, false))
            }
            Phase::Feed => self.feed_last(task, inputs),
            Phase::Absorb => Some(self.absorb(task, inputs)),
            Phase::Tag => self.use_tag(task, inputs),
        }
    }

    #[inline(always)]
    fn enter(&mut self, phase: Phase) {
        (self.phase, self.index, self.counter) = (phase, 0, Counter::START);
    }

    #[inline(always)]
    fn start_absorbing(&mut self, task: &Task<'_>, inputs: &mut Inputs<'_>) -> HalfTk1 {
        self.enter(Phase::Absorb);
        *inputs.state = [0; 16];
        self.absorb(task, inputs)
    }

    /// M's keystream, which an empty message does without.
    #[inline(always)]
    fn start_keystream(&mut self, task: &Task<'_>, inputs: &mut Inputs<'_>) -> Option<HalfTk1> {
        self.enter(Phase::Feed);
        *inputs.state = task.tag;
        (!task.buffer.is_empty()).then_some(self.counter.tk1(domain::M_KEYSTREAM))
    }

    #[inline(always)]
    fn take(&mut self, task: &Task<'_>, ad: Length) -> Block {
        let taken = match self.index.checked_sub(ad.pieces) {
            Some(index) => piece(task.buffer, index),
            None => piece(task.ad, self.index),
        };
        self.index += 1;
        self.counter.step();
        taken
    }

    #[inline(always)]
    fn absorb(&mut self, task: &Task<'_>, inputs: &mut Inputs<'_>) -> HalfTk1 {
        let (ad, message) = (Length::of(task.ad), Length::of(task.buffer));
        let pieces = match task.member {
            Member::N => ad.pieces,
            Member::M => ad.pieces + message.pieces,
        };
        if self.index < pieces {
            *inputs.state = (Bytes(*inputs.state) ^ Bytes(self.take(task, ad))).0;
        }
        if self.index < pieces {
            let tk1 = self.counter.tk1(match task.member {
                Member::N => domain::N_AD,
                Member::M => domain::m_pair(ad, self.index),
            });
            inputs.set_tk2(self.take(task, ad));
            return tk1;
        }
        let (domain, next) = match task.member {
            Member::N => (domain::n_ad_end(ad.ends_short), Phase::Feed),
            Member::M => (domain::m_tag(ad, message), Phase::Tag),
        };
        let tk1 = self.counter.tk1(domain);
        inputs.set_tk2(task.nonce);
        self.enter(next);
        tk1
    }

    #[inline(always)]
    fn feed(&mut self, task: &mut Task<'_>, inputs: &mut Inputs<'_>, is_last: bool) -> HalfTk1 {
        *inputs.state = feed(
            Plain,
            Bytes(*inputs.state),
            task.buffer,
            self.index,
            self.direction,
        )
        .0;
        self.index += 1;
        self.counter.step();
        self.counter.tk1(match task.member {
            Member::N => domain::n_message(Length::of(task.buffer), is_last),
            Member::M => domain::M_KEYSTREAM,
        })
    }

    #[inline(always)]
    fn feed_last(&mut self, task: &mut Task<'_>, inputs: &mut Inputs<'_>) -> Option<HalfTk1> {
        let tk1 = self.feed(task, inputs, true);
        self.phase = Phase::Tag;
        match (task.member, self.direction) {
            (Member::N, _) => Some(tk1),
            (Member::M, Direction::Decrypt) => Some(self.start_absorbing(task, inputs)),
            (Member::M, Direction::Encrypt) => None,
        }
    }

    #[inline(always)]
    fn use_tag(&mut self, task: &mut Task<'_>, inputs: &mut Inputs<'_>) -> Option<HalfTk1> {
        let tag = Plain.output_map(Bytes(*inputs.state)).0;
        match (task.direction, self.direction) {
            (Direction::Encrypt, _) => {
                (task.tag, task.status) = (tag, Status::Done);
                if task.member == Member::N {
                    return None;
                }
            }
            (Direction::Decrypt, Direction::Decrypt) => {
                if verify(tag, &task.tag).is_ok() {
                    task.status = Status::Done;
                    return None;
                }
                (task.status, self.direction) = (Status::Refused, Direction::Encrypt);
                if task.member == Member::N {
                    return Some(self.start_absorbing(task, inputs));
                }
            }
            // N has restored its ciphertext.
            (Direction::Decrypt, Direction::Encrypt) => return None,
        }
        self.start_keystream(task, inputs)
    }
}
