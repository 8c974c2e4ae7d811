//! Files and streams of any length, in bounded memory and at the speed of a [batch](crate::batch).
//!
//! A stream is cut into segments, each sealed as a message of its own, so many can run side by side.
//! The bytes are those of `aead_stream::StreamBE32`. `docs/stream.md` has the format, and says how
//! to choose a prefix and a segment length.
//!
//! ```
//! use skinny_romulus::{RomulusN, aead::KeyInit, stream};
//! use std::io::{Read, Write};
//!
//! let cipher = RomulusN::new(&[0x42; 16].into());
//! let prefix = [7; 11]; // never use one twice under a key
//!
//! let mut writer = stream::Writer::new(Vec::new(), &cipher, &prefix, b"log 7", 16 * 1024)?;
//! writer.write_all(b"21.5 C")?;
//! let sealed = writer.finish()?;
//!
//! let mut opened = String::new();
//! let mut reader = stream::Reader::new(&sealed[..], &cipher, &prefix, b"log 7", 16 * 1024)?;
//! reader.read_to_string(&mut opened)?;
//! assert_eq!(opened, "21.5 C");
//! # Ok::<(), std::io::Error>(())
//! ```

mod buffer;
mod fault;
mod format;
mod reader;
mod writer;

pub use reader::Reader;
pub use writer::Writer;

use std::io;

/// Repeats a call on the inner stream for as long as a signal interrupts it.
fn uninterrupted<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
