//! What Romulus-T in pieces needs of a masked key.
//!
//! The kernel's shares of the round keys are too large to keep between the caller's calls. So each of
//! the two masked calls sets the kernel up anew, from random bytes that were drawn beforehand.

use super::{Masks, RomulusT, t::Leveled};
use crate::backend::skinny::{self, HalfTk1, Kernel, Masked, SharedKey, on_kernel};
use crate::backend::{Backend, Block, Guard};
use crate::romulus::pieces::{Driver, Keeps, TSteps};
use crate::romulus::{Direct, Flow, HashCipher, TCipher, t::TAG_TK1};
use crate::wipe::wipe;

pub(crate) struct MessageKey {
    key: SharedKey,
    /// For the first piece's key, and for the tag.
    masks: [skinny::Masks; 2],
}

impl RomulusT {
    #[inline(always)]
    pub(crate) fn for_message<T>(&mut self, masks: Masks, wrap: impl FnOnce(MessageKey) -> T) -> T {
        let (key, [refreshing, a, b, c, d]) = (&mut self.0.0, &masks.0);
        Backend::detect().guard(move |guard| {
            key.refresh(refreshing);
            let (key, masks) = (key.duplicate(guard), [[*a, *b], [*c, *d]]);
            wrap(MessageKey { key, masks })
        })
    }
}

impl MessageKey {
    #[inline(always)]
    pub(crate) fn wipe(&mut self) {
        self.key.wipe();
        wipe(&mut self.masks, [[[0; 16]; 2]; 2]);
    }

    /// Gives `driver` the steps. If a tag has been `received`, the one that they end with is that tag if
    /// it is right, and otherwise its complement.
    #[inline(always)]
    pub(crate) fn drive(
        &mut self,
        driver: impl Driver,
        nonce: &Block,
        kept: &mut <crate::RomulusT as Keeps>::Kept,
        received: Option<&Block>,
    ) {
        Backend::detect().guard(move |guard| {
            on_kernel!(guard, |kernel| {
                let cipher = Anew {
                    guard,
                    kernel,
                    key: self,
                    received,
                };
                driver.drive(&mut TSteps {
                    kernel,
                    cipher,
                    nonce,
                    kept,
                });
            });
        });
    }
}

impl Drop for MessageKey {
    fn drop(&mut self) {
        self.wipe();
    }
}

struct Anew<'a, K> {
    guard: Guard<'a>,
    kernel: K,
    key: &'a mut MessageKey,
    received: Option<&'a Block>,
}

impl<K: Kernel> TCipher<K::State> for Anew<'_, K> {
    #[inline(never)]
    fn under_key(&mut self, blocks: &mut [K::State; 2], tk1: HalfTk1, tk2: K::State) -> Flow {
        let (kernel, is_tag, MessageKey { key, masks }) =
            (self.kernel, tk1.0 == TAG_TK1.0, &mut *self.key);
        Masked::with(self.guard, key, &masks[usize::from(is_tag)], |masked| {
            let cipher = &mut Leveled { kernel, masked };
            match self.received.filter(|_| is_tag) {
                None => _ = cipher.under_key(blocks, tk1, tk2),
                Some(tag) => {
                    let flip = if cipher.decrypts_to(tag, &[blocks[0], tk2], tk1) {
                        0
                    } else {
                        !0
                    };
                    blocks[0] = kernel.load(&tag.map(|byte| byte ^ flip));
                }
            }
        });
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
        Direct(self.kernel, ()).piece(blocks, tk1, key, is_last)
    }
}

impl<K: Kernel> HashCipher<K::State> for Anew<'_, K> {
    #[inline(always)]
    fn hash(&mut self, blocks: &mut [K::State; 2], tweakey: [K::State; 3]) -> Flow {
        Direct(self.kernel, ()).hash(blocks, tweakey)
    }
}
