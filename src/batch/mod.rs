//! Many independent Romulus-N or Romulus-M messages at once.
//!
//! One message is a single chain of cipher calls, but a server holds many. A batch runs them side
//! by side on the bitsliced kernel, several times faster than a loop. Every job has its own key,
//! nonce, associated data and length, and N and M may be mixed. The results are those of the
//! [`aead`] traits, byte for byte.
//!
//! ```
//! use skinny_romulus::{Nonce, RomulusN, aead::KeyInit, batch};
//!
//! let devices = [1, 2, 3].map(|key| RomulusN::new(&[key; 16].into()));
//! let nonce = Nonce::default(); // each key is used once here
//! let mut packets = [*b"21.5 C", *b"19.0 C", *b"23.5 C"];
//!
//! let mut jobs: Vec<_> = (devices.iter().zip(&mut packets))
//!     .map(|(cipher, packet)| batch::Encrypt::new(cipher, &nonce, b"", packet))
//!     .collect();
//! batch::encrypt(&mut jobs);
//! let tags = jobs.into_iter().map(|job| job.finish()).collect::<Result<Vec<_>, _>>()?;
//!
//! packets[1][0] ^= 1; // a forgery
//! let mut jobs: Vec<_> = (devices.iter().zip(&mut packets).zip(&tags))
//!     .map(|((cipher, packet), tag)| batch::Decrypt::new(cipher, &nonce, b"", packet, tag))
//!     .collect();
//! batch::decrypt(&mut jobs);
//! let opened: Vec<_> = jobs.into_iter().map(|job| job.finish()).collect();
//! assert_eq!(opened[0].as_deref(), Ok(&b"21.5 C"[..]));
//! assert!(opened[1].is_err());
//! # Ok::<(), skinny_romulus::aead::Error>(())
//! ```
//!
//! A batch allocates nothing, and takes at most 32 KiB of stack in an optimised build, whatever
//! its size. Its timing depends only on the lengths and the verdicts. All jobs run on
//! the backend of the first job.

mod lane;
mod plan;
mod scheduler;
mod task;

use crate::mode::{Keyed, Message};
use crate::{Nonce, RomulusM, RomulusN, Tag};
use core::fmt;
use task::{AsTask, Member, Task};

/// What a job needs of its cipher.
trait Parts {
    fn parts(&self) -> (Member, &Keyed);
}

/// The ciphers that a batch can hold: [`RomulusN`] and [`RomulusM`].
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Cipher: Parts {}

macro_rules! ciphers {
    ($($cipher:ty: $member:expr),+) => {$(
        impl Cipher for $cipher {}

        impl Parts for $cipher {
            #[inline]
            fn parts(&self) -> (Member, &Keyed) {
                ($member, &self.0)
            }
        }
    )+};
}

ciphers!(RomulusN: Member::N, RomulusM: Member::M);

/// One message for [`encrypt`].
#[must_use = "a job does nothing until `batch::encrypt` runs it"]
pub struct Encrypt<'a>(Task<'a>);

impl<'a> Encrypt<'a> {
    /// A job that will encrypt `buffer` in place.
    #[inline]
    pub fn new(
        cipher: &'a impl Cipher,
        nonce: &Nonce,
        associated_data: &'a [u8],
        buffer: &'a mut [u8],
    ) -> Self {
        let message = Message::new(associated_data, buffer, None);
        Self(Task::new(cipher.parts(), nonce.0, message))
    }

    /// The tag.
    ///
    /// # Errors
    ///
    /// If the job was never run, or is longer than the specification allows. The buffer is
    /// untouched then.
    #[inline]
    pub fn finish(self) -> aead::Result<Tag> {
        self.0.message.verdict().map(|()| self.0.message.tag.into())
    }
}

/// One message for [`decrypt`].
#[must_use = "a job does nothing until `batch::decrypt` runs it"]
pub struct Decrypt<'a>(Task<'a>);

impl<'a> Decrypt<'a> {
    /// A job that will decrypt `buffer` in place.
    #[inline]
    pub fn new(
        cipher: &'a impl Cipher,
        nonce: &Nonce,
        associated_data: &'a [u8],
        buffer: &'a mut [u8],
        tag: &Tag,
    ) -> Self {
        let message = Message::new(associated_data, buffer, Some(&tag.0));
        Self(Task::new(cipher.parts(), nonce.0, message))
    }

    /// The plaintext.
    ///
    /// # Errors
    ///
    /// If the message is forged, is longer than the specification allows, or was never run. The
    /// buffer holds the ciphertext then.
    #[inline]
    pub fn finish(self) -> aead::Result<&'a mut [u8]> {
        self.0.message.verdict().map(|()| self.0.message.buffer)
    }
}

/// Encrypts every job that has not been run yet.
#[cfg_attr(on_demand, inline)]
pub fn encrypt(jobs: &mut [Encrypt<'_>]) {
    task::run(jobs);
}

/// Decrypts every job that has not been run yet. Each gets its own verdict.
#[cfg_attr(on_demand, inline)]
pub fn decrypt(jobs: &mut [Decrypt<'_>]) {
    task::run(jobs);
}

macro_rules! jobs {
    ($($job:ident),+) => {$(
        impl<'a> AsTask<'a> for $job<'a> {
            #[inline(always)]
            fn task(&self) -> &Task<'a> {
                &self.0
            }

            #[inline(always)]
            fn task_mut(&mut self) -> &mut Task<'a> {
                &mut self.0
            }
        }

        impl fmt::Debug for $job<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($job)).finish_non_exhaustive()
            }
        }
    )+};
}

jobs!(Encrypt, Decrypt);
