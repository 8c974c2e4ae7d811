//! A call that may be repeated loses nothing, and any other failure is not forgotten.

use super::device::{ALL, BLOCKS, Device, patiently};
use super::openers::{by_opener, by_reader};
use super::*;
use skinny_romulus::RomulusN;
use skinny_romulus::stream::{self, Reader, Sealer};
use std::io::{BufRead, ErrorKind, Read, Seek, SeekFrom};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

fn writer(device: Device) -> Writer<Device> {
    Writer::with_options(device, &KEY, AD, options(Member::N, 1)).unwrap()
}

/// Skips the panic hook, which would print a backtrace.
fn panics() -> Result<usize, ErrorKind> {
    resume_unwind(Box::new(()))
}

#[test]
fn an_impossible_segment_length_is_refused() {
    for len in [0, 65_537, usize::MAX] {
        let (options, mut out) = (options(Member::N, len), [0; 200]);
        let error = Error::SegmentLen(len);
        assert_eq!(options.sealed_len(0), usize::MAX);
        assert_eq!(
            stream::seal_into(&KEY, AD, options, b"", &mut out),
            Err(error)
        );
        let mut sealer = Sealer::<RomulusN>::new(&KEY, AD, &SALT, len);
        assert_eq!(sealer.seal(b"", &mut out), Err(error));
        assert_eq!(sealer.seal_in_place(&mut out, 1), Err(error));
        assert_eq!(out, [0; 200]);
        let found = Writer::with_options(io::sink(), &KEY, AD, options).unwrap_err();
        assert_eq!(found.kind(), ErrorKind::InvalidInput);
        assert_eq!(found.downcast::<Error>().unwrap(), error);
    }
}

#[test]
fn a_sealer_is_unchanged_by_a_short_buffer_and_ends_only_once() {
    let [plaintext, sealed] = sample(Member::N, 4, 9, &[]);
    let (mut sealer, needed) = (Sealer::<RomulusN>::new(&KEY, AD, &SALT, 4), sealed.len());
    let (mut out, too_short) = (vec![7; needed], Err(Error::BufferTooShort { needed }));
    assert_eq!(sealer.seal(&plaintext, &mut out[1..]), too_short);
    assert_eq!(sealer.finish(&plaintext, &mut out[1..]), too_short);
    assert_eq!(sealer.seal_in_place(&mut out[1..], 9), too_short);
    assert_eq!(sealer.seal_in_place(&mut out[..8], 9), too_short);
    assert_eq!(out, vec![7; needed]);
    assert_eq!(sealer.finish(&plaintext, &mut out), Ok(needed));
    assert_eq!(sealer.seal(b"a", &mut out), Err(Error::Finished));
    assert_eq!(sealer.seal_in_place(&mut out, 1), Err(Error::Finished));
    assert_eq!(sealer.finish(b"", &mut out), Err(Error::Finished));
    assert_eq!(out, sealed);
}

#[test]
fn opening_names_a_buffer_that_is_long_enough() {
    let [plaintext, sealed] = sample(Member::N, 4, 9, &[5]);
    let too_short = Error::BufferTooShort { needed: 20 };
    assert_eq!(
        by_opener(&sealed, 9, &mut [0; 19]),
        (vec![], Err(too_short))
    );
    let mut out = [0; 9];
    let outcome = stream::open_into(&KEY, AD, &sealed, &mut out[..8]);
    assert!(matches!(
        outcome,
        Err(Error::BufferTooShort { needed: 9.. })
    ));
    assert_eq!(out, [0; 9]);
    assert_eq!(stream::open_into(&KEY, AD, &sealed, &mut out), Ok(9));
    assert_eq!(out[..], plaintext);
}

