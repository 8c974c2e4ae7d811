//! A message in a lane: it passes the calls of a mode's steps on to the lane's kernel.

use super::pair::{NotedPair, Pair};
use super::scheduler::Call;
use super::task::Task;
use crate::backend::Block;
use crate::backend::skinny::{Bytes, Encoding, HalfTk1, Unencoded};
use crate::romulus::{ChainCipher, Cursor, Flow, M, Member, N, Steps, T, feed};

#[derive(Clone, Copy)]
pub(super) enum Lane {
    Idle,
    N(Chain<N<true>>),
    M(Chain<M>),
    T(T<Bytes>, Pair),
}

impl Lane {
    #[inline(always)]
    pub(super) fn start(&mut self, task: &Task<'_>, call: &mut Call<'_>) {
        match task.member {
            Member::N => *self = Self::N(Chain::start(task, call)),
            Member::M => *self = Self::M(Chain::start(task, call)),
            Member::T => {
                let steps = T::new(Unencoded.load(&[0; 16]), &task.message);
                *self = Self::T(steps, Pair::holding([0; 16]));
            }
        }
    }

    /// See [`Steps::feeding`].
    #[inline(always)]
    pub(super) fn feeding(&mut self) -> Option<(&mut Cursor, u8)> {
        match self {
            Self::N(chain) => chain.steps.feeding(),
            Self::M(chain) => chain.steps.feeding(),
            Self::T(..) | Self::Idle => None,
        }
    }

    /// Sets up the next call, unless the mode has no more.
    #[inline(always)]
    pub(super) fn advance(&mut self, task: &mut Task<'_>, call: &mut Call<'_>) -> bool {
        match self {
            Self::N(chain) => chain.advance(task, call),
            Self::M(chain) => chain.advance(task, call),
            // A closure here might get a frame of its own, too large for the guard to go unnoted.
            Self::T(steps, pair) => {
                let Some(blocks) = &mut pair.results(call) else {
                    return true;
                };
                let cipher = &mut NotedPair(call, pair, &task.keyed.key);
                let inputs = (&task.nonce, &mut task.message);
                steps.resume(Unencoded, cipher, blocks, inputs).is_break()
            }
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
        // Most steps are these, and taking them here spares the mode finding its place.
        if let Some((cursor, domain)) = self.steps.feeding() {
            let (direction, start) = (task.message.direction(), 16 * cursor.index);
            if let Some(piece_and_more) = task.message.buffer.get_mut(start..start + 17) {
                feed(Unencoded, state, piece_and_more, direction);
                cursor.advance();
                *call.block() = Unencoded.store(*state);
                call.set_tk::<1>(cursor.counter.tk1(domain).to_block());
                return true;
            }
        }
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
