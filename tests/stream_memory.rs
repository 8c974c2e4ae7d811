//! How much memory a stream takes, and what it leaves there. This needs an allocator of its own.

// The lengths are far beyond Miri.
#![cfg(not(miri))]

use skinny_romulus::stream::{Reader, Writer};
use skinny_romulus::{RomulusN, aead::KeyInit};
use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::{cell::Cell, hint::black_box};

/// Every byte of the plaintext. A run of them is too long to arise by chance.
const SECRET: u8 = 0xa7;

#[derive(Clone, Copy, Debug)]
struct Usage {
    now: isize,
    peak: isize,
    freed_with_secrets: usize,
}

const UNUSED: Usage = Usage {
    now: 0,
    peak: 0,
    freed_with_secrets: 0,
};

thread_local! {
    /// Per thread, because other tests run at the same time.
    static USAGE: Cell<Usage> = const { Cell::new(UNUSED) };
}

struct Watching;

#[global_allocator]
static ALLOCATOR: Watching = Watching;

// SAFETY: `System` does the work, and the records themselves never allocate.
unsafe impl GlobalAlloc for Watching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let mut usage = USAGE.get();
        usage.now += layout.size() as isize;
        usage.peak = usage.peak.max(usage.now);
        USAGE.set(usage);
        // SAFETY: passed on to the caller.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the block is still allocated, and was zeroed. It may hold padding, which Rust
        // counts as uninitialised; a volatile read returns what memory holds all the same.
        let byte = |offset| unsafe { pointer.add(offset).read_volatile() };
        let is_secret = |run: usize| (0..8).all(|offset| byte(8 * run + offset) == SECRET);
        let mut usage = USAGE.get();
        usage.now -= layout.size() as isize;
        usage.freed_with_secrets += usize::from((0..layout.size() / 8).any(is_secret));
        USAGE.set(usage);
        // SAFETY: passed on to the caller.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn usage_of(work: impl FnOnce()) -> Usage {
    USAGE.set(UNUSED);
    work();
    USAGE.get()
}

/// The usage of a writer and of a reader. They work in small pieces, so their buffers take every size.
fn round_trip(segment_len: usize, len: usize) -> [Usage; 2] {
    let cipher = RomulusN::new(&[1; 16].into());
    let mut sealed = Vec::with_capacity(len + 16 * (len / segment_len + 1));
    let writing = usage_of(|| {
        let mut writer =
            Writer::headerless(&mut sealed, &cipher, &[2; 11], b"", segment_len).unwrap();
        for start in (0..len).step_by(500) {
            writer
                .write_all(&[SECRET; 500][..500.min(len - start)])
                .unwrap();
        }
        writer.finish().unwrap();
    });
    let reading = usage_of(|| {
        let mut reader =
            Reader::headerless(&sealed[..], &cipher, &[2; 11], b"", segment_len).unwrap();
        assert_eq!(io::copy(&mut reader, &mut io::sink()).unwrap(), len as u64);
    });
    [writing, reading]
}

#[test]
fn a_short_stream_allocates_little() {
    for segment_len in [1 << 10, 16 << 10, 16 << 20] {
        for usage in round_trip(segment_len, 100) {
            assert!(usage.peak < 10 << 10, "{segment_len}: {usage:?}");
        }
    }
}

#[test]
fn memory_does_not_grow_with_the_stream() {
    let peaks = |len| round_trip(256, len).map(|usage| usage.peak);
    assert_eq!(peaks(100_000), peaks(1_000_000));
}

/// The buffers reach their full size before anything has to be sealed or opened.
#[test]
fn memory_stays_within_16_mib_and_two_segments() {
    let (cipher, zeros) = (RomulusN::new(&[1; 16].into()), vec![0; 32 << 20]);
    for segment_len in [220 << 10, 256 << 10, 1 << 20, 7 << 20, 16 << 20] {
        let usage = usage_of(|| {
            let mut writer =
                Writer::headerless(io::sink(), &cipher, &[2; 11], b"", segment_len).unwrap();
            writer.write_all(&zeros[..600_000]).unwrap();
            assert!(writer.write(&zeros).unwrap() < zeros.len());
        });
        assert!(
            usage.peak as usize <= (16 << 20) + 2 * segment_len,
            "{segment_len}: {usage:?}"
        );
    }
}

#[test]
fn no_plaintext_is_left_in_freed_memory() {
    let control = usage_of(|| drop(black_box(vec![SECRET; 20])));
    assert_eq!(control.freed_with_secrets, 1, "the scan is blind");
    let abandoned = usage_of(|| {
        let cipher = RomulusN::new(&[1; 16].into());
        let mut writer = Writer::headerless(io::sink(), cipher, &[2; 11], b"", 4096).unwrap();
        writer.write_all(&[SECRET; 100]).unwrap();
    });
    for usage in round_trip(4096, 300_000).into_iter().chain([abandoned]) {
        assert_eq!((usage.now, usage.freed_with_secrets), (0, 0));
    }
}

/// The sealed stream at its default options. The other tests that need megabytes are here too, since
/// this binary is not run under emulation.
#[cfg(feature = "getrandom")]
mod sealed {
    use super::*;
    use skinny_romulus::{Key, aead::array::Array, stream};
    use std::io::{Cursor, ErrorKind, Read, Seek, SeekFrom};

    const KEY: Key = Array([1; 16]);
    const RUN: usize = 128 << 10;

    fn write_flushing(inner: impl Write, plaintext: &[u8], step: usize) {
        let mut writer = Writer::new(inner, &KEY, b"").unwrap();
        for piece in plaintext.chunks(step) {
            writer.write_all(piece).unwrap();
            writer.flush().unwrap();
        }
        writer.finish().unwrap();
    }

