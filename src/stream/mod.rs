//! Files, sockets and logs of any length, with many segments sealed side by side.
//!
//! A *sealed stream* needs only a key, and associated data that says what it is for. Its header has
//! the rest, and a salt that gives each stream a key of its own. `docs/stream.md` has the format.
//!
//! | You have | Seal with | Open with | Features |
//! |---|---|---|---|
//! | All the bytes | `seal`, `seal_into` | `open`, [`open_into`] | `getrandom` to seal; `alloc` for vectors |
//! | Those, and several cores | `par_seal_into` | `par_open_into` | `rayon` |
//! | A file or a socket | `Writer` | `Reader` | `std`, and `getrandom` to seal |
//! | The same under tokio | `AsyncWriter` | `AsyncReader` | `tokio`, likewise |
//! | No heap, or I/O of your own | [`Sealer`] | [`Opener`] | None |
//!
//! ```
//! # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
//! use skinny_romulus::{Key, aead::Generate, stream};
//!
//! let key = Key::generate();
//! let sealed = stream::seal(&key, b"log 7", b"21.5 C")?;
//! assert_eq!(stream::open(&key, b"log 7", &sealed)?, b"21.5 C");
//! assert_eq!(stream::open(&key, b"log 8", &sealed), Err(stream::Error::WrongKey));
//! # }
//! # Ok::<(), skinny_romulus::stream::Error>(())
//! ```

mod error;
mod grid;
mod header;
#[cfg(feature = "std")]
mod io;
mod keys;
mod opener;
mod options;
mod sealer;
mod segments;
mod slices;
#[cfg(runs)]
mod together;

pub use error::Error;
#[cfg(feature = "tokio")]
pub use io::{AsyncReader, AsyncWriter};
#[cfg(feature = "std")]
pub use io::{Reader, Writer};
pub use opener::Opener;
pub use options::Options;
pub use sealer::{MAX_OVERHEAD, Sealer};
pub use segments::Cipher;
pub use slices::*;