#[test]
fn other_data_is_refused_without_a_wait_for_a_whole_header() {
    for (start, error) in [
        (&b"G"[..], Error::NotAStream),
        (b"ROMCRYPT\x01", Error::UnknownVersion(1)),
    ] {
        let mut socket = Device::sound(start);
        socket.is_live = true;
        assert_eq!(by_reader(socket, 9), (vec![], Err(error)));
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn writes_and_reads_can_be_repeated_at_every_byte() {
    let (plaintext, flushes) = (random_bytes(1, 300), [1, 140]);
    for kind in [
        ErrorKind::WouldBlock,
        ErrorKind::TimedOut,
        ErrorKind::Interrupted,
    ] {
        let mut writer = writer(Device::halting(b"", kind, 1));
        let (flushed, last) = pieces(&plaintext, &flushes);
        for (number, mut piece) in flushed.into_iter().chain([last]).enumerate() {
            while !piece.is_empty() {
                piece = &piece[patiently(|| writer.write(piece)).unwrap()..];
            }
            match number < flushes.len() {
                true => patiently(|| writer.flush()).unwrap(),
                false => patiently(|| writer.try_finish()).unwrap(),
            }
            assert_eq!(
                writer.get_ref().bytes_flushed,
                writer.get_ref().contents().len()
            );
        }
        let error = writer.write_all(b"more").unwrap_err();
        assert_eq!(error.downcast::<Error>().unwrap(), Error::Finished);
        patiently(|| writer.try_finish()).unwrap();
        let sealed = writer.get_ref().contents();
        assert_is_stream_of(sealed, &plaintext, &flushes);
        assert_eq!(
            by_reader(Device::halting(sealed, kind, 1), 50),
            (plaintext.clone(), Ok(()))
        );
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_writer_that_has_failed_or_panicked_never_writes_again() {
    type Step = fn(&mut Writer<Device>) -> io::Result<()>;
    let write_all: Step = |writer| writer.write_all(&[1; 300]);
    let write_fmt: Step = |writer| write!(writer, "{:300}", 1);
    let write: Step = |writer| (0..3).try_for_each(|_| writer.write(&[1; 300]).map(drop));
    let (flush, finish): (Step, Step) = (Writer::flush, Writer::try_finish);
    let faults: [fn() -> _; 4] = [|| Err(ErrorKind::BrokenPipe), || Ok(0), panics, || BLOCKS];
    for (step, count) in [
        (write_all, 4),
        (write_fmt, 4),
        (write, 3),
        (flush, 3),
        (finish, 3),
    ] {
        for (&fault, number) in faults[..count]
            .iter()
            .flat_map(|fault| [(fault, 0), (fault, 1)])
        {
            let mut writer = writer(Device::failing_once(b"", 60, number, fault));
            writer.write_all(b"a").unwrap();
            let outcome = catch_unwind(AssertUnwindSafe(|| step(&mut writer)));
            assert!(!matches!(outcome, Ok(Ok(()))));
            for later in [write_all, write_fmt, write, flush, finish] {
                assert_ne!(
                    later(&mut writer).unwrap_err().kind(),
                    ErrorKind::WouldBlock
                );
            }
            assert_eq!(writer.get_ref().contents().len(), 60 * number);
        }
    }
}

#[test]
fn a_writer_that_is_dropped_leaves_a_truncated_stream() {
    let mut sealed = Vec::new();
    let mut writer = Writer::new(&mut sealed, &KEY, AD).unwrap();
    writer.write_all(b"sent").unwrap();
    writer.flush().unwrap();
    writer.write_all(b"held").unwrap();
    drop(writer);
    assert_eq!(
        by_reader(&sealed[..], 9),
        (b"sent".to_vec(), Err(Error::Truncated))
    );
}

#[test]
fn a_cut_is_never_an_unexpected_end_of_file() {
    let [_, sealed] = sample(Member::N, 4, 9, &[4]);
    // TLS reports a cut connection in this way.
    let cut = Device::failing_once(&sealed, 114, 1, || Err(ErrorKind::UnexpectedEof));
    let mut reader = Reader::new(cut, &KEY, AD).unwrap();
    assert_eq!(
        cause(reader.read_exact(&mut [0; 9]).unwrap_err()),
        Error::Truncated
    );
    let mut reader = Reader::new(&sealed[..], &KEY, AD).unwrap();
    assert_eq!(
        reader.read_exact(&mut [0; 10]).unwrap_err().kind(),
        ErrorKind::UnexpectedEof
    );
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_read_exact_that_fails_half_way_skips_nothing() {
    let [plaintext, sealed] = sample(Member::N, 4, 30, &every(10, 30));
    let mut needed_a_seek = 0;
    for number in 0..sealed.len() / 20 - 2 {
        let device = Device::failing_once(&sealed, 20, number, || Err(ErrorKind::ConnectionReset));
        let (mut reader, mut out) = (Reader::new(device, &KEY, AD).unwrap(), [0; 30]);
        assert_eq!(
            reader.read_exact(&mut out).unwrap_err().kind(),
            ErrorKind::ConnectionReset
        );
        assert_eq!(reader.stream_position().unwrap(), 0);
        if reader.read_exact(&mut out).is_err() {
            needed_a_seek += 1;
            reader.rewind().unwrap();
            reader.read_exact(&mut out).unwrap();
        }
        assert_eq!(out[..], plaintext, "call {number}");
    }
    assert!(needed_a_seek > 0, "no failure came half-way");
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_line_that_blocks_within_a_character_loses_none_of_it() {
    let text = "añ€ñ\n€€";
    let sealed = model(Member::N, 1).seal(text.as_bytes(), &every(2, text.len()));
    for number in 0..sealed.len() / 30 {
        let mut reader = Reader::new(Device::sound(&sealed), &KEY, AD).unwrap();
        reader.rewind().unwrap();
        *reader.get_mut() = Device::failing_once(&sealed, 30, number, || BLOCKS);
        let mut found = String::new();
        patiently(|| reader.read_line(&mut found)).unwrap();
        patiently(|| reader.read_to_string(&mut found)).unwrap();
        assert_eq!(found, text, "call {number}");
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_reader_whose_source_has_panicked_gives_nothing_until_it_can_seek() {
    let [plaintext, sealed] = sample(Member::N, 4, 30, &every(10, 30));
    for number in 0..sealed.len() / 60 {
        let (device, mut given) = (
            Device::failing_once(&sealed, 60, number, panics),
            Vec::new(),
        );
        let mut reader = Reader::new(device, &KEY, AD).unwrap();
        assert!(catch_unwind(AssertUnwindSafe(|| reader.read_to_end(&mut given))).is_err());
        assert!(reader.read(&mut [0]).is_err(), "call {number}");

        let mut reader = Reader::new(Device::sound(&sealed), &KEY, AD).unwrap();
        reader.seek(SeekFrom::Start(1)).unwrap();
        reader.get_mut().plan = Device::failing_once(b"", 60, number, panics).plan;
        assert!(catch_unwind(AssertUnwindSafe(|| reader.read_to_end(&mut given))).is_err());
        reader.get_mut().plan = Box::new(|_| ALL);
        reader.rewind().unwrap();
        given.clear();
        reader.read_to_end(&mut given).unwrap();
        assert_eq!(given, plaintext, "call {number}");
    }
}
