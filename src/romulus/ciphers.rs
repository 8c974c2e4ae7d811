//! What the modes ask of their cipher, and the ciphers that make each call at once on a kernel.

use super::feedback::feed;
use crate::backend::Block;
use crate::backend::skinny::{Encoding, HalfTk1, Kernel};
use crate::mode::{Direction, Message};

/// `Continue` if a cipher call was made, or a mode has ended. `Break` if the call was only noted:
/// whoever makes it must put the result in place of its block, and resume the mode.
pub(crate) type Flow = core::ops::ControlFlow<()>;

/// The cipher of one chain, which knows the key and the nonce.
///
/// The provided methods are all the ways in which a mode replaces or reads its state. A masked
/// cipher has its own, since it keeps part of that state from the mode.
pub(crate) trait ChainCipher<S> {
    /// Encrypts `state` with the key as TK3, and the nonce as TK2 unless there is a `tk2`.
    fn encrypt(&mut self, state: &mut S, tk1: HalfTk1, tk2: Option<S>) -> Flow;

    /// Begins another chain for the same message.
    #[inline(always)]
    fn restart(&mut self, state: &mut S, start: S) {
        *state = start;
    }

    /// See [`feed`].
    #[inline(always)]
    fn feed<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        state: &mut S,
        rest: &mut [u8],
        direction: Direction,
    ) {
        feed(encoding, state, rest, direction);
    }

    /// Ends a chain whose output is the tag.
    #[inline(always)]
    fn use_tag<E: Encoding<State = S>>(
        &mut self,
        encoding: E,
        state: S,
        message: &mut Message<'_>,
    ) {
        message.use_tag(encoding.store(encoding.output_map(state)));
    }
}

/// The cipher of the hash.
pub(crate) trait HashCipher<S> {
    /// Encrypts both blocks under one tweakey.
    fn hash(&mut self, blocks: &mut [S; 2], tweakey: [S; 3]) -> Flow;
}

/// The calls of Romulus-T. Each works on a pair of blocks, or on its first.
pub(crate) trait TCipher<S>: HashCipher<S> {
    /// One call with the long-term key as TK3.
    fn under_key(&mut self, blocks: &mut [S; 2], tk1: HalfTk1, tk2: S) -> Flow;

    /// Whether the received tag decrypts to the first half of `hash`, with the second as TK2. A
    /// cipher that gives no verdict is asked to compute the right tag instead.
    #[inline(always)]
    fn check_by_inverse(&mut self, _hash: &[S; 2], _: HalfTk1, _: &Message<'_>) -> Option<bool> {
        None
    }

    /// One call with a zero TK2, which makes keystream. Unless the piece `is_last`, a second call
    /// in the next domain makes the next piece's key.
    fn under_piece_key(&mut self, blocks: &mut [S; 2], tk1: HalfTk1, key: S, is_last: bool)
    -> Flow;
}

/// For Romulus-N and -M.
pub(crate) struct Scheduled<'a, K: Kernel, const ROUNDS: usize>(
    pub(crate) K,
    pub(crate) &'a mut K::Schedule<ROUNDS>,
);

impl<K: Kernel, const ROUNDS: usize> ChainCipher<K::State> for Scheduled<'_, K, ROUNDS> {
    #[inline(always)]
    fn encrypt(&mut self, state: &mut K::State, tk1: HalfTk1, tk2: Option<K::State>) -> Flow {
        self.0.encrypt(self.1, tk1, tk2, state);
        Flow::Continue(())
    }
}

/// The same for the compact build. It takes the key and the nonce anew for each call, so that a call with
/// another TK2 need not set the nonce aside on the stack.
#[cfg(skinny_romulus_compact)]
pub(crate) struct Unscheduled<'a, K, const ROUNDS: usize> {
    pub(crate) kernel: K,
    pub(crate) key: &'a Block,
    pub(crate) nonce: &'a Block,
}

#[cfg(skinny_romulus_compact)]
impl<K: Kernel, const ROUNDS: usize> ChainCipher<K::State> for Unscheduled<'_, K, ROUNDS> {
    #[inline(always)]
    fn encrypt(&mut self, state: &mut K::State, tk1: HalfTk1, tk2: Option<K::State>) -> Flow {
        let Self { kernel, key, nonce } = *self;
        kernel.encrypt_unscheduled::<ROUNDS>([nonce, key], tk1, tk2, state);
        Flow::Continue(())
    }
}

/// For Romulus-T and -H. `L` is the long-term key, or nothing.
pub(crate) struct Direct<K, L>(pub(crate) K, pub(crate) L);

impl<K: Kernel> TCipher<K::State> for Direct<K, &Block> {
    #[inline(always)]
    fn under_key(&mut self, blocks: &mut [K::State; 2], tk1: HalfTk1, tk2: K::State) -> Flow {
        let Self(kernel, key) = *self;
        kernel.encrypt_once(
            &mut [kernel.load(&tk1.to_block()), tk2, kernel.load(key)],
            &mut blocks[0],
        );
        Flow::Continue(())
    }

    #[inline(always)]
    fn under_piece_key(
        &mut self,
        blocks: &mut [K::State; 2],
        tk1: HalfTk1,
        key: K::State,
        is_last: bool,
    ) -> Flow {
        self.piece(blocks, tk1, key, is_last)
    }
}

impl<K: Kernel, L> Direct<K, L> {
    /// [`TCipher::under_piece_key`], which needs no long-term key.
    #[inline(always)]
    pub(crate) fn piece(
        &self,
        blocks: &mut [K::State; 2],
        tk1: HalfTk1,
        key: K::State,
        is_last: bool,
    ) -> Flow {
        let kernel = self.0;
        if is_last {
            let mut tweakey = [kernel.load(&tk1.to_block()), kernel.load(&[0; 16]), key];
            kernel.encrypt_once(&mut tweakey, &mut blocks[0]);
        } else {
            kernel.encrypt_two_domains(tk1, key, blocks);
        }
        Flow::Continue(())
    }
}

impl<K: Kernel, L> HashCipher<K::State> for Direct<K, L> {
    #[inline(always)]
    fn hash(&mut self, blocks: &mut [K::State; 2], mut tweakey: [K::State; 3]) -> Flow {
        self.0.encrypt_two_blocks(&mut tweakey, blocks);
        Flow::Continue(())
    }
}
