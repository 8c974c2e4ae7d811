//! What an object keeps between calls, and how each call reaches a kernel.

use super::cutting::{Cutter, Input, Position};
use crate::backend::Block;
use crate::backend::skinny::{self, Job, Kernel};
use crate::mode::{Keyed, copy};
use crate::wipe::wipe;
use crate::{Nonce, Tag};
use aead::{Error, Result};

/// A member's cipher type, and what that member keeps between calls.
pub(super) trait Member: Clone + Send + Sync {
    type Kept: Copy + Send + Sync;
    /// Nothing yet, and also what a drop leaves.
    const START: Self::Kept;

    fn keyed(&self) -> &Keyed;

    /// Notes a tag that is known at the start, if the member has a use for it.
    #[inline(always)]
    fn start_from_tag(_kept: &mut Self::Kept, _tag: &Block) {}

    /// Whether the output so far is what a message with this tag would give.
    #[inline(always)]
    fn fits_tag(_kept: &Self::Kept, _tag: &Block) -> bool {
        true
    }

    /// Calls [`Progress::run`]. It is not generic; `build.rs` says why, at `on_demand`.
    fn run(progress: &mut Progress<Self>, input: Input<'_>);

    /// Calls [`Cutter::cut`] with the member's steps on this kernel, and keeps what they end with.
    fn with_steps<K: Kernel>(kernel: K, kept: &mut Self::Kept, cutter: Cutter<'_, '_>);
}

pub(super) struct Progress<C: Member> {
    keyed: Keyed,
    nonce: Block,
    kept: C::Kept,
    position: Position,
    /// How many more bytes the limit allows.
    room: u64,
}

impl<C: Member> Progress<C> {
    /// `wrap` makes the public object where the key is copied, as for [`Keyed::wrapped`].
    #[inline(always)]
    pub(super) fn wrapped<T>(
        cipher: &C,
        nonce: &Nonce,
        tag: Option<&Tag>,
        wrap: impl FnOnce(Self) -> T,
    ) -> T {
        let (Keyed { key, backend }, mut kept) = (cipher.keyed(), C::START);
        if let Some(tag) = tag {
            C::start_from_tag(&mut kept, &tag.0);
        }
        Keyed::wrapped(key, *backend, |keyed| {
            wrap(Self {
                keyed,
                nonce: copy(&nonce.0),
                kept,
                position: Position::START,
                room: 1 << 59,
            })
        })
    }

    #[inline]
    pub(super) fn take(&mut self, input: Input<'_>) -> Result<()> {
        if self.position.is_in_message() && matches!(input, Input::AssociatedData(_)) {
            return Err(Error);
        }
        self.room = (self.room.checked_sub(input.bytes().len() as u64)).ok_or(Error)?;
        C::run(self, input);
        Ok(())
    }

    #[inline]
    pub(super) fn make_tag(&mut self) -> Tag {
        let mut tag = Tag::default();
        C::run(self, Input::MakeTag(&mut tag.0));
        tag
    }

    #[inline]
    pub(super) fn check_tag(&mut self, tag: &Tag) -> Result<()> {
        let mut is_authentic = false;
        C::run(self, Input::CheckTag(&tag.0, &mut is_authentic));
        (is_authentic & C::fits_tag(&self.kept, &tag.0))
            .then_some(())
            .ok_or(Error)
    }

    #[inline(always)]
    pub(super) fn run(&mut self, mut input: Input<'_>) {
        let (backend, job) = (self.keyed.backend, (self, &mut input));
        backend.guard(move |guard| skinny::run(guard, job));
    }
}

impl<C: Member> Job for (&mut Progress<C>, &mut Input<'_>) {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        let (
            Progress {
                keyed,
                nonce,
                kept,
                position,
                ..
            },
            input,
        ) = self;
        C::with_steps(
            kernel,
            kept,
            Cutter {
                key: &keyed.key,
                nonce,
                position,
                input,
            },
        );
    }
}

impl<C: Member> Clone for Progress<C> {
    #[inline]
    fn clone(&self) -> Self {
        Keyed::wrapped(&self.keyed.key, self.keyed.backend, |keyed| Self {
            keyed,
            position: self.position.clone(),
            ..*self
        })
    }
}

impl<C: Member> Drop for Progress<C> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.kept, C::START);
        self.position.wipe();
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
