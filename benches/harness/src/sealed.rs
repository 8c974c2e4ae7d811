//! The sealed stream with its default options. Each call draws its salt and derives its key.
//!
//! It cannot be given a backend, so all of this runs on the detected one.

use crate::{message::Buffer, timing::Work};
use skinny_romulus::Key;
use skinny_romulus::stream::{self, Error, Options, Reader, Writer};
use std::hint::black_box;
use std::io::{self, Cursor, Read, Seek, Write};

/// That of the default options.
pub const SEGMENT_LEN: usize = 1024;

/// `seal_into` or `par_seal_into`.
pub type Seal = fn(&Key, &[u8], Options, &[u8], &mut [u8]) -> Result<usize, Error>;

pub fn seal_into(seal: Seal, len: usize) -> Work {
    let (plain, mut output) = (plaintext(len), vec![0; Options::new().sealed_len(len)]);
    let run = move |output: &mut [u8]| {
        seal(
            &key(),
            b"",
            Options::new(),
            black_box(plain.bytes()),
            output,
        )
        .expect("enough room")
    };
    run(&mut output);
    assert!(stream::open(&key(), b"", &output).is_ok_and(|it| it == plaintext(len).bytes()));
    Box::new(move || _ = run(black_box(&mut output)))
}

pub fn open_into(len: usize) -> Work {
    opening(len, |sealed, output| {
        Ok(stream::open_into(&key(), b"", sealed, output).map(drop)?)
    })
}

/// Writes to a sink, and flushes after every `piece_len` bytes but the last.
pub fn writer(len: usize, piece_len: usize) -> Work {
    let plain = plaintext(len);
    let run = move || {
        let mut writer = Writer::new(Sink, &key(), b"")?;
        for (index, piece) in black_box(plain.bytes()).chunks(piece_len).enumerate() {
            if index > 0 {
                writer.flush()?;
            }
            writer.write_all(piece)?;
        }
        writer.finish()
    };
    Box::new(move || _ = run().expect("a sink takes anything"))
}

/// Reads all of a source that gives at most `piece_len` bytes a read.
pub fn reader(len: usize, piece_len: usize) -> Work {
    opening(len, move |sealed, output| {
        let mut reader = Reader::new(Pieces(sealed, piece_len), &key(), b"")?;
        reader.read_exact(output)?;
        reader.read(&mut [0]).map(|count| assert_eq!(count, 0))
    })
}

/// Reads `take` bytes and seeks `skip` on, for as long as `len` has room for both.
pub fn skipping_reader(len: usize, take: usize, skip: usize) -> Work {
    opening(len, move |sealed, output| {
        let mut reader = Reader::new(Cursor::new(sealed), &key(), b"")?;
        output.chunks_exact_mut(take + skip).try_for_each(|stride| {
            reader.read_exact(&mut stride[..take])?;
            reader.seek_relative(skip as i64)
        })
    })
}

fn opening(len: usize, open: impl Fn(&[u8], &mut [u8]) -> io::Result<()> + 'static) -> Work {
    let sealed = stream::seal(&key(), b"", plaintext(len).bytes()).expect("memory and randomness");
    let mut output = vec![0; len];
    Box::new(move || open(black_box(&sealed), black_box(&mut output)).expect("an honest stream"))
}

fn key() -> Key {
    black_box([0x11; 16].into())
}

fn plaintext(len: usize) -> Buffer {
    Buffer::patterned(len, 0x44)
}

/// With `io::Sink`, the compiler could see that nobody looks at the ciphertext.
struct Sink;

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(black_box(bytes).len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}
