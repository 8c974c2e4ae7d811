//! What every AEAD shares: limits, the tag check, failure behaviour and the `aead` traits.

use crate::Tag;
use crate::backend::{Backend, Block};
use crate::wipe::wipe;
use aead::{Buffer, Error, Result, array::Array, inout::InOutBuf};
use subtle::ConstantTimeEq;

/// One message under one key, encrypted or decrypted in place. It is passed by reference, since
/// each copy would add to firmware's stack.
pub(crate) struct Message<'a> {
    pub(crate) key: &'a Block,
    pub(crate) nonce: &'a Block,
    pub(crate) ad: &'a [u8],
    pub(crate) buffer: &'a mut [u8],
}

impl Message<'_> {
    /// Key, nonce, associated data and buffer.
    #[inline(always)]
    pub(crate) fn parts(&mut self) -> (&Block, &Block, &[u8], &mut [u8]) {
        (self.key, self.nonce, self.ad, self.buffer)
    }
}

pub(crate) trait Mode {
    /// Whether the specification allows these lengths.
    #[inline]
    fn accepts(ad_len: usize, message_len: usize) -> bool {
        (ad_len as u64).saturating_add(message_len as u64) <= 1 << 59
    }

    /// Encrypts, and returns the tag.
    fn seal(backend: Backend, message: &mut Message<'_>) -> Block;

    /// Decrypts. After an error the buffer may hold unverified plaintext.
    fn open(backend: Backend, message: &mut Message<'_>, tag: &Block) -> Result<()>;

    /// Turns what a failed `open` left back into the ciphertext.
    fn restore(backend: Backend, message: &mut Message<'_>, tag: &Block);
}

/// Compares in constant time. The verdict is the only thing about a secret that is branched on.
pub(crate) fn verify(mut expected: Block, received: &Block) -> Result<()> {
    let difference = u128::from_ne_bytes(expected) ^ u128::from_ne_bytes(*received);
    // The right tag for a forged message is a forgery.
    wipe(&mut expected, [0; 16]);
    let folded = (difference >> 64) as u64 | difference as u64;
    let folded = (folded >> 32) as u32 | folded as u32;
    match folded.ct_eq(&0).into() {
        true => Ok(()),
        false => Err(Error),
    }
}

/// Decrypts, and leaves the ciphertext in the buffer if the tag is wrong.
pub(crate) fn open_or_restore<M: Mode>(
    backend: Backend,
    message: &mut Message<'_>,
    tag: &Block,
) -> Result<()> {
    let verdict = M::open(backend, message, tag);
    if verdict.is_err() {
        M::restore(backend, message, tag);
    }
    verdict
}

/// Copies the input to the output, unless they are one buffer.
#[inline]
fn into_output<'a>(mut buffer: InOutBuf<'_, 'a, u8>) -> &'a mut [u8] {
    if cfg!(not(target_os = "none")) {
        return buffer.into_out_with_copied_in();
    }
    if buffer.get_in().as_ptr() != buffer.get_out().as_ptr() {
        copy_bytewise(buffer.reborrow());
    }
    buffer.into_out()
}

/// For firmware, to which `memmove` would add over a kilobyte.
#[inline(never)]
fn copy_bytewise(buffer: InOutBuf<'_, '_, u8>) {
    for mut byte in buffer {
        *byte.get_out() = byte.clone_in();
    }
}

/// Copies as an integer. When optimising for size, copying an array links `memcpy`.
#[inline(always)]
pub(crate) fn copy(block: &Block) -> Block {
    u128::from_ne_bytes(*block).to_ne_bytes()
}

/// All that an AEAD object holds.
#[derive(Clone)]
pub(crate) struct Keyed {
    pub(crate) key: Block,
    pub(crate) backend: Backend,
}

impl Keyed {
    /// Checks the lengths, then moves the input to the output, where the modes work.
    #[inline]
    fn message<'a, M: Mode>(
        &'a self,
        nonce: &'a Block,
        ad: &'a [u8],
        buffer: InOutBuf<'_, 'a, u8>,
    ) -> Result<Message<'a>> {
        if !M::accepts(ad.len(), buffer.len()) {
            return Err(Error);
        }
        let (key, buffer) = (&self.key, into_output(buffer));
        Ok(Message {
            key,
            nonce,
            ad,
            buffer,
        })
    }

    #[inline]
    pub(crate) fn encrypt<M: Mode>(
        &self,
        nonce: &Block,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag> {
        let message = &mut self.message::<M>(nonce, ad, buffer)?;
        Ok(Array(M::seal(self.backend, message)))
    }

    #[inline]
    pub(crate) fn decrypt<M: Mode>(
        &self,
        nonce: &Block,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Result<()> {
        open_or_restore::<M>(
            self.backend,
            &mut self.message::<M>(nonce, ad, buffer)?,
            tag,
        )
    }

    /// Encrypts before it asks for room, since a vector that grows may free its old contents. If
    /// there is no room it decrypts again, so that a full buffer is left as it was.
    #[inline]
    pub(crate) fn encrypt_and_append<M: Mode>(
        &self,
        nonce: &Block,
        ad: &[u8],
        buffer: &mut dyn Buffer,
    ) -> Result<()> {
        let len = buffer.len();
        let tag = self.encrypt::<M>(nonce, ad, buffer.as_mut().into())?;
        if buffer.extend_from_slice(&tag).is_ok() {
            return Ok(());
        }
        // A buffer of the caller's own type may have taken part of the tag.
        buffer.truncate(len);
        self.decrypt::<M>(nonce, ad, buffer.as_mut().into(), &tag.0)
            .and(Err(Error))
    }
}

impl Drop for Keyed {
    fn drop(&mut self) {
        wipe(&mut self.key, [0; 16]);
    }
}

/// Declares the public type of a [`Mode`]. `$depth` names its [`crate::backend::Depth`].
macro_rules! aead_type {
    ($(#[$attribute:meta])* $name:ident, $mode:ty, $depth:ident) => {
        aead_type!($(#[$attribute])* $name, $mode, $depth, aead::consts::U16, core::convert::identity);
    };
    ($(#[$attribute:meta])* $name:ident, $mode:ty, $depth:ident, $nonce_size:ty, $nonce_as_block:path) => {
        $(#[$attribute])*
        #[derive(Clone)]
        pub struct $name(pub(crate) $crate::mode::Keyed);

        const _: () = {
            use $crate::mode::{Keyed, Message, Mode};
            use $crate::backend::{Backend, Block, Depth};
            use $crate::{Key, Tag, wipe::with_wiped_stack};
            use core::borrow::Borrow;
            use aead::{Buffer, Nonce, Result, consts::U16, inout::InOutBuf};

            // Not generic, so that the kernels are compiled in this crate and at its opt-level.
            impl Mode for $name {
                #[inline]
                fn accepts(ad_len: usize, message_len: usize) -> bool {
                    <$mode>::accepts(ad_len, message_len)
                }

                fn seal(backend: Backend, message: &mut Message<'_>) -> Block {
                    with_wiped_stack(Depth::$depth.on(backend), || <$mode>::seal(backend, message))
                }

                fn open(backend: Backend, message: &mut Message<'_>, tag: &Block) -> Result<()> {
                    with_wiped_stack(Depth::$depth.on(backend), || <$mode>::open(backend, message, tag))
                }

                fn restore(backend: Backend, message: &mut Message<'_>, tag: &Block) {
                    with_wiped_stack(Depth::$depth.on(backend), || <$mode>::restore(backend, message, tag));
                }
            }

            impl $name {
                /// Like `new`, on the given backend.
                #[inline]
                #[must_use]
                pub fn with_backend(key: &Key, backend: Backend) -> Self {
                    Self(Keyed { key: $crate::mode::copy(&key.0), backend })
                }
            }

            impl aead::KeySizeUser for $name {
                type KeySize = U16;
            }

            impl aead::KeyInit for $name {
                #[inline]
                fn new(key: &Key) -> Self {
                    Self::with_backend(key, Backend::detect())
                }
            }

            impl aead::AeadCore for $name {
                type NonceSize = $nonce_size;
                type TagSize = U16;
                const TAG_POSITION: aead::TagPosition = aead::TagPosition::Postfix;
            }

            impl aead::AeadInOut for $name {
                #[inline]
                fn encrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                ) -> Result<Tag> {
                    self.0.encrypt::<Self>($nonce_as_block(&nonce.0).borrow(), associated_data, buffer)
                }

                #[inline]
                fn decrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                    tag: &Tag,
                ) -> Result<()> {
                    self.0.decrypt::<Self>($nonce_as_block(&nonce.0).borrow(), associated_data, buffer, &tag.0)
                }

                fn encrypt_in_place(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: &mut dyn Buffer,
                ) -> Result<()> {
                    self.0.encrypt_and_append::<Self>($nonce_as_block(&nonce.0).borrow(), associated_data, buffer)
                }
            }

            impl core::fmt::Debug for $name {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.debug_struct(stringify!($name)).finish_non_exhaustive()
                }
            }

            #[cfg(feature = "zeroize")]
            impl zeroize::ZeroizeOnDrop for $name {}
        };
    };
}
pub(crate) use aead_type;

#[cfg(test)]
mod tests {
    use super::*;

    /// Lengths near the real limit cannot be allocated, so this mode has a small one.
    struct AtMostFour;

    impl Mode for AtMostFour {
        fn accepts(ad_len: usize, message_len: usize) -> bool {
            ad_len + message_len <= 4
        }

        fn seal(_: Backend, message: &mut Message<'_>) -> Block {
            message.buffer.fill(0xff);
            [0; 16]
        }

        fn open(backend: Backend, message: &mut Message<'_>, _: &Block) -> Result<()> {
            Self::seal(backend, message);
            Ok(())
        }

        fn restore(_: Backend, _: &mut Message<'_>, _: &Block) {}
    }

    /// Folding the difference with XOR would refuse every single flipped bit, but not these.
    #[test]
    fn equal_differences_in_two_bytes_do_not_cancel() {
        for second in 1..16 {
            for first in 0..second {
                let mut received = [0; 16];
                (received[first], received[second]) = (1, 1);
                assert!(verify([0; 16], &received).is_err(), "{received:?}");
            }
        }
    }

    #[test]
    fn firmware_copy_moves_every_byte() {
        let mut output = [0; 3];
        copy_bytewise(InOutBuf::new(&[1, 2, 3], &mut output).unwrap());
        assert_eq!(output, [1, 2, 3]);
    }

    #[test]
    fn input_past_the_limit_is_refused_untouched() {
        let keyed = Keyed {
            key: [0; 16],
            backend: Backend::detect(),
        };
        let (zero, mut buffer) = ([0; 16], [7; 3]);
        assert!(
            keyed
                .encrypt::<AtMostFour>(&zero, b"ad", buffer[..].as_mut().into())
                .is_err()
        );
        assert!(
            keyed
                .decrypt::<AtMostFour>(&zero, b"ad", buffer[..].as_mut().into(), &zero)
                .is_err()
        );
        assert_eq!(buffer, [7; 3]);
        assert!(
            keyed
                .encrypt::<AtMostFour>(&zero, b"a", buffer[..].as_mut().into())
                .is_ok()
        );
        assert_eq!(buffer, [0xff; 3]);
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn the_limit_is_on_the_sum_of_the_lengths() {
        let accepts = <crate::romulus::N<40>>::accepts;
        assert!(accepts(1 << 59, 0) && accepts(0, 1 << 59) && accepts(1 << 58, 1 << 58));
        assert!(!accepts(1 << 59, 1) && !accepts(1, 1 << 59));
        assert!(!accepts(usize::MAX, 2));
    }
}
