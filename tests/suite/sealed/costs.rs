//! What a stream asks of its file or socket. These count calls and bytes, which no machine changes.

use super::device::Device;
use super::*;
use skinny_romulus::stream::Reader;
use std::io::{BufRead, ErrorKind, Read, Seek, SeekFrom};

#[test]
fn constructors_do_no_io() {
    let untouched = || Device::new(b"", |_| panic!("two peers would wait for each other"));
    assert!(Reader::new(untouched(), &KEY, AD).is_ok());
    assert!(Writer::new(untouched(), &KEY, AD).is_ok());
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn the_peer_can_read_all_that_was_flushed() {
    for segment_len in [1, 5, 1024] {
        let options = options(Member::N, segment_len);
        let mut writer = Writer::with_options(Vec::new(), &KEY, AD, options).unwrap();
        let mut reader = Reader::new(Device::sound(b""), &KEY, AD).unwrap();
        reader.get_mut().is_live = true;
        for len in [128, 5, 1, 640, 1024, 5] {
            let (message, mut out) = (random_bytes(1, len), vec![0; len]);
            writer.write_all(&message).unwrap();
            writer.flush().unwrap();
            reader.get_mut().file.get_mut().append(writer.get_mut());
            reader.read_exact(&mut out).unwrap();
            assert_eq!(out, message);
            assert_eq!(reader.fill_buf().unwrap_err().kind(), ErrorKind::WouldBlock);
        }
    }
}

/// A pass is fast only if it is full, and `read` gives out one pass at a time.
#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_reader_opens_whole_runs_however_the_bytes_trickle_in() {
    let sealed = written(options(Member::N, 8), &[1; 3 * 1024], &[]);
    let mut reader = Reader::new(Device::new(&sealed, |_| Ok(100)), &KEY, AD).unwrap();
    let counts = [(); 4].map(|()| reader.read(&mut [0; 5000]).unwrap());
    assert_eq!(counts, [1024, 1024, 1024, 0]);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn the_length_is_remembered() {
    let sealed = written(options(Member::N, 8), &[1; 3000], &[]);
    let mut reader = Reader::new(Device::sound(&sealed), &KEY, AD).unwrap();
    assert_eq!(reader.seek(SeekFrom::End(0)).unwrap(), 3000);
    reader.rewind().unwrap();
    reader.read_exact(&mut [0; 9]).unwrap();
    reader.get_mut().plan = Box::new(|_| panic!("it looks again"));
    for _ in 0..2 {
        assert_eq!(reader.seek(SeekFrom::End(0)).unwrap(), 3000);
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn short_skips_cost_no_more_than_reading_it_all() {
    let plaintext = random_bytes(1, 20 * 128 * 16);
    let sealed = written(options(Member::N, 16), &plaintext, &[]);
    let [all, skipping] = [0, 160].map(|skip| {
        let mut reader = Reader::new(Device::sound(&sealed), &KEY, AD).unwrap();
        for expected in plaintext.chunks(8 + skip) {
            let mut out = [0; 8];
            reader.read_exact(&mut out).unwrap();
            assert_eq!(out, expected[..8]);
            reader.seek_relative(skip as i64).unwrap();
        }
        reader.into_inner()
    });
    assert!(all.bytes_read <= sealed.len(), "{} bytes", all.bytes_read);
    assert!(all.reads <= 22, "{} reads for 20 runs", all.reads);
    assert!(
        skipping.bytes_read <= sealed.len(),
        "{} bytes",
        skipping.bytes_read
    );
    // A skip over a grid line reads the head there, and then the segments.
    assert!(skipping.reads <= 2 * all.reads, "{} reads", skipping.reads);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn short_runs_do_not_cost_a_read_each() {
    let sealed = written(Options::new(), &[1; 3000], &every(10, 3000));
    let mut reader = Reader::new(Device::sound(&sealed), &KEY, AD).unwrap();
    reader.read_exact(&mut [0; 3000]).unwrap();
    let reads = reader.get_ref().reads;
    assert!(reads <= 30, "{reads} reads for 300 runs");
}
