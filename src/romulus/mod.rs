//! The Romulus modes, from "Romulus v1.3" by Guo, Iwata, Khairallah, Minematsu and Peyrin.

mod compress;
mod feedback;
mod h;
mod m;
mod n;
mod padding;
mod t;
mod tweak;

pub(crate) use feedback::{Direction, feed};
pub use h::{RomulusH, RomulusHCore};
pub(crate) use m::{M, calls as m_calls};
pub(crate) use n::{N, calls as n_calls};
pub(crate) use padding::{Length, piece};
#[cfg(feature = "legacy")]
pub(crate) use padding::{pad, xor_into};
pub(crate) use tweak::{Counter, domain};

use crate::backend::PLUS_ROUNDS;
use crate::mode::aead_type;

aead_type!(
    /// Romulus-N, the fastest member. **A nonce must never repeat under one key.**
    ///
    /// ```
    /// use skinny_romulus::aead::{AeadInOut, KeyInit};
    /// use skinny_romulus::{Key, Nonce, RomulusN};
    ///
    /// let cipher = RomulusN::new(&Key::from([0x42; 16]));
    /// let nonce = Nonce::from(1u128.to_le_bytes());
    /// let mut buffer = *b"21.5 C";
    ///
    /// let tag = cipher.encrypt_inout_detached(&nonce, b"sensor 7", buffer.as_mut_slice().into())?;
    /// cipher.decrypt_inout_detached(&nonce, b"sensor 7", buffer.as_mut_slice().into(), &tag)?;
    /// assert_eq!(&buffer, b"21.5 C");
    /// # Ok::<(), skinny_romulus::aead::Error>(())
    /// ```
    RomulusN,
    N<PLUS_ROUNDS>,
    ROMULUS_N
);

aead_type!(
    /// Romulus-M, which survives a repeated nonce. It is used like [`RomulusN`].
    ///
    /// Repeating a nonce shows only whether the associated data and the message were repeated
    /// too. Encryption reads the message twice.
    RomulusM,
    M<PLUS_ROUNDS>,
    ROMULUS_M
);

aead_type!(
    /// Romulus-T, designed to limit leakage. It is used like [`RomulusN`], and its nonces must
    /// not repeat either.
    ///
    /// Decryption checks the tag before it makes any keystream. The design's resistance to power
    /// analysis also needs a masked cipher, which this crate does not have.
    RomulusT,
    t::T,
    ROMULUS_T
);
