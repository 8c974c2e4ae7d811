//! The public jobs that encrypt and decrypt.
#![expect(private_bounds, reason = "each method names the ciphers that it takes")]

use super::cipher::{Cipher, Parts};
use super::message_job::{AsMessageJob, MessageJob};
use super::messages;
use crate::mode::Message;
use crate::{Nonce, Tag};

/// A frame's message and its tag, or all of it and nothing if it is too short for that.
#[inline]
fn split_frame(frame: &mut [u8], tag_len: usize) -> (&mut [u8], &mut [u8]) {
    frame.split_at_mut(frame.len().checked_sub(tag_len).unwrap_or(frame.len()))
}

/// One message for [`encrypt`].
#[must_use = "a job does nothing until `batch::encrypt` runs it"]
pub struct Encrypt<'a> {
    common: MessageJob<'a>,
    /// Empty unless the tag is attached.
    room_for_tag: &'a mut [u8],
}

impl<'a> Encrypt<'a> {
    /// A job that will encrypt `buffer` in place.
    #[inline]
    pub fn new(
        cipher: &'a (impl Cipher + ?Sized),
        nonce: &Nonce,
        associated_data: &'a [u8],
        buffer: &'a mut [u8],
    ) -> Self {
        let message = Message::to_seal(associated_data, buffer, 16);
        Self {
            common: MessageJob::new(cipher.parts(), nonce.0, message, true),
            room_for_tag: &mut [],
        }
    }

    /// A job for a `frame` that is the message and then room for its tag, which [`encrypt`] fills.
    ///
    /// The cipher is any [`Cipher`], or a [`RomulusNShortTag`](crate::RomulusNShortTag).
    #[inline]
    pub fn attached(
        cipher: &'a (impl Parts + ?Sized),
        nonce: &Nonce,
        associated_data: &'a [u8],
        frame: &'a mut [u8],
    ) -> Self {
        let (buffer, room_for_tag) = split_frame(frame, cipher.tag_len());
        let message = Message::to_seal(associated_data, buffer, room_for_tag.len());
        let common = MessageJob::new(cipher.parts(), nonce.0, message, !room_for_tag.is_empty());
        Self {
            common,
            room_for_tag,
        }
    }

    /// The tag. A short one is followed by zeros.
    ///
    /// # Errors
    ///
    /// If the job was never run, is longer than the specification allows, or is a frame too short
    /// for a tag. The buffer is untouched then.
    #[inline]
    pub fn finish(self) -> aead::Result<Tag> {
        let message = self.common.message;
        message.verdict().map(|()| message.tag.into())
    }
}

impl<'a> AsMessageJob<'a> for Encrypt<'a> {
    const OPENS: bool = false;

    #[inline(always)]
    fn common(&self) -> &MessageJob<'a> {
        &self.common
    }

    #[inline(always)]
    fn common_mut(&mut self) -> &mut MessageJob<'a> {
        &mut self.common
    }

    #[inline(always)]
    fn end_round(&mut self) {
        let (message, room) = (&mut self.common.message, &mut *self.room_for_tag);
        message.advance();
        match room.first_chunk_mut() {
            Some(whole) => *whole = message.tag,
            None => room
                .iter_mut()
                .zip(&message.tag)
                .for_each(|(to, from)| *to = *from),
        }
    }
}

/// One message for [`decrypt`].
#[must_use = "a job does nothing until `batch::decrypt` runs it"]
pub struct Decrypt<'a>(MessageJob<'a>);

impl<'a> Decrypt<'a> {
    /// A job that will decrypt `buffer` in place.
    #[inline]
    pub fn new(
        cipher: &'a (impl Cipher + ?Sized),
        nonce: &Nonce,
        associated_data: &'a [u8],
        buffer: &'a mut [u8],
        tag: &Tag,
    ) -> Self {
        let message = Message::to_open(associated_data, buffer, tag);
        Self(MessageJob::new(cipher.parts(), nonce.0, message, true))
    }

