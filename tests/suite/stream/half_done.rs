//! A call that stops half-way never leaves a gap in a stream, or in what is read from one.

use super::{faulty::Faulty, oracle::*};
use skinny_romulus::{Romulus, stream::Writer};
use std::fmt;
use std::io::ErrorKind::{InvalidData, Other, TimedOut, WouldBlock};
use std::io::{self, BufRead, Cursor, Read, Seek, SeekFrom, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The kind matters: a caller would repeat a call that had timed out for ever.
#[track_caller]
fn assert_has_failed(mut writer: Writer<impl Write, &Romulus>, cause: &str) {
    for error in [
        writer.write(b"more").unwrap_err(),
        writer.write_all(b"").unwrap_err(),
        write!(writer, "{cause}").unwrap_err(),
        writer.flush().unwrap_err(),
        writer.try_finish().unwrap_err(),
        writer.finish().map(drop).unwrap_err(),
    ] {
        assert_eq!(error.kind(), Other);
        assert_says(&error, "already failed");
        assert_says(&error, cause);
    }
}

/// A pass is 1,280 bytes here, so the call that fails has taken some bytes, or none.
#[test]
fn a_failed_write_all_or_write_fmt_fails_the_stream() {
    let (stream, text) = (Stream::new(10, 0), "7".repeat(1300));
    for (kind, before) in [(TimedOut, 0), (WouldBlock, 1200), (TimedOut, 1281)] {
        for is_formatted in [false, true] {
            let script = [Err(kind), Ok(9999), Ok(9999), Ok(9999), Ok(9999)];
            let mut writer = stream.writer(Faulty::new(io::sink(), &script));
            assert_eq!(writer.write(&text.as_bytes()[..before]).unwrap(), before);
            let outcome = match is_formatted {
                true => write!(writer, "{text}"),
                false => writer.write_all(text.as_bytes()),
            };
            assert_eq!(outcome.unwrap_err().kind(), kind);
            assert_has_failed(writer, &kind.to_string());
        }
    }
}

/// Moves its bytes as usual, but the first time then panics.
struct PanicsOnce<T>(T, bool);

impl<T> PanicsOnce<T> {
    fn after(&mut self, call: impl FnOnce(&mut T) -> io::Result<usize>) -> io::Result<usize> {
        let count = call(&mut self.0);
        assert!(std::mem::replace(&mut self.1, true), "as the test intends");
        count
    }
}

impl<T: Write> Write for PanicsOnce<T> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.after(|inner| inner.write(&data[..data.len().min(100)]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<T: Read> Read for PanicsOnce<T> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.after(|inner| inner.read(out))
    }
}

#[test]
fn a_panic_of_the_inner_writer_fails_the_stream() {
    let stream = Stream::new(10, 1281);
    for call in 0..3 {
        let mut writer = stream.writer(PanicsOnce(Vec::new(), false));
        assert_eq!(writer.write(&stream.plain).unwrap(), 1281);
        let call = || match call {
            0 => writer.write(b"more").map(drop),
            1 => writer.flush(),
            _ => writer.try_finish(),
        };
        catch_unwind(AssertUnwindSafe(call)).unwrap_err();
        assert_has_failed(writer, "panicked");
    }
}

#[test]
fn a_panic_while_formatting_fails_the_stream() {
    struct HalfShown;

    impl fmt::Display for HalfShown {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("21.")?;
            panic!("as the test intends");
        }
    }

    let stream = Stream::new(10, 0);
    let mut writer = stream.writer(Vec::new());
    catch_unwind(AssertUnwindSafe(|| write!(writer, "{HalfShown}"))).unwrap_err();
    assert_has_failed(writer, "panicked");
}

/// The byte that goes missing here is the one that shows the stream to be extended.
#[test]
fn a_panic_of_the_inner_reader_fails_later_reads() {
    let stream = Stream::new(10, 10);
    let mut reader = stream.reader(stream.sealed.chain(PanicsOnce(&b"!"[..], false)));
    reader.read_exact(&mut [0; 10]).unwrap();
    catch_unwind(AssertUnwindSafe(|| reader.read(&mut [0; 10]))).unwrap_err();
    let (given, error) = until_refused(&mut reader);
    assert_eq!((given.len(), error.kind()), (0, Other));
}

/// One frame arrives, the next read times out, and all goes well from then on.
fn stalling(sealed: &[u8]) -> Faulty<Cursor<&[u8]>> {
    let script = [&[Ok(26), Err(TimedOut)][..], &[Ok(9999); 99]].concat();
    Faulty::new(Cursor::new(sealed), &script)
}

#[test]
fn a_half_done_read_exact_skips_nothing() {
    let (stream, record) = (Stream::new(10, 45), &mut [0; 20]);
    let mut reader = stream.reader(stalling(&stream.sealed));
    reader.read_exact(&mut record[..3]).unwrap();
    assert_eq!(reader.read_exact(record).unwrap_err().kind(), TimedOut);
    assert_says(&reader.read_exact(record).unwrap_err(), "needs a seek");
    assert!(reader.fill_buf().is_err() && reader.read(record).is_err());
    assert_eq!(reader.stream_position().unwrap(), 3);
    reader.seek(SeekFrom::Start(3)).unwrap();
    reader.read_exact(record).unwrap();
    assert_eq!(*record, stream.plain[3..23]);
}

#[test]
fn a_read_exact_that_got_nothing_can_be_repeated() {
    let (stream, record) = (Stream::new(10, 45), &mut [0; 10]);
    let mut reader = stream.reader(stalling(&stream.sealed));
    reader.read_exact(record).unwrap();
    assert_eq!(reader.read_exact(record).unwrap_err().kind(), TimedOut);
    reader.read_exact(record).unwrap();
    assert_eq!(*record, stream.plain[10..20]);
}

fn sealed(stream: &Stream, plain: &[u8]) -> Vec<u8> {
    let mut writer = stream.writer(Vec::new());
    writer.write_all(plain).unwrap();
    writer.finish().unwrap()
}

/// The standard library keeps the text that it has after an error, unless that ends inside a character.
#[test]
fn a_half_done_read_of_text_skips_nothing() {
    let stream = Stream::new(10, 0);
    for (line, can_be_repeated) in [("it is 21.5 °C\n", true), ("it is 21 °C\n", false)] {
        for is_one_line in [true, false] {
            let (sealed, mut text) = (sealed(&stream, line.as_bytes()), String::new());
            let mut reader = stream.reader(stalling(&sealed));
            let mut read = |reader: &mut dyn BufRead| match is_one_line {
                true => reader.read_line(&mut text),
                false => reader.read_to_string(&mut text),
            };
            assert_eq!(read(&mut reader).unwrap_err().kind(), TimedOut);
            if !can_be_repeated {
                assert_says(&read(&mut reader).unwrap_err(), "needs a seek");
                reader.rewind().unwrap();
            }
            read(&mut reader).unwrap();
            assert_eq!(text, line);
        }
    }
}

#[test]
fn a_line_that_is_not_text_is_passed_over_as_usual() {
    let stream = Stream::new(10, 0);
    let sealed = sealed(&stream, b"not text at all: \xff\ntext\n");
    let mut lines = stream.reader(&sealed[..]).lines();
    assert_eq!(lines.next().unwrap().unwrap_err().kind(), InvalidData);
    assert_eq!(lines.next().unwrap().unwrap(), "text");
}
