//! A message in a lane: it passes the calls of a mode's steps on to the lane's kernel.

use super::message_job::MessageJob;
use super::pair::{NotedPair, Pair};
use super::scheduler::Call;
use crate::backend::Block;
use crate::backend::skinny::{Bytes, Encoding, HalfTk1, Unencoded};
use crate::romulus::{ChainCipher, Feeding, Flow, M, Member, N, Steps, T};

#[derive(Clone, Copy)]
pub(super) enum Lane {
    Idle,
    N(ChainLane<N<true>>),
    M(ChainLane<M>),
    T(T<Bytes>, Pair),
}

impl Lane {
    #[inline(always)]
    pub(super) fn start(&mut self, job: &MessageJob<'_>, call: &mut Call<'_>) {
        match job.member {
            Member::N => *self = Self::N(ChainLane::start(job, call)),
            Member::M => *self = Self::M(ChainLane::start(job, call)),
            Member::T => {
                let steps = T::new(Unencoded.load(&[0; 16]), &job.message);
                *self = Self::T(steps, Pair::holding([0; 16]));
            }
        }
    }

    /// See [`Steps::feeding`].
    #[inline(always)]
    pub(super) fn feeding(&mut self) -> Option<Feeding<'_>> {
        match self {
            Self::N(chain) => chain.steps.feeding(),
            Self::M(chain) => chain.steps.feeding(),
            Self::T(..) | Self::Idle => None,
        }
    }

    /// Sets up the next call, unless the mode has no more.
    #[inline(always)]
    pub(super) fn advance(&mut self, job: &mut MessageJob<'_>, call: &mut Call<'_>) -> bool {
        match self {
            Self::N(chain) => chain.advance(job, call),
            Self::M(chain) => chain.advance(job, call),
            // A closure here might get a frame of its own, too large for the guard to go unnoted.
            Self::T(steps, pair) => {
                let Some(blocks) = &mut pair.results(call) else {
                    return true;
                };
                let cipher = &mut NotedPair(call, pair, &job.keyed.key);
                let inputs = (&job.nonce, &mut job.message);
                steps.resume(Unencoded, cipher, blocks, inputs).is_break()
            }
            Self::Idle => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ChainLane<S> {
    steps: S,
    tk2_is_nonce: bool,
}

impl<S: Steps> ChainLane<S> {
    #[inline(always)]
    fn start(job: &MessageJob<'_>, call: &mut Call<'_>) -> Self {
        *call.block() = [0; 16];
        call.set_tk::<3>(job.keyed.key);
        Self {
            steps: S::new(&job.message),
            tk2_is_nonce: false,
        }
    }

    #[inline(always)]
    fn advance(&mut self, job: &mut MessageJob<'_>, call: &mut Call<'_>) -> bool {
        let state = &mut Unencoded.load(call.block());
        if let Some(mut feeding) = self.steps.feeding() {
            if let Some(tk1) = feeding.step(Unencoded, state, &mut job.message) {
                *call.block() = Unencoded.store(*state);
                call.set_tk::<1>(tk1.to_block());
                return true;
            }
        }
        let cipher = &mut NotedChain(call, &job.nonce, &mut self.tk2_is_nonce);
        self.steps
            .resume(Unencoded, cipher, state, &mut job.message)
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
