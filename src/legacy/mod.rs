//! The second-round schemes, **for compatibility with existing devices only**.
//!
//! | scheme | use instead |
//! |---|---|
//! | [`RomulusN1`], [`RomulusN3`], [`SkinnyAeadM1`], [`SkinnyAeadM1Plus`] | [`RomulusN`](crate::RomulusN) |
//! | [`RomulusM1`] | [`RomulusM`](crate::RomulusM) |
//!
//! The "Romulus-N1+" and "Romulus-M1+" of some papers are today's Romulus-N and Romulus-M.
//! Traits and failure behaviour are those of the current members.
//!
//! ```
//! use skinny_romulus::aead::{AeadInOut, KeyInit};
//! use skinny_romulus::legacy::RomulusN3;
//!
//! let cipher = RomulusN3::new(&[0x42; 16].into());
//! let (nonce, mut buffer) = ([1; 12].into(), *b"21.5 C");
//! let tag = cipher.encrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into())?;
//! cipher.decrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into(), &tag)?;
//! assert_eq!(&buffer, b"21.5 C");
//! # Ok::<(), skinny_romulus::aead::Error>(())
//! ```

mod n3;
mod skinny_aead;

use crate::mode::aead_type;
use crate::romulus::{N, chain, m};
use aead::consts::U12;

aead_type!(
    /// Romulus-N1: Romulus-N with 56 rounds. **A nonce must never repeat under one key.**
    RomulusN1,
    "Romulus-N1",
    chain::process::<N<false>, 56>
);

aead_type!(
    /// Romulus-M1: Romulus-M with 56 rounds.
    RomulusM1,
    "Romulus-M1",
    m::process::<56>
);

aead_type!(
    /// Romulus-N3, on SKINNY-128-256. **Its 12-byte nonce must never repeat under one key.**
    ///
    /// A message of more than 268,435,424 bytes, or associated data of more than 234,880,996, is
    /// an error that leaves the buffer untouched.
    RomulusN3,
    "Romulus-N3",
    n3::process,
    n3::accepts,
    U12
);

aead_type!(
    /// SKINNY-AEAD M1, on SKINNY-128-384. **A nonce must never repeat under one key**: it has
    /// nothing to do with Romulus-M1.
    SkinnyAeadM1,
    "SKINNY-AEAD M1",
    skinny_aead::process::<56>,
    skinny_aead::accepts,
    aead::consts::U16
);

aead_type!(
    /// SKINNY-AEAD M1+: [`SkinnyAeadM1`] with 40 rounds. **A nonce must never repeat under one
    /// key.**
    SkinnyAeadM1Plus,
    "SKINNY-AEAD M1+",
    skinny_aead::process::<40>,
    skinny_aead::accepts,
    aead::consts::U16
);
