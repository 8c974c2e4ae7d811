//! A message in a lane: it passes the calls of a mode's steps on to the lane's kernel.

use super::scheduler::Call;
use super::task::{Member, Task};
use crate::backend::skinny::{Bytes, Unencoded};
use crate::romulus::{M, N, Steps};

#[derive(Clone, Copy)]
pub(super) enum Lane {
    Idle,
    N(Chain<N>),
    M(Chain<M>),
}

impl Lane {
    #[inline(always)]
    pub(super) fn start(task: &Task<'_>, call: &mut Call<'_>) -> Self {
        match task.member {
            Member::N => Self::N(Chain::start(task, call)),
            Member::M => Self::M(Chain::start(task, call)),
        }
    }

    /// Sets up the next call, unless the mode has no more.
    #[inline(always)]
    pub(super) fn advance(&mut self, task: &mut Task<'_>, call: &mut Call<'_>) -> bool {
        match self {
            Self::N(chain) => chain.advance(task, call),
            Self::M(chain) => chain.advance(task, call),
            Self::Idle => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chain<S> {
    steps: S,
    tk2_is_nonce: bool,
}

impl<S: Steps> Chain<S> {
    #[inline(always)]
    fn start(task: &Task<'_>, call: &mut Call<'_>) -> Self {
        *call.block() = [0; 16];
        call.set_tk::<3>(task.keyed.key);
        Self {
            steps: S::new(&task.message),
            tk2_is_nonce: false,
        }
    }

    #[inline(always)]
    fn advance(&mut self, task: &mut Task<'_>, call: &mut Call<'_>) -> bool {
        let mut state = Bytes(*call.block());
        let Some(next) = self.steps.next(Unencoded, &mut state, &mut task.message) else {
            return false;
        };
        *call.block() = state.0;
        call.set_tk::<1>(next.tk1.to_block());
        match next.tk2 {
            Some(Bytes(piece)) => call.set_tk::<2>(piece),
            None if self.tk2_is_nonce => return true,
            None => call.set_tk::<2>(task.nonce),
        }
        self.tk2_is_nonce = next.tk2.is_none();
        true
    }
}
