//! Nonces that never repeat, and packets that are never accepted twice, across resets and power
//! cuts.
//!
//! A sender's [`Counter`] and a receiver's [`ReplayWindow`] each keep a *bound* in a [`Store`] of
//! their own. The bound is above every value that they have used. One write raises it by a *lease*
//! of many values, and a reset skips what was left of that lease.
//!
//! `FlashStore` needs the feature `embedded-storage`, and `FileStore` needs `std`.
//!
//! ```
//! # #[cfg(all(feature = "std", any(unix, windows), not(miri)))] {
//! use skinny_romulus::aead::{Aead, KeyInit};
//! use skinny_romulus::nonce::{self, Counter, Direction, FileStore, ReplayWindow};
//! # let directory = tempfile::tempdir()?;
//! # let [sent, received] = ["sent", "received"].map(|name| directory.path().join(name));
//! # let cipher = skinny_romulus::RomulusN::new(&[0x42; 16].into());
//!
//! // These two calls belong with the making of the key. Every later start calls `resume`.
//! let mut counter = Counter::create(FileStore::open(sent)?, 1024)?;
//! let mut store = FileStore::open(received)?;
//! let mut window = ReplayWindow::create(&mut store, 16)?;
//!
//! let value = counter.take()?;
//! let nonce = nonce::compose(7, value, Direction::FromDevice);
//! let sealed = cipher.encrypt(&nonce, &b"21.5 C"[..])?;
//!
//! assert!(window.is_fresh(value));
//! let opened = cipher.decrypt(&nonce, &sealed[..])?;
//! window.record(&mut store, value)?;
//! assert_eq!(opened, b"21.5 C");
//! assert!(!window.is_fresh(value));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counter;
mod error;
#[cfg(all(feature = "std", any(unix, windows)))]
mod file;
#[cfg(feature = "embedded-storage")]
mod flash;
#[cfg(any(feature = "embedded-storage", all(feature = "std", any(unix, windows))))]
mod record;
mod store;
mod window;

pub use counter::{Counter, Direction, compose};
pub use error::Error;
#[cfg(all(feature = "std", any(unix, windows)))]
pub use file::FileStore;
#[cfg(feature = "embedded-storage")]
pub use flash::FlashStore;
pub use store::Store;
pub use window::ReplayWindow;