    /// The usage of a writer and of a reader, which move at most `step` bytes in a call.
    fn round_trip(len: usize, step: usize) -> [Usage; 2] {
        let (plaintext, mut out) = (vec![SECRET; len], vec![0; step]);
        let mut sealed = Vec::with_capacity(stream::Options::new().sealed_len(len));
        let writing = usage_of(|| {
            let mut writer = Writer::new(&mut sealed, &KEY, b"").unwrap();
            (plaintext.chunks(step)).for_each(|piece| writer.write_all(piece).unwrap());
            writer.finish().unwrap();
        });
        let reading = usage_of(|| {
            let mut reader = Reader::new(&sealed[..], &KEY, b"").unwrap();
            let counts = std::iter::repeat_with(|| reader.read(&mut out).unwrap());
            assert_eq!(counts.take_while(|&count| count > 0).sum::<usize>(), len);
        });
        [writing, reading]
    }

    #[test]
    fn a_hundred_bytes_take_at_most_2_kib() {
        for usage in [1, 100].into_iter().flat_map(|step| round_trip(100, step)) {
            assert!(usage.peak <= 2 << 10, "{usage:?}");
        }
    }

    #[test]
    fn memory_is_bounded_and_wiped_however_long_the_stream() {
        for step in [500, 8 << 10, 64 << 10, 120_000, 1 << 20] {
            for usage in round_trip(5 * RUN + 1, step) {
                assert!(usage.peak <= 300 << 10, "{step}: {usage:?}");
                assert_eq!((usage.now, usage.freed_with_secrets), (0, 0));
            }
        }
    }

    /// A socket whose peer is silent after these bytes.
    struct Idle<'a>(&'a [u8]);

    impl Read for Idle<'_> {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            match self.0.read(out)? {
                0 => Err(ErrorKind::WouldBlock.into()),
                count => Ok(count),
            }
        }
    }

    /// A flush on a grid line is left out, since a reader cannot tell it from a stream that flows on.
    #[test]
    fn memory_is_given_up_at_a_flush_and_at_the_end() {
        for len in [100, 4000, 70_000, RUN + 1, 3 * RUN - 100] {
            let (plaintext, mut out) = (vec![SECRET; len], vec![0; len]);
            let (mut sealed, mut held) = (Vec::with_capacity(2 * len + 200), Vec::with_capacity(4));
            usage_of(|| {
                let mut writer = Writer::new(&mut sealed, &KEY, b"").unwrap();
                writer.write_all(&plaintext).unwrap();
                writer.flush().unwrap();
                held.push(USAGE.get().now);
                writer.try_finish().unwrap();
                held.push(USAGE.get().now);
            });
            usage_of(|| {
                let mut reader =
                    Reader::new(Idle(&sealed[..sealed.len() - 28]), &KEY, b"").unwrap();
                reader.read_exact(&mut out).unwrap();
                assert_eq!(
                    reader.read(&mut out).unwrap_err().kind(),
                    ErrorKind::WouldBlock
                );
                held.push(USAGE.get().now);
            });
            usage_of(|| {
                let mut reader = Reader::new(&sealed[..], &KEY, b"").unwrap();
                reader.read_exact(&mut out).unwrap();
                assert_eq!(reader.read(&mut out).unwrap(), 0);
                held.push(USAGE.get().now);
            });
            assert!(held.iter().all(|&held| held <= 5 << 10), "{len}: {held:?}");
        }
    }

    #[test]
    fn long_associated_data_is_not_kept() {
        let ad = vec![1; 64 << 10];
        let usage = usage_of(|| {
            let mut sealed = [0; 200];
            let mut writer = Writer::new(&mut sealed[..], &KEY, &ad).unwrap();
            writer.write_all(&[1; 102]).unwrap();
            writer.finish().unwrap();
            let mut reader = Reader::new(&sealed[..], &KEY, &ad).unwrap();
            assert_eq!(reader.read(&mut [0; 200]).unwrap(), 102);
        });
        assert!(usage.peak <= 2 << 10, "{usage:?}");
    }

    struct Counting<'a> {
        file: Cursor<&'a [u8]>,
        reads: usize,
        bytes: usize,
    }

    impl Read for Counting<'_> {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            let count = self.file.read(out)?;
            (self.reads, self.bytes) = (self.reads + 1, self.bytes + count);
            Ok(count)
        }
    }

    impl Seek for Counting<'_> {
        fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
            self.file.seek(from)
        }
    }

    #[test]
    fn the_length_and_a_range_take_few_reads_in_a_stream_that_was_often_flushed() {
        let plaintext: Vec<u8> = (0..5_000_000).flat_map(u32::to_le_bytes).collect();
        let mut sealed = Vec::new();
        write_flushing(&mut sealed, &plaintext, 7000);
        let mut worst = (0, 0);
        for start in (0..plaintext.len() - 5000).step_by(99_991) {
            let usage = usage_of(|| {
                let file = Counting {
                    file: Cursor::new(&sealed),
                    reads: 0,
                    bytes: 0,
                };
                let (mut reader, mut out) = (Reader::new(file, &KEY, b"").unwrap(), [0; 5000]);
                assert_eq!(reader.seek(SeekFrom::End(0)).unwrap(), 20_000_000);
                reader.seek(SeekFrom::Start(start as u64)).unwrap();
                reader.read_exact(&mut out).unwrap();
                assert!(out == plaintext[start..][..5000]);
                let Counting { reads, bytes, .. } = reader.into_inner();
                worst = (worst.0.max(reads), worst.1.max(bytes));
            });
            assert!(usage.peak <= 300 << 10, "{start}: {usage:?}");
        }
        assert!(worst.0 <= 30 && worst.1 <= 4 * RUN, "{worst:?}");
    }
}
