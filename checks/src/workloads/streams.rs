//! Streams that keep a copy of their key, and are moved about as any reader or writer is.
//!
//! Their cipher calls are those of `runs`, which the other checks cover. They allocate, so only the
//! scan for residue takes them.

extern crate std;

use super::calls::first;
use super::{Operation, Visitor, Workload};
use core::hint::black_box;
use skinny_romulus::RomulusN;
use skinny_romulus::stream::{Reader, Writer};
use std::io::{self, Write};

const PREFIX: &[u8; 11] = &[7; 11];

const WRITER: Workload = Workload::new("stream", "Writer", |backend, _, buffers| {
    let cipher = RomulusN::with_backend(first(buffers.key), backend);
    let mut writer = Writer::headerless(io::sink(), &cipher, PREFIX, b"", 5).unwrap();
    writer.write_all(buffers.data).unwrap();
    black_box(writer).finish().unwrap();
    0
});

const READER: Workload = Workload::new("stream", "Reader", |backend, _, buffers| {
    let cipher = RomulusN::with_backend(first(buffers.key), backend);
    let reader = Reader::headerless(&*buffers.data, &cipher, PREFIX, b"", 5).unwrap();
    black_box(reader).into_inner();
    0
});

const SEALED_WRITER: Workload = Workload::new("stream", "SealedWriter", |_, _, buffers| {
    drop(black_box(
        Writer::new(io::sink(), first(buffers.key), b"").unwrap(),
    ));
    0
});

const SEALED_READER: Workload = Workload::new("stream", "SealedReader", |_, _, buffers| {
    black_box(Reader::new(&*buffers.data, first(buffers.key), b"").unwrap()).into_inner();
    0
});

pub(crate) fn for_each(visit: Visitor<'_>) {
    for workload in [WRITER, READER, SEALED_WRITER, SEALED_READER] {
        // The inverse operation is prepared by a run of the workload, after which the allocator takes
        // the same path each time.
        let operation = Operation::Inverse;
        super::fastest(
            Workload {
                operation,
                ..workload
            },
            visit,
        );
    }
}
