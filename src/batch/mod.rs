//! Many independent messages, hashes or key derivations at once.
//!
//! One message is a single chain of cipher calls, but a server holds many. A batch runs them side
//! by side, one in each *lane* of a wide kernel, several times faster than a loop. Every job has its
//! own key, nonce, associated data and length, and Romulus-N, -M and -T may be mixed. The results
//! are those of the [`aead`] traits, byte for byte.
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
//! batch::encrypt(&mut jobs)?;
//! let tags = jobs.into_iter().map(|job| job.finish()).collect::<Result<Vec<_>, _>>()?;
//!
//! packets[1][0] ^= 1; // a forgery
//! let mut jobs: Vec<_> = (devices.iter().zip(&mut packets).zip(&tags))
//!     .map(|((cipher, packet), tag)| batch::Decrypt::new(cipher, &nonce, b"", packet, tag))
//!     .collect();
//! assert!(batch::decrypt(&mut jobs).is_err());
//! let opened: Vec<_> = jobs.into_iter().map(|job| job.finish()).collect();
//! assert_eq!(opened[0].as_deref(), Ok(&b"21.5 C"[..]));
//! assert!(opened[1].is_err());
//! # Ok::<(), skinny_romulus::aead::Error>(())
//! ```
//!
//! A batch allocates nothing, and takes at most 32 KiB of stack in an optimised build, whatever
//! its size. Its timing depends only on the members, the lengths and the verdicts. All jobs
//! run on the backend of the first job.

mod cipher;
mod derive;
mod hash;
mod jobs;
mod lane;
mod lockstep;
mod message_job;
mod messages;
mod pair;
mod plan;
mod scheduler;

pub use cipher::Cipher;
pub use derive::derive_keys;
pub use hash::{Hash, hash};
pub use jobs::{Decrypt, Encrypt, decrypt, encrypt};
