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
