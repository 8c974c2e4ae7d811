//! SAEAES, **for compatibility with existing devices only**. It is not a standard.
//!
//! This is only the mode, SAEB. The block cipher comes from another crate, such as `aes`.
//!
//! ```
//! use skinny_romulus::aead::{AeadInOut, KeyInit, consts::{U8, U16}};
//! use skinny_romulus::saeaes::Saeaes;
//!
//! type Saeaes128_64_128 = Saeaes<aes::Aes128, U8, U16>;
//!
//! let cipher = Saeaes128_64_128::new(&[0x42; 16].into());
//! let (nonce, mut buffer) = ([1; 15].into(), *b"21.5 C");
//! let tag = cipher.encrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into())?;
//! cipher.decrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into(), &tag)?;
//! assert_eq!(&buffer, b"21.5 C");
//! # Ok::<(), skinny_romulus::aead::Error>(())
//! ```

mod saeb;

use crate::Backend;
use crate::mode::{Message, Mode, aead_in_out, below_2_to_the_50};
use aead::array::{ArraySize, typenum::Unsigned};
use aead::consts::{U8, U15, U16, U24, U32};
use aead::{AeadCore, Key, KeyInit, KeySizeUser, Nonce, TagPosition};
use cipher::{AlgorithmName, BlockCipherEncrypt};
use core::{fmt, marker::PhantomData};

/// The sizes of key, block of associated data and tag that the specification has.
pub(crate) trait Sizes {}

macro_rules! members {
    ($($sizes:ty),+) => {$(impl Sizes for $sizes {})+};
}

members!(
    (U16, U8, U8),
    (U16, U8, U16),
    (U16, U15, U8),
    (U16, U15, U16)
);
members!((U24, U8, U8), (U24, U8, U16), (U24, U15, U16));
members!((U32, U8, U8), (U32, U8, U16), (U32, U15, U16));

/// SAEAES over the block cipher `Aes`. **Its 15-byte nonce must never repeat under one key.**
///
/// A member's name gives its key, its block of associated data and its tag, in bits:
///
/// | Members | `Aes` | `AdBlockSize` | `TagSize` |
/// |---|---|---|---|
/// | SAEAES128_64_64, SAEAES192_64_64, SAEAES256_64_64 | `Aes128`, `Aes192`, `Aes256` | `U8` | `U8` |
/// | SAEAES128_64_128 (the primary one), SAEAES192_64_128, SAEAES256_64_128 | The same | `U8` | `U16` |
/// | SAEAES128_120_128, SAEAES192_120_128, SAEAES256_120_128 | The same | `U15` | `U16` |
/// | SAEAES128_120_64 | `Aes128` | `U15` | `U8` |
///
/// **One key takes one member.** The sizes are not authenticated, so a short tag is the start of a
/// long one.
///
/// The cipher never decrypts, so `aes::Aes128Enc` and its like will do. The mode
/// runs in constant time and wipes itself if the cipher does, as those of `aes` do. Failure
/// behaviour is that of Romulus, and the associated data and message together may have up to
/// 2^50 - 1 bytes.
///
/// Other sizes do not compile.
///
/// ```compile_fail,E0599
/// use skinny_romulus::aead::{KeyInit, consts::{U8, U15}};
///
/// skinny_romulus::saeaes::Saeaes::<aes::Aes256, U15, U8>::new(&[0x42; 32].into());
/// ```
pub struct Saeaes<Aes, AdBlockSize, TagSize>(Aes, PhantomData<fn() -> (AdBlockSize, TagSize)>);

/// What the three parameters must be together.
pub(crate) trait Parameters {}

impl<Aes, A, T> Parameters for Saeaes<Aes, A, T>
where
    Aes: BlockCipherEncrypt<BlockSize = U16> + KeySizeUser,
    (Aes::KeySize, A, T): Sizes,
{
}

impl<Aes: KeySizeUser, A, T> KeySizeUser for Saeaes<Aes, A, T> {
    type KeySize = Aes::KeySize;
}

impl<Aes: KeyInit, A, T> KeyInit for Saeaes<Aes, A, T>
where
    Self: Parameters + KeySizeUser<KeySize = Aes::KeySize>,
{
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        Self::around(|| Aes::new(key))
    }
}

impl<Aes: Clone, A, T> Clone for Saeaes<Aes, A, T> {
    #[inline]
    fn clone(&self) -> Self {
        Self::around(|| self.0.clone())
    }
}

impl<Aes, A, T> Saeaes<Aes, A, T> {
    #[inline(always)]
    fn around(make_cipher: impl FnOnce() -> Aes) -> Self {
        Backend::detect().guard(|guard| {
            // The cipher may build its round keys in one frame and move them through others.
            guard
                .mark
                .note_with_room_for::<([Aes; 3], saeb::CipherFrames)>();
            Self(make_cipher(), PhantomData)
        })
    }
}

impl<Aes, A, T: ArraySize> AeadCore for Saeaes<Aes, A, T>
where
    Self: Parameters,
{
    type NonceSize = U15;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<Aes, A: ArraySize, T: ArraySize> Mode for Saeaes<Aes, A, T>
where
    Aes: BlockCipherEncrypt<BlockSize = U16>,
    Self: Parameters,
{
    #[inline]
    fn accepts(ad_len: usize, message_len: usize) -> bool {
        below_2_to_the_50(ad_len, message_len)
    }

    #[inline]
    fn complete(&self, nonce: &Nonce<Self>, message: &mut Message<'_>) {
        saeb::complete(&self.0, A::USIZE, &nonce.0, message);
    }
}

aead_in_out!([Aes: BlockCipherEncrypt<BlockSize = U16>, A: ArraySize, T: ArraySize]
    Saeaes<Aes, A, T> where Self: Parameters);

impl<Aes: KeySizeUser, A: Unsigned, T: Unsigned> AlgorithmName for Saeaes<Aes, A, T> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [key, block, tag] = [Aes::KeySize::USIZE, A::USIZE, T::USIZE].map(|bytes| 8 * bytes);
        write!(f, "SAEAES{key}_{block}_{tag}")
    }
}

opaque_debug!([Aes, A, T] Saeaes<Aes, A, T>);

#[cfg(not(skinny_romulus_no_wipe))]
impl<Aes: zeroize::ZeroizeOnDrop, A, T> zeroize::ZeroizeOnDrop for Saeaes<Aes, A, T> {}
