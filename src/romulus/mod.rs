//! The Romulus modes, from "Romulus v1.3" by Guo, Iwata, Khairallah, Minematsu and Peyrin.
//!
//! Each mode is written once, as a function that can stop at any cipher call. It reads like the
//! specification's loops, with a `?` after each call. Before a call it records how far it has come,
//! so that running it again goes on just after that call.
//!
//! Whether it does stop is up to the cipher that it is given. For a single message the cipher makes
//! the call at once, and the compiler is left with plain loops. In a batch the cipher only notes the
//! call and stops the mode, so that the calls of many messages can be made together.

mod any;
mod chain;
mod compress;
mod feedback;
mod h;
mod joined;
pub(crate) mod m;
pub(crate) mod n;
mod padding;
#[cfg(simd)]
mod short;
mod short_tag;
pub(crate) mod t;
mod tweak;

pub use any::{Member, ParseMemberError, Romulus};
pub(crate) use chain::{ChainCipher, Cursor, Scheduled, Steps};
pub(crate) use compress::{Compression, HashCipher, halves};
pub(crate) use feedback::feed;
pub(crate) use h::chain_after;
pub use h::{RomulusH, RomulusHCore};
pub(crate) use joined::{H, Joined};
#[cfg(feature = "legacy")]
pub(crate) use padding::rest_from;
pub(crate) use padding::{Length, pad, piece};
pub use short_tag::RomulusNShortTag;
pub(crate) use short_tag::ShortSize;
pub(crate) use tweak::{Counter, domain};
pub(crate) use {m::M, n::N, t::T, t::TCipher};

use crate::backend::skinny::PLUS_ROUNDS;
use crate::mode::aead_type;

/// `Continue` if a cipher call was made, or a mode has ended. `Break` if the call was only noted:
/// whoever makes it must put the result in place of its block, and resume the mode.
pub(crate) type Flow = core::ops::ControlFlow<()>;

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
    n::run::<PLUS_ROUNDS>
);

aead_type!(
    /// Romulus-M, which survives a repeated nonce. It is used like [`RomulusN`].
    ///
    /// Repeating a nonce shows only whether the associated data and the message were repeated
    /// too, but security falls from 128 bits toward 64 the more often one nonce is used.
    /// Encryption reads the message twice.
    RomulusM,
    "Romulus-M",
    m::run::<PLUS_ROUNDS>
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
    t::run
);
