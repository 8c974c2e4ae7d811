//! The three public AEAD types.

use super::{chain, m, n::N, t};
use crate::backend::skinny::PLUS_ROUNDS;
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
    "Romulus-N",
    chain::process::<N<false>, PLUS_ROUNDS>
);

aead_type!(
    /// Romulus-M, which survives a repeated nonce. It is used like [`RomulusN`].
    ///
    /// Repeating a nonce shows only whether the associated data and the message were repeated
    /// too, but security falls from 128 bits toward 64 the more often one nonce is used.
    /// Encryption reads the message twice.
    RomulusM,
    "Romulus-M",
    m::process::<PLUS_ROUNDS>
);

aead_type!(
    /// Romulus-T, designed to limit leakage. It is used like [`RomulusN`], and its nonces must
    /// not repeat either.
    ///
    /// Decryption checks the tag before it makes any keystream. The design's resistance to power
    /// analysis also needs a masked cipher and a tag check through its inverse, which only
    /// `masked::RomulusT` has.
    RomulusT,
    "Romulus-T",
    t::process
);
