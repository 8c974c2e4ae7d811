//! The `aead` traits, written once for every mode.

/// Declares a public AEAD type.
///
/// `$run` is the mode: a function of a guard, the key, the nonce and a `Message`, which does what
/// the message's status asks. `$accepts` says whether two lengths are within the mode's limits.
macro_rules! aead_type {
    ($(#[$attribute:meta])* $name:ident, $run:path) => {
        $crate::mode::aead_type!($(#[$attribute])* $name, $run, $crate::mode::within_2_to_the_59, aead::consts::U16);
    };
    ($(#[$attribute:meta])* $name:ident, $run:path, $accepts:path, $nonce_size:ty) => {
        $(#[$attribute])*
        #[derive(Clone)]
        pub struct $name(pub(crate) $crate::mode::Keyed);

        const _: () = {
            use $crate::mode::{Keyed, Message, Mode, Status};
            use $crate::{Backend, Key, Tag};
            use aead::{Buffer, Nonce, Result, consts::U16, inout::InOutBuf};

            // These are not generic; `build.rs` says why, at `on_demand`.
            impl Mode for $name {
                #[inline]
                fn accepts(ad_len: usize, message_len: usize) -> bool {
                    $accepts(ad_len, message_len)
                }

                #[cfg_attr(on_demand, inline)]
                fn seal(keyed: &Keyed, nonce: &Nonce<Self>, message: &mut Message<'_>) {
                    keyed.backend.guard(move |guard| {
                        // Saying so again here lets the compiler drop a mode's code for opening.
                        message.status = Status::Sealing;
                        $run(guard, &keyed.key, &nonce.0, message);
                    });
                }

                #[cfg_attr(on_demand, inline)]
                fn open(keyed: &Keyed, nonce: &Nonce<Self>, message: &mut Message<'_>) {
                    keyed.backend.guard(move |guard| {
                        while message.is_pending() {
                            $run(guard, &keyed.key, &nonce.0, message);
                            message.advance();
                        }
                    });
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
                    self.0.encrypt::<Self>(nonce, associated_data, buffer)
                }

                #[inline]
                fn decrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                    tag: &Tag,
                ) -> Result<()> {
                    self.0.decrypt::<Self>(nonce, associated_data, buffer, &tag.0)
                }

                fn encrypt_in_place(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: &mut dyn Buffer,
                ) -> Result<()> {
                    self.0.encrypt_and_append::<Self>(nonce, associated_data, buffer)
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
