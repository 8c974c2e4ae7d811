//! What an object keeps between calls, and how each call reaches a kernel.

use super::cutting::{Cutter, Input, Position};
use crate::backend::Block;
use crate::backend::skinny::{Kernel, on_kernel};
use crate::mode::{Keyed, copy, tags_match};
use crate::romulus::pieces::{InPieces, Keeps};
use crate::wipe::wipe;
use crate::{Nonce, RomulusM, RomulusN, RomulusT, Tag};
use aead::{Error, Result};

/// A cipher type's way into its kernels. It is not generic; `build.rs` says why, at `on_demand`.
pub(super) trait Entry: Keeps + Sized {
    /// An object's copy of the key.
    type Key: Send + Sync;

    fn wipe_key(key: &mut Self::Key);

    fn enter(progress: &mut Progress<Self>, input: Input<'_>);
}

pub(super) trait Unmasked: InPieces + Entry<Key = Keyed> {}

macro_rules! entries {
    ($($cipher:ty),+) => {$(
        impl Unmasked for $cipher {}

        impl Entry for $cipher {
            type Key = Keyed;

            #[inline(always)]
            fn wipe_key(keyed: &mut Keyed) {
                wipe(&mut keyed.key, [0; 16]);
            }

            #[cfg_attr(on_demand, inline)]
            fn enter(progress: &mut Progress<Self>, mut input: Input<'_>) {
                let input = &mut input;
                (progress.keyed.backend).guard(move |guard| {
                    on_kernel!(guard, |kernel| progress.take_on(kernel, input));
                });
            }
        }
    )+};
}

entries!(RomulusN, RomulusM, RomulusT);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Taking input, with no tag known yet.
    Open,
    /// Taking input, which must end with the tag that was given at the start.
    Expecting,
    /// The tag has been made or accepted.
    Finished,
    Refused,
}

pub(super) struct Progress<C: Entry> {
    pub(super) keyed: C::Key,
    pub(super) nonce: Block,
    /// The only tag that can be right, when [`Stage::Expecting`] or [`Stage::Finished`].
    tag: Block,
    stage: Stage,
    pub(super) kept: C::Kept,
    pub(super) position: Position,
    /// How many more bytes the limit allows.
    room: u64,
}

impl<C: Unmasked> Progress<C> {
    /// `wrap` makes the public object where the key is copied, as for [`Keyed::wrapped`].
    #[inline(always)]
    pub(super) fn wrapped<T>(
        cipher: &C,
        nonce: &Nonce,
        tag: Option<&Tag>,
        wrap: impl FnOnce(Self) -> T,
    ) -> T {
        let backend = cipher.keyed().backend;
        backend.copy_secret(&cipher.keyed().key, move |key| {
            let mut kept = C::START;
            if let Some(tag) = tag {
                C::start_from_tag(&mut kept, &tag.0);
            }
            let key = copy(key);
            wrap(Self::new(Keyed { key, backend }, nonce, tag, kept))
        })
    }

    /// A clone, which `wrap` makes into the public object likewise.
    #[inline(always)]
    pub(super) fn duplicate<T>(&self, wrap: impl FnOnce(Self) -> T) -> T {
        self.keyed.backend.copy_secret(self, |this| {
            wrap(Self {
                keyed: Keyed { ..this.keyed },
                position: this.position.clone(),
                ..*this
            })
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn take_on<K: Kernel>(&mut self, kernel: K, input: &mut Input<'_>) {
        let (key_and_nonce, position) = ([&self.keyed.key, &self.nonce], &mut self.position);
        let cutter = Cutter { position, input };
        C::with_steps(kernel, key_and_nonce, &mut self.kept, cutter);
    }
}

impl<C: Entry> Progress<C> {
    #[inline(always)]
    pub(super) fn new(keyed: C::Key, nonce: &Nonce, tag: Option<&Tag>, kept: C::Kept) -> Self {
        Self {
            keyed,
            nonce: copy(&nonce.0),
            tag: tag.map_or([0; 16], |tag| copy(&tag.0)),
            stage: tag.map_or(Stage::Open, |_| Stage::Expecting),
            kept,
            position: Position::START,
            room: 1 << 59,
        }
    }

    #[inline(always)]
    fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Finished | Stage::Refused)
    }

    #[inline]
    pub(super) fn take(&mut self, input: Input<'_>) -> Result<()> {
        let is_late = self.position.is_in_message() && matches!(input, Input::AssociatedData(_));
        if self.has_ended() || is_late {
            return Err(Error);
        }
        self.room = (self.room.checked_sub(input.bytes().len() as u64)).ok_or(Error)?;
        C::enter(self, input);
        Ok(())
    }

    #[inline]
    pub(super) fn make_tag(&mut self) -> Tag {
        if !self.has_ended() {
            let mut tag = [0; 16];
            C::enter(self, Input::MakeTag(&mut tag));
            self.end(Stage::Finished, &tag);
        }
        copy(&self.tag).into()
    }

    /// Under Romulus-M the first tag has decided the plaintext. If only the last had to be right, an
    /// attacker who knew the keystreams of two tags could pass off a ciphertext that the sender
    /// never made. Under any member, the caller may have acted on the first.
    #[inline]
    pub(super) fn check_tag(&mut self, tag: &Tag) -> Result<()> {
        let mut is_authentic = self.stage == Stage::Finished;
        let is_expected = self.stage == Stage::Open || tags_match(self.tag, &tag.0);
        if !self.has_ended() {
            C::enter(self, Input::CheckTag(&tag.0, &mut is_authentic));
            match is_authentic & is_expected {
                true => self.end(Stage::Finished, &tag.0),
                false => self.end(Stage::Refused, &tag.0),
            }
        }
        (is_authentic & is_expected).then_some(()).ok_or(Error)
    }

    #[inline(always)]
    fn end(&mut self, stage: Stage, tag: &Block) {
        (self.stage, self.tag) = (stage, copy(tag));
        C::wipe_key(&mut self.keyed);
        self.wipe_state();
    }

    #[inline(always)]
    fn wipe_state(&mut self) {
        wipe(&mut self.kept, C::START);
        self.position.wipe();
    }
}

impl<C: Entry> Drop for Progress<C> {
    #[inline]
    fn drop(&mut self) {
        self.wipe_state();
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Encryptor, Verifier};
    use crate::{Nonce, RomulusN, aead::KeyInit};

    /// No test could feed that many bytes.
    #[test]
    fn input_past_the_limit_changes_nothing() {
        let (cipher, nonce) = (RomulusN::new(&[1; 16].into()), Nonce::default());
        let [mut refused, mut spared] = [(); 2].map(|()| Encryptor::new(&cipher, &nonce));
        for encryptor in [&mut refused, &mut spared] {
            assert_eq!(encryptor.0.room, 1 << 59);
            encryptor.0.room = 16;
            assert!(encryptor.associated_data(&[0; 6]).is_ok());
        }
        let mut piece = [7; 11];
        assert!(refused.associated_data(&piece).is_err() && refused.encrypt(&mut piece).is_err());
        assert_eq!(piece, [7; 11]);
        for encryptor in [&mut refused, &mut spared] {
            assert!(
                encryptor.associated_data(&[0; 6]).is_ok()
                    && encryptor.encrypt(&mut [0; 4]).is_ok()
            );
        }
        assert!(refused.encrypt(&mut [0]).is_err());
        assert_eq!(refused.finish(), spared.finish());

        let mut verifier = Verifier::new(&cipher, &nonce);
        verifier.0.room = 0;
        assert!(verifier.ciphertext(&[0]).is_err() && verifier.ciphertext(&[]).is_ok());
    }
}
