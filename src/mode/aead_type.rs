//! The `aead` traits, written once for every mode.

/// Declares the public type of a [`super::Mode`]. `$depth` names its [`crate::backend::Depth`].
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
                    Self(Keyed::new(&key.0, backend))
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