    /// A job for a `frame` that is the ciphertext and then its tag. One that is too short for a tag
    /// is refused like a forgery, untouched.
    ///
    /// The cipher is any [`Cipher`], or a [`RomulusNShortTag`](crate::RomulusNShortTag).
    #[inline]
    pub fn attached(
        cipher: &'a (impl Parts + ?Sized),
        nonce: &Nonce,
        associated_data: &'a [u8],
        frame: &'a mut [u8],
    ) -> Self {
        let (buffer, tag) = split_frame(frame, cipher.tag_len());
        let message = Message::to_open(associated_data, buffer, tag);
        Self(MessageJob::new(
            cipher.parts(),
            nonce.0,
            message,
            !tag.is_empty(),
        ))
    }

    /// Whether the job has been run, and its tag was right.
    #[inline]
    #[must_use]
    pub fn is_authentic(&self) -> bool {
        self.0.message.verdict().is_ok()
    }

    /// Makes a refused job wait again, under this cipher: a device's previous key, say. Any other
    /// job is left as it is, so this may be called on all of a batch.
    ///
    /// The cipher is any that [`Self::attached`] takes. If its tags are of another size than the
    /// job's, the job stays refused.
    ///
    /// ```
    /// use skinny_romulus::{Nonce, RomulusN, aead::KeyInit, batch};
    ///
    /// let [current, previous] = [2, 1].map(|key| RomulusN::new(&[key; 16].into()));
    /// let (nonce, mut frame) = (Nonce::default(), *b"21.5 C................");
    /// batch::encrypt(&mut [batch::Encrypt::attached(&previous, &nonce, b"", &mut frame)])?;
    ///
    /// let mut jobs = [batch::Decrypt::attached(&current, &nonce, b"", &mut frame)];
    /// assert!(batch::decrypt(&mut jobs).is_err());
    /// jobs[0].retry(&previous);
    /// batch::decrypt(&mut jobs)?;
    /// let [job] = jobs;
    /// assert_eq!(job.finish()?, b"21.5 C");
    /// # Ok::<(), skinny_romulus::aead::Error>(())
    /// ```
    #[inline]
    pub fn retry(&mut self, cipher: &'a (impl Parts + ?Sized)) {
        self.0.retry(cipher.parts(), cipher.tag_len());
    }

    /// The plaintext, without any attached tag.
    ///
    /// # Errors
    ///
    /// If the message is forged, is too long or too short, or was never run. The buffer holds the
    /// ciphertext then.
    #[inline]
    pub fn finish(self) -> aead::Result<&'a mut [u8]> {
        self.0.message.verdict().map(|()| self.0.message.buffer)
    }
}

impl<'a> AsMessageJob<'a> for Decrypt<'a> {
    const OPENS: bool = true;

    #[inline(always)]
    fn common(&self) -> &MessageJob<'a> {
        &self.0
    }

    #[inline(always)]
    fn common_mut(&mut self) -> &mut MessageJob<'a> {
        &mut self.0
    }
}

/// Encrypts every job that has not been run yet.
///
/// # Errors
///
/// If any job is too long, or is a frame too short for a tag. That job's buffer is still plaintext,
/// and its `finish` fails. The others have been encrypted.
#[cfg_attr(on_demand, inline)]
pub fn encrypt(jobs: &mut [Encrypt<'_>]) -> aead::Result<()> {
    messages::complete(jobs)
}

/// Decrypts every job that is waiting.
///
/// # Errors
///
/// If any job of the slice is refused. The others have been decrypted all the same, so a service
/// that expects some forgeries goes on, and asks each job's `finish`.
#[cfg_attr(on_demand, inline)]
pub fn decrypt(jobs: &mut [Decrypt<'_>]) -> aead::Result<()> {
    messages::complete(jobs)
}

opaque_debug!([] Encrypt<'_>);
opaque_debug!([] Decrypt<'_>);
