//! The `aead` traits, written once for every mode.

/// Declares a public AEAD type that holds nothing but its key.
///
/// `$process` is the mode: a function of a guard, the key, the nonce and a `Message`, which does what
/// the message's status asks. `$accepts` says whether two lengths are within the mode's limits.
macro_rules! aead_type {
    ($(#[$attribute:meta])* $name:ident, $label:literal, $process:path) => {
        $crate::mode::aead_type!($(#[$attribute])* $name, $label, $process,
            $crate::mode::within_2_to_the_59, aead::consts::U16);
    };
    ($(#[$attribute:meta])* $name:ident, $label:literal, $process:path, $accepts:path, $nonce_size:ty) => {
        $crate::mode::aead_type!($(#[$attribute])* $name, $label, $process, $accepts, $nonce_size, Postfix);
    };
    ($(#[$attribute:meta])* $name:ident, $label:literal, $process:path, $accepts:path, $nonce_size:ty,
     $tag_position:ident) => {
        $(#[$attribute])*
        pub struct $name(pub(crate) $crate::mode::Keyed);

        impl Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                self.0.duplicate(Self)
            }
        }

        $crate::mode::aead_traits!([] $name, $label, $nonce_size, aead::consts::U16, $tag_position);

        const _: () = {
            use $crate::mode::{Keyed, Message, Mode, Status};
            use $crate::{Backend, Key};
            use aead::Nonce;

            impl $name {
                /// Like `new`, on the given backend.
                #[inline]
                #[must_use]
                pub fn with_backend(key: &Key, backend: Backend) -> Self {
                    Keyed::wrapped(&key.0, backend, Self)
                }

                // These two are not generic; `build.rs` says why, at `on_demand`. In the compact
                // build they save stack by having no frame.
                #[cfg_attr(on_demand, inline)]
                #[cfg_attr(skinny_romulus_compact, inline(always))]
                pub(crate) fn seal_under(keyed: &Keyed, nonce: &Nonce<Self>, message: &mut Message<'_>) {
                    keyed.backend.guard(move |guard| {
                        // Saying so again here lets the compiler drop a mode's code for opening.
                        message.status = Status::Sealing;
                        $process(guard, &keyed.key, &nonce.0, message);
                    });
                }

                #[cfg_attr(on_demand, inline)]
                #[cfg_attr(skinny_romulus_compact, inline(always))]
                pub(crate) fn open_under(keyed: &Keyed, nonce: &Nonce<Self>, message: &mut Message<'_>) {
                    keyed.complete(message, |guard, message| $process(guard, &keyed.key, &nonce.0, message));
                }
            }

            impl aead::KeyInit for $name {
                #[inline]
                fn new(key: &Key) -> Self {
                    Self::with_backend(key, Backend::detect())
                }
            }

            impl Mode for $name {
                #[inline]
                fn accepts(ad_len: usize, message_len: usize) -> bool {
                    $accepts(ad_len, message_len)
                }

                #[inline(always)]
                fn seal(&self, nonce: &Nonce<Self>, message: &mut Message<'_>) {
                    Self::seal_under(&self.0, nonce, message);
                }

                #[inline(always)]
                fn complete(&self, nonce: &Nonce<Self>, message: &mut Message<'_>) {
                    Self::open_under(&self.0, nonce, message);
                }
            }
        };
    };
}
pub(crate) use aead_type;

/// Implements the public traits, all but `KeyInit`, for a [`super::Mode`] with a 16-byte key.
macro_rules! aead_traits {
    ([$($size:ident: $bound:path)?] $name:ident, $label:literal, $nonce_size:ty, $tag_size:ty,
     $tag_position:ident) => {
        impl$(<$size: $bound>)? aead::KeySizeUser for $name$(<$size>)? {
            type KeySize = aead::consts::U16;
        }

        impl$(<$size: $bound>)? aead::AeadCore for $name$(<$size>)? {
            type NonceSize = $nonce_size;
            type TagSize = $tag_size;
            const TAG_POSITION: aead::TagPosition = aead::TagPosition::$tag_position;
        }

        $crate::mode::aead_in_out!([$($size: $bound)?] $name$(<$size>)?);
        algorithm_name!([$($size: $bound)?] $name$(<$size>)?, $label);
        holds_secret!([$($size)?] $name$(<$size>)?);
    };
}
pub(crate) use aead_traits;

/// Implements `AeadInOut` for any [`super::Mode`]. Its generic parameters come first, in brackets.
macro_rules! aead_in_out {
    ([$($generics:tt)*] $mode:ty $(where $($bounds:tt)+)?) => {
        const _: () = {
            use aead::{Buffer, Nonce, Result, Tag, inout::InOutBuf};
            use $crate::mode::Mode;

            impl<$($generics)*> aead::AeadInOut for $mode $(where $($bounds)+)? {
                #[inline]
                fn encrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                ) -> Result<Tag<Self>> {
                    self.encrypt_detached(nonce, associated_data, buffer)
                }

                #[inline]
                fn decrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                    tag: &Tag<Self>,
                ) -> Result<()> {
                    self.decrypt_detached(nonce, associated_data, buffer, tag)
                }

                #[cfg_attr(on_demand, inline)]
                fn encrypt_in_place(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: &mut dyn Buffer,
                ) -> Result<()> {
                    self.encrypt_and_append(nonce, associated_data, buffer)
                }

                #[cfg_attr(on_demand, inline)]
                fn decrypt_in_place(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: &mut dyn Buffer,
                ) -> Result<()> {
                    self.decrypt_and_truncate(nonce, associated_data, buffer)
                }
            }
        };
    };
}
pub(crate) use aead_in_out;
