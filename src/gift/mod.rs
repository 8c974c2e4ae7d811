//! The GIFT block ciphers and two AEADs on them, **for compatibility with existing devices only**.
//! None is a standard.
//!
//! | Type | Nonce | Output | If a nonce repeats |
//! |---|---|---|---|
//! | [`GiftCofb`] | 16 bytes | Ciphertext, then tag | Secrecy and authenticity are lost |
//! | [`SundaeGift0`], [`SundaeGift64`], [`SundaeGift96`], [`SundaeGift128`] | 0, 8, 12 or 16 bytes | **Tag, then ciphertext** | Equal inputs give equal outputs |
//!
//! Keys and tags have 16 bytes. Traits and failure behaviour are those of Romulus, and the
//! associated data and message together may have up to 2^50 - 1 bytes.
//!
//! ```
//! use skinny_romulus::aead::{AeadInOut, KeyInit};
//! use skinny_romulus::gift::GiftCofb;
//!
//! let cipher = GiftCofb::new(&[0x42; 16].into());
//! let (nonce, mut buffer) = ([1; 16].into(), *b"21.5 C");
//! let tag = cipher.encrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into())?;
//! cipher.decrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into(), &tag)?;
//! assert_eq!(&buffer, b"21.5 C");
//! # Ok::<(), skinny_romulus::aead::Error>(())
//! ```

mod ciphers;
mod cofb;
mod sundae;

pub use ciphers::{Gift64, Gift128};

use crate::mode::{aead_type, below_2_to_the_50};
use aead::consts::{U0, U8, U12, U16};

aead_type!(
    /// GIFT-COFB, a finalist of NIST's lightweight-cryptography project. **A nonce must never
    /// repeat under one key.**
    GiftCofb,
    "GIFT-COFB",
    cofb::process,
    below_2_to_the_50,
    U16
);

macro_rules! sundae_member {
    ($(#[$doc:meta])* $name:ident, $label:literal, $nonce_size:ty) => {
        aead_type!(
            $(#[$doc])*
            ///
            /// Where the tag is attached, it comes **before** the ciphertext.
            $name, $label, sundae::process, below_2_to_the_50, $nonce_size, Prefix
        );
    };
}

sundae_member!(
    /// SUNDAE-GIFT-0, which has no nonce. **Equal inputs give equal outputs.**
    SundaeGift0, "SUNDAE-GIFT-0", U0
);
sundae_member!(
    /// SUNDAE-GIFT-64, with an 8-byte nonce.
    SundaeGift64, "SUNDAE-GIFT-64", U8
);
sundae_member!(
    /// SUNDAE-GIFT-96, the primary member, with a 12-byte nonce.
    SundaeGift96, "SUNDAE-GIFT-96", U12
);
sundae_member!(
    /// SUNDAE-GIFT-128, with a 16-byte nonce.
    SundaeGift128, "SUNDAE-GIFT-128", U16
);
