//! Romulus-N with a truncated tag.

use super::{chain, n::N};
use crate::backend::skinny::PLUS_ROUNDS;
use crate::mode::{Keyed, Message, Mode, aead_traits};
use crate::{Backend, Key, Nonce};
use aead::array::ArraySize;
use aead::consts::{U4, U5, U6, U7, U8, U9, U10, U11, U12, U13, U14, U15, U16};
use core::marker::PhantomData;

/// The sizes from 4 to 16 bytes.
pub(crate) trait ShortSize: ArraySize {}

macro_rules! short_sizes {
    ($($size:ty),+) => {$(impl ShortSize for $size {})+};
}

short_sizes!(U4, U5, U6, U7, U8, U9, U10, U11, U12, U13, U14, U15, U16);

/// [`RomulusN`](crate::RomulusN) with only the first `TagSize` bytes of its tag, from `U4` to `U16`, for links on
/// which every byte counts. **A nonce must never repeat under one key.**
///
/// Each forgery that an attacker tries is accepted with a chance of one in 2^(8 × `TagSize`):
///
/// | Bytes | 4 | 6 | 8 | 10 | 12 | 16 |
/// |---|---|---|---|---|---|---|
/// | One in | 4.3 × 10^9 | 2.8 × 10^14 | 1.8 × 10^19 | 1.2 × 10^24 | 7.9 × 10^28 | 3.4 × 10^38 |
///
/// A [batch](crate::batch) checks millions of tags a second, so below 8 bytes the link itself must
/// be slow, or the receiver must limit its failures.
///
/// **One key takes one tag size.** The size is not authenticated, so the start of a long tag is a
/// valid short one. Romulus-M and -T cannot be shortened: M decrypts from its whole tag, and T's
/// protection against leakage needs to invert it.
///
/// ```
/// use skinny_romulus::aead::{AeadInOut, KeyInit, consts::U8};
/// use skinny_romulus::{Nonce, RomulusNShortTag};
///
/// let cipher = RomulusNShortTag::<U8>::new(&[0x42; 16].into());
/// let (nonce, mut buffer) = (Nonce::default(), *b"21.5 C");
/// let tag = cipher.encrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into())?;
/// assert_eq!(tag.len(), 8);
/// cipher.decrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into(), &tag)?;
/// # Ok::<(), skinny_romulus::aead::Error>(())
/// ```
///
/// Other sizes do not compile.
///
/// ```compile_fail,E0599
/// use skinny_romulus::{RomulusNShortTag, aead::{KeyInit, consts::U3}};
///
/// RomulusNShortTag::<U3>::new(&[0x42; 16].into());
/// ```
pub struct RomulusNShortTag<TagSize>(pub(crate) Keyed, PhantomData<fn() -> TagSize>);

#[expect(private_bounds, reason = "the documentation lists the sizes")]
impl<TagSize: ShortSize> RomulusNShortTag<TagSize> {
    /// Like `new`, on the given backend.
    #[inline]
    #[must_use]
    pub fn with_backend(key: &Key, backend: Backend) -> Self {
        Keyed::wrapped(&key.0, backend, |keyed| Self(keyed, PhantomData))
    }
}

impl<TagSize: ShortSize> aead::KeyInit for RomulusNShortTag<TagSize> {
    #[inline]
    fn new(key: &Key) -> Self {
        Self::with_backend(key, Backend::detect())
    }
}

impl<TagSize> Clone for RomulusNShortTag<TagSize> {
    #[inline]
    fn clone(&self) -> Self {
        self.0.duplicate(|keyed| Self(keyed, PhantomData))
    }
}

impl<TagSize: ShortSize> Mode for RomulusNShortTag<TagSize> {
    #[inline]
    fn complete(&self, nonce: &Nonce, message: &mut Message<'_>) {
        process(&self.0, nonce, message);
    }
}

#[cfg_attr(on_demand, inline)]
fn process(keyed: &Keyed, nonce: &Nonce, message: &mut Message<'_>) {
    keyed.complete(message, |guard, message| {
        chain::process::<N<true>, PLUS_ROUNDS>(guard, &keyed.key, &nonce.0, message);
    });
}

aead_traits!([TagSize: ShortSize] RomulusNShortTag, "Romulus-N with a short tag", U16, TagSize, Postfix);
