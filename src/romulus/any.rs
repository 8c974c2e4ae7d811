//! Romulus with its member chosen at run time.

use super::{RomulusM, RomulusN, RomulusT};
use crate::mode::{Keyed, Message, Mode, aead_traits, within_2_to_the_59};
use crate::{Backend, Key, Nonce};

/// The members of Romulus that encrypt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Member {
    /// As [`RomulusN`].
    N,
    /// As [`RomulusM`].
    M,
    /// As [`RomulusT`].
    T,
}

/// Any member, for a service whose devices do not all use the same one.
///
/// It gives the bytes of that member's own type, and has its rules for nonces. Take the member from
/// your own record of the device, not from the packet, and use a key with one member only. Firmware
/// should name its member's type, since this one links all three.
///
/// ```
/// use skinny_romulus::aead::{AeadInOut, KeyInit};
/// use skinny_romulus::{Key, Member, Nonce, Romulus, RomulusM};
///
/// let (key, nonce, mut buffer) = (Key::from([0x42; 16]), Nonce::default(), *b"21.5 C");
/// let tag = RomulusM::new(&key).encrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into())?;
///
/// let cipher = Romulus::new(Member::M, &key);
/// cipher.decrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into(), &tag)?;
/// assert_eq!(&buffer, b"21.5 C");
/// # Ok::<(), skinny_romulus::aead::Error>(())
/// ```
#[derive(Clone)]
pub struct Romulus(pub(crate) Keyed, pub(crate) Member);

impl Romulus {
    /// A cipher on the fastest backend.
    #[inline]
    #[must_use]
    pub fn new(member: Member, key: &Key) -> Self {
        Self::with_backend(member, key, Backend::detect())
    }

    /// Like `new`, on the given backend.
    #[inline]
    #[must_use]
    pub fn with_backend(member: Member, key: &Key, backend: Backend) -> Self {
        Keyed::wrapped(&key.0, backend, |keyed| Self(keyed, member))
    }

    /// The member that it was made for.
    #[inline]
    #[must_use]
    pub fn member(&self) -> Member {
        self.1
    }
}

impl Mode for Romulus {
    #[inline]
    fn accepts(ad_len: usize, message_len: usize) -> bool {
        within_2_to_the_59(ad_len, message_len)
    }

    #[inline]
    fn seal(&self, nonce: &Nonce, message: &mut Message<'_>) {
        match self.1 {
            Member::N => RomulusN::seal_under(&self.0, nonce, message),
            Member::M => RomulusM::seal_under(&self.0, nonce, message),
            Member::T => RomulusT::seal_under(&self.0, nonce, message),
        }
    }

    #[inline]
    fn open(&self, nonce: &Nonce, message: &mut Message<'_>) {
        match self.1 {
            Member::N => RomulusN::open_under(&self.0, nonce, message),
            Member::M => RomulusM::open_under(&self.0, nonce, message),
            Member::T => RomulusT::open_under(&self.0, nonce, message),
        }
    }
}

aead_traits!([] Romulus, "Romulus", aead::consts::U16, aead::consts::U16, Postfix);
