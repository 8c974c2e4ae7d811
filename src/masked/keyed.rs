//! A masked object, and how a message and its random bytes reach a mode.

use super::error::{Error, Result};
use crate::backend::skinny::{Masked, Masks, SharedKey};
use crate::backend::{Backend, Block, Guard};
use crate::mode::Message;
use crate::{Key, Nonce};
use aead::rand_core::TryCryptoRng;

/// All that a masked object holds. The constructors take `wrap`, which makes the public object
/// inside the guard, since doing so afterwards could leave one more copy of the shares.
pub(super) struct Keyed(pub(super) SharedKey);

impl Keyed {
    #[inline(always)]
    pub(super) fn from_shares<T>([first, second]: &[Key; 2], wrap: impl FnOnce(Self) -> T) -> T {
        Backend::detect()
            .guard(|guard| wrap(Self(SharedKey::from_shares(guard, &first.0, &second.0))))
    }

    #[inline(always)]
    pub(super) fn split<T>(
        key: &Key,
        rng: &mut (impl TryCryptoRng + ?Sized),
        wrap: impl FnOnce(Self) -> T,
    ) -> Result<T> {
        Backend::detect().guard(|guard| {
            let mut mask = [0; 16];
            rng.try_fill_bytes(&mut mask)
                .map_err(|_| Error::Generator)?;
            let mut shared = SharedKey::from_shares(guard, &key.0, &[0; 16]);
            shared.refresh(&mask);
            Ok(wrap(Self(shared)))
        })
    }

    /// Lets the mode `process` the message until nothing is pending. All random bytes are drawn
    /// first, so that a generator that fails changes nothing.
    ///
    /// No length is checked, since two buffers of a 32-bit processor cannot reach the modes' limit.
    #[inline(always)]
    pub(super) fn complete(
        &mut self,
        rng: &mut (impl TryCryptoRng + ?Sized),
        nonce: &Nonce,
        message: &mut Message<'_>,
        process: impl Fn(Guard<'_>, &mut Masked<'_>, &Block, &mut Message<'_>),
    ) -> Result<()> {
        Backend::detect().guard(|guard| {
            let mut masks = Masks::default();
            rng.try_fill_bytes(masks.as_flattened_mut())
                .map_err(|_| Error::Generator)?;
            Masked::with(guard, &mut self.0, &masks, |kernel| {
                message.complete(|message| process(guard, kernel, &nonce.0, message));
            });
            message.verdict().or(Err(Error::Forged))
        })
    }

    #[inline(always)]
    pub(super) fn duplicate<T>(&self, wrap: impl FnOnce(Self) -> T) -> T {
        Backend::detect().guard(|guard| wrap(Self(self.0.duplicate(guard))))
    }
}
