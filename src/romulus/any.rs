//! Romulus with its member chosen at run time.

use super::{RomulusM, RomulusN, RomulusT};
use crate::mode::{Keyed, Message, Mode, aead_traits};
use crate::{Backend, Key, Nonce};
use core::{fmt, str::FromStr};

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

/// Its letter: `N`, `M` or `T`.
impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::N => "N",
            Self::M => "M",
            Self::T => "T",
        })
    }
}

/// Reads a letter or a full name, such as `N` or `Romulus-N`, in either case.
///
/// ```
/// use skinny_romulus::Member;
///
/// assert_eq!("romulus-m".parse(), Ok(Member::M));
/// assert_eq!(Member::T.to_string().parse(), Ok(Member::T));
/// assert!("H".parse::<Member>().is_err());
/// ```
impl FromStr for Member {
    type Err = ParseMemberError;

    fn from_str(name: &str) -> Result<Self, ParseMemberError> {
        let letter = match name.split_once('-') {
            Some((family, letter)) if family.eq_ignore_ascii_case("Romulus") => letter,
            _ => name,
        };
        match letter {
            "N" | "n" => Ok(Self::N),
            "M" | "m" => Ok(Self::M),
            "T" | "t" => Ok(Self::T),
            _ => Err(ParseMemberError),
        }
    }
}

/// Text that names no [`Member`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseMemberError;

impl fmt::Display for ParseMemberError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a member of Romulus: N, M or T")
    }
}

impl core::error::Error for ParseMemberError {}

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
        Keyed::wrapped(&key.0, backend, move |keyed| Self(keyed, member))
    }

    /// The member that it was made for.
    #[inline]
    #[must_use]
    pub fn member(&self) -> Member {
        self.1
    }
}

impl Clone for Romulus {
    #[inline]
    fn clone(&self) -> Self {
        self.0.duplicate(|keyed| Self(keyed, self.1))
    }
}

/// A caller that knows the member when compiling links only that one.
impl Member {
    #[inline(always)]
    pub(crate) fn seal(self, keyed: &Keyed, nonce: &Nonce, message: &mut Message<'_>) {
        match self {
            Self::N => RomulusN::seal_under(keyed, nonce, message),
            Self::M => RomulusM::seal_under(keyed, nonce, message),
            Self::T => RomulusT::seal_under(keyed, nonce, message),
        }
    }

    #[inline(always)]
    pub(crate) fn complete(self, keyed: &Keyed, nonce: &Nonce, message: &mut Message<'_>) {
        match self {
            Self::N => RomulusN::open_under(keyed, nonce, message),
            Self::M => RomulusM::open_under(keyed, nonce, message),
            Self::T => RomulusT::open_under(keyed, nonce, message),
        }
    }
}

impl Mode for Romulus {
    #[inline]
    fn seal(&self, nonce: &Nonce, message: &mut Message<'_>) {
        self.1.seal(&self.0, nonce, message);
    }

    #[inline]
    fn complete(&self, nonce: &Nonce, message: &mut Message<'_>) {
        self.1.complete(&self.0, nonce, message);
    }
}

aead_traits!([] Romulus, "Romulus", aead::consts::U16, aead::consts::U16, Postfix);
