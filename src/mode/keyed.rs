//! An AEAD object, and how the caller's buffers reach a mode.

use super::{Message, copy, within_2_to_the_59};
use crate::backend::{Backend, Block, Guard};
use crate::wipe::wipe;
use aead::{AeadCore, Buffer, Error, Nonce, Result, Tag, TagPosition, inout::InOutBuf};

/// A public AEAD type's way into its mode, and the `aead` methods in terms of that.
pub(crate) trait Mode: AeadCore + Sized {
    /// Whether the specification allows these lengths.
    #[inline]
    fn accepts(ad_len: usize, message_len: usize) -> bool {
        within_2_to_the_59(ad_len, message_len)
    }

    /// Takes the message to its end. That of a forgery leaves the ciphertext in the buffer.
    fn complete(&self, nonce: &Nonce<Self>, message: &mut Message<'_>);

    /// A firmware that only sends is spared the code for opening, if a mode has this apart.
    #[inline(always)]
    fn seal(&self, nonce: &Nonce<Self>, message: &mut Message<'_>) {
        self.complete(nonce, message);
    }

    #[inline]
    fn encrypt_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        if !Self::accepts(ad.len(), buffer.len()) {
            return Err(Error);
        }
        let message = &mut Message::to_seal(ad, into_output(buffer), size_of::<Tag<Self>>());
        self.seal(nonce, message);
        Tag::<Self>::try_from(&copy(&message.tag)[..size_of::<Tag<Self>>()]).map_err(|_| Error)
    }

    #[inline]
    fn decrypt_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        if !Self::accepts(ad.len(), buffer.len()) {
            return Err(Error);
        }
        let message = &mut Message::to_open(ad, into_output(buffer), tag);
        self.complete(nonce, message);
        message.verdict()
    }

    /// Encrypts before it asks for room, since a vector that grows may free its old contents. If
    /// there is no room it decrypts again, so that a full buffer is left as it was.
    #[inline]
    fn encrypt_and_append(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: &mut dyn Buffer,
    ) -> Result<()> {
        let len = buffer.len();
        let tag = self.encrypt_detached(nonce, ad, buffer.as_mut().into())?;
        if buffer.extend_from_slice(&tag).is_ok() {
            if let TagPosition::Prefix = Self::TAG_POSITION {
                buffer.as_mut().rotate_right(tag.len());
            }
            return Ok(());
        }
        // A buffer of the caller's own type may have taken part of the tag.
        buffer.truncate(len);
        self.decrypt_detached(nonce, ad, buffer.as_mut().into(), &tag)
            .and(Err(Error))
    }

    /// A leading tag goes to the end first. Moving the plaintext down afterwards would leave some
    /// of it in registers, and past the end of the buffer.
    #[inline]
    fn decrypt_and_truncate(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: &mut dyn Buffer,
    ) -> Result<()> {
        let (bytes, tag_len) = (buffer.as_mut(), size_of::<Tag<Self>>());
        let len = bytes.len().checked_sub(tag_len).ok_or(Error)?;
        let tag_leads = matches!(Self::TAG_POSITION, TagPosition::Prefix);
        if tag_leads {
            bytes.rotate_left(tag_len);
        }
        let (message, tag) = bytes.split_at_mut(len);
        let tag = (&*tag).try_into().map_err(|_| Error)?;
        let verdict = self.decrypt_detached(nonce, ad, message.into(), tag);
        match verdict {
            Ok(()) => buffer.truncate(len),
            Err(Error) if tag_leads => bytes.rotate_right(tag_len),
            Err(Error) => {}
        }
        verdict
    }
}

/// Copies the input to the output, unless they are one buffer.
#[inline]
fn into_output<'a>(buffer: InOutBuf<'_, 'a, u8>) -> &'a mut [u8] {
    match cfg!(target_os = "none") {
        true => into_output_bytewise(buffer),
        false => buffer.into_out_with_copied_in(),
    }
}

#[inline]
fn into_output_bytewise<'a>(mut buffer: InOutBuf<'_, 'a, u8>) -> &'a mut [u8] {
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

/// All that an AEAD object holds.
pub(crate) struct Keyed {
    pub(crate) key: Block,
    pub(crate) backend: Backend,
}

impl Keyed {
    /// `wrap` makes the public object where the key is copied, since doing so afterwards could
    /// leave one more copy.
    #[inline(always)]
    pub(crate) fn wrapped<T>(key: &Block, backend: Backend, wrap: impl FnOnce(Self) -> T) -> T {
        backend.copy_key(
            key,
            #[inline(always)]
            move |key| wrap(Self { key, backend }),
        )
    }

    /// A clone, which `wrap` makes into the public object likewise.
    #[inline(always)]
    pub(crate) fn duplicate<T>(&self, wrap: impl FnOnce(Self) -> T) -> T {
        Self::wrapped(&self.key, self.backend, wrap)
    }

    /// [`Message::complete`], inside the guard.
    #[inline(always)]
    pub(crate) fn complete(
        &self,
        message: &mut Message<'_>,
        process: impl Fn(Guard<'_>, &mut Message<'_>),
    ) {
        (self.backend).guard(move |guard| message.complete(|message| process(guard, message)));
    }
}

impl Drop for Keyed {
    fn drop(&mut self) {
        wipe(&mut self.key, [0; 16]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use aead::{AeadInOut, KeyInit};

    fn fill(_: crate::backend::Guard<'_>, _: &Block, _: &Block, message: &mut Message<'_>) {
        message.buffer.fill(0xff);
    }

    fn at_most_four(ad_len: usize, message_len: usize) -> bool {
        ad_len + message_len <= 4
    }

    #[test]
    fn firmware_copy_moves_every_byte() {
        let mut output = [0; 3];
        let buffer = InOutBuf::new(&[1, 2, 3], &mut output).unwrap();
        assert_eq!(into_output_bytewise(buffer), [1, 2, 3]);
    }

    /// Lengths near the real limit cannot be allocated, so this has a mode with a small one.
    #[test]
    #[expect(unreachable_pub)]
    fn input_past_the_limit_is_refused_untouched() {
        crate::mode::aead_type!(Small, "small", fill, at_most_four, aead::consts::U16);
        let (zero, mut buffer) = (&crate::Tag::default(), [7; 3]);
        let cipher = Small::new(zero);
        assert!(
            cipher
                .encrypt_inout_detached(zero, b"ad", buffer[..].as_mut().into())
                .is_err()
        );
        assert!(
            cipher
                .decrypt_inout_detached(zero, b"ad", buffer[..].as_mut().into(), zero)
                .is_err()
        );
        assert_eq!(buffer, [7; 3]);
        assert!(
            cipher
                .encrypt_inout_detached(zero, b"a", buffer[..].as_mut().into())
                .is_ok()
        );
        assert_eq!(buffer, [0xff; 3]);
    }
}
