//! An AEAD object, and how the caller's buffers reach a mode.

use super::{Message, Mode, open_or_restore};
use crate::Tag;
use crate::backend::{Backend, Block};
use crate::wipe::{wipe, with_wiped_stack};
use aead::{Buffer, Error, Result, array::Array, inout::InOutBuf};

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

/// Copies as an integer. When optimising for size, copying an array links `memcpy`.
#[inline(always)]
fn copy(block: &Block) -> Block {
    u128::from_ne_bytes(*block).to_ne_bytes()
}

/// All that an AEAD object holds.
#[derive(Clone)]
pub(crate) struct Keyed {
    pub(crate) key: Block,
    pub(crate) backend: Backend,
}

impl Keyed {
    #[inline(always)]
    pub(crate) fn new(key: &Block, backend: Backend) -> Self {
        let new = |key| Self {
            key: copy(key),
            backend,
        };
        if cfg!(any(simd, not(feature = "zeroize"))) {
            return new(key);
        }
        // Without vectors, the copy goes through registers that later calls save. Hiding the
        // pointer stops LLVM from loading the key in the caller, and passing it on that stack.
        with_wiped_stack(256, || new(core::hint::black_box(key)))
    }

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

    #[test]
    fn firmware_copy_moves_every_byte() {
        let mut output = [0; 3];
        let buffer = InOutBuf::new(&[1, 2, 3], &mut output).unwrap();
        assert_eq!(into_output_bytewise(buffer), [1, 2, 3]);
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
}
