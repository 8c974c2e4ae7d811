//! Romulus-T with its two calls under the long-term key on shares, and the others as they are.

use crate::backend::skinny::{Bytes, HalfTk1, Kernel, Masked, on_kernel};
use crate::backend::{Block, Guard};
use crate::mode::{Message, Status};
use crate::romulus::{Direct, Flow, HashCipher, TCipher, t};

#[inline(always)]
pub(super) fn process(
    guard: Guard<'_>,
    masked: &mut Masked<'_>,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    on_kernel!(guard, |kernel| {
        t::process_with(kernel, &mut Leveled { kernel, masked }, nonce, message);
    });
}

/// The specification calls it a leveled implementation when only some calls are protected.
pub(super) struct Leveled<'a, 'k, K> {
    pub(super) kernel: K,
    pub(super) masked: &'a mut Masked<'k>,
}

impl<K: Kernel> Leveled<'_, '_, K> {
    #[inline(always)]
    fn bytes(&self, state: K::State) -> Bytes {
        Bytes::load(&self.kernel.store(state))
    }

    #[inline(always)]
    fn begin_call(&mut self, tk1: HalfTk1, tk2: K::State) {
        self.masked.clear();
        self.masked.set_tweak(tk1, self.bytes(tk2));
    }

    /// Whether `tag` decrypts to the first half of `hash`, with the second as TK2.
    #[inline(always)]
    pub(super) fn decrypts_to(&mut self, tag: &Block, hash: &[K::State; 2], tk1: HalfTk1) -> bool {
        self.begin_call(tk1, hash[1]);
        self.masked.decrypt(&Bytes::load(tag));
        self.masked.equals(&self.bytes(hash[0]))
    }
}

impl<K: Kernel> TCipher<K::State> for Leveled<'_, '_, K> {
    /// The result is unmasked. It is the first piece's key, or the tag that sealing returns.
    #[inline(always)]
    fn under_key(&mut self, blocks: &mut [K::State; 2], tk1: HalfTk1, tk2: K::State) -> Flow {
        self.begin_call(tk1, tk2);
        self.masked.encrypt(&self.bytes(blocks[0]));
        blocks[0] = self.kernel.load(&self.masked.reveal(16).store());
        Flow::Continue(())
    }

    #[inline(always)]
    fn check_by_inverse(
        &mut self,
        hash: &[K::State; 2],
        tk1: HalfTk1,
        message: &Message<'_>,
    ) -> Option<bool> {
        (message.status == Status::Opening).then(|| self.decrypts_to(&message.tag, hash, tk1))
    }

    #[inline(always)]
    fn under_piece_key(
        &mut self,
        blocks: &mut [K::State; 2],
        tk1: HalfTk1,
        key: K::State,
        is_last: bool,
    ) -> Flow {
        Direct(self.kernel, ()).piece(blocks, tk1, key, is_last)
    }
}

impl<K: Kernel> HashCipher<K::State> for Leveled<'_, '_, K> {
    #[inline(always)]
    fn hash(&mut self, blocks: &mut [K::State; 2], tweakey: [K::State; 3]) -> Flow {
        Direct(self.kernel, ()).hash(blocks, tweakey)
    }
}
