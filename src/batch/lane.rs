//! A message in a lane: it passes the calls of a mode's steps on to the lane's kernel.

use super::scheduler::Call;
use super::task::{Member, Task};
use crate::backend::Block;
use crate::backend::skinny::{Bytes, Encoding, HalfTk1, Unencoded};
use crate::romulus::{ChainCipher, Flow, M, N, Steps};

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
        let state = &mut Unencoded.load(call.block());
        let cipher = &mut NotedChain(call, &task.nonce, &mut self.tk2_is_nonce);
        self.steps
            .resume(Unencoded, cipher, state, &mut task.message)
            .is_break()
    }
}

/// The cipher that notes a call in a lane, given the nonce and whether TK2 holds that already.
struct NotedChain<'a, 'c>(&'a mut Call<'c>, &'a Block, &'a mut bool);

impl ChainCipher<Bytes> for NotedChain<'_, '_> {
    #[inline(always)]
    fn encrypt(&mut self, state: &mut Bytes, tk1: HalfTk1, tk2: Option<Bytes>) -> Flow {
        let Self(call, nonce, tk2_is_nonce) = self;
        *call.block() = Unencoded.store(*state);
        call.set_tk::<1>(tk1.to_block());
        if tk2.is_some() || !**tk2_is_nonce {
            call.set_tk::<2>(tk2.map_or(**nonce, |piece| Unencoded.store(piece)));
            **tk2_is_nonce = tk2.is_none();
        }
        Flow::Break(())
    }
}
