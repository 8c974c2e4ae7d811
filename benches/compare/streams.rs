//! Streams, with and without a header, against loops of other AEADs over the same segments.

use crate::table::{heading, row};
use crate::{Result, openssl, options::Options};
use ascon_aead128::AsconAead128;
use chacha20poly1305::ChaCha20Poly1305;
use skinny_romulus::{Backend, RomulusM, RomulusN, RomulusT, aead::KeyInit, stream};
use skinny_romulus_harness::message::Implementation;
use skinny_romulus_harness::message::Operation::{self, Decrypt, Encrypt};
use skinny_romulus_harness::timing::{Work, race};
use skinny_romulus_harness::{batcher::Member, schemes::aead, sealed, streams::Segments};
use std::time::Duration;

const TOTAL_LEN: usize = 8 << 20;
const OBJECT_LEN: usize = 64 << 10;
const USUAL_SEGMENT_LEN: usize = 16 << 10;

pub(crate) fn run(options: &Options) -> Result<()> {
    println!(
        "MB/s on 8 MiB unless a row says otherwise, and how many times as fast the stream is."
    );
    println!("\"Our loop\" makes one call for each segment, as aead-stream does.");
    let mut rivals = Rivals(vec![
        ("ascon-aead128", aead(AsconAead128::new)),
        ("chacha20poly1305", aead(ChaCha20Poly1305::new)),
    ]);
    rivals.0.extend(openssl::columns()?);

    print_sealed(&rivals);
    // Every backend would take minutes, most of them on `soft`.
    for backend in options.backends_or([Backend::detect()]) {
        rivals.heading(
            &format!("Headerless streams on {}", backend.name()),
            &["stream", "our loop"],
        );
        print_headerless::<RomulusN>(&rivals, backend, USUAL_SEGMENT_LEN);
        print_headerless::<RomulusM>(&rivals, backend, USUAL_SEGMENT_LEN);
        print_headerless::<RomulusT>(&rivals, backend, USUAL_SEGMENT_LEN);
        for len in [256, 4 << 10, 64 << 10, 1 << 20] {
            print_headerless::<RomulusN>(&rivals, backend, len);
        }
    }
    Ok(())
}

fn print_sealed(rivals: &Rivals) {
    let backend = Backend::detect().name();
    rivals.heading(
        &format!("Sealed streams with default options on {backend}"),
        &["stream"],
    );
    let seal_into = |len| sealed::seal_into(stream::seal_into, len);
    let read_all = || sealed::reader(TOTAL_LEN, usize::MAX);
    for (label, operation, len, work) in [
        ("seal_into", Encrypt, TOTAL_LEN, seal_into(TOTAL_LEN)),
        (
            "open_into",
            Decrypt,
            TOTAL_LEN,
            sealed::open_into(TOTAL_LEN),
        ),
        (
            "seal_into, 64 KiB",
            Encrypt,
            OBJECT_LEN,
            seal_into(OBJECT_LEN),
        ),
        (
            "open_into, 64 KiB",
            Decrypt,
            OBJECT_LEN,
            sealed::open_into(OBJECT_LEN),
        ),
        (
            "Writer to a sink",
            Encrypt,
            TOTAL_LEN,
            sealed::writer(TOTAL_LEN, usize::MAX),
        ),
        // A flush also cuts one segment in 59 short, which the loops are spared.
        (
            "Writer, flushed every 60,000 bytes",
            Encrypt,
            TOTAL_LEN,
            sealed::writer(TOTAL_LEN, 60_000),
        ),
        ("Reader from memory", Decrypt, TOTAL_LEN, read_all()),
        (
            "Reader, given 1,400 bytes a read",
            Decrypt,
            TOTAL_LEN,
            sealed::reader(TOTAL_LEN, 1400),
        ),
    ] {
        rivals.row(
            label,
            len,
            [work],
            segments(len, sealed::SEGMENT_LEN),
            operation,
        );
    }

    rivals.heading(
        "The same, against the plain call",
        &["stream", "Reader or seal_into"],
    );
    // The speed counts the bytes passed over. Each read lies in one segment, which is all that a loop opens.
    let (take, skip) = (512, 10 << 10);
    let touched = segments(
        TOTAL_LEN / (take + skip) * sealed::SEGMENT_LEN,
        sealed::SEGMENT_LEN,
    );
    let ours = [sealed::skipping_reader(TOTAL_LEN, take, skip), read_all()];
    rivals.row(
        "Reading 512 bytes, seeking 10 KiB on",
        TOTAL_LEN,
        ours,
        touched,
        Decrypt,
    );

    #[cfg(feature = "rayon")]
    {
        let ours = [
            sealed::seal_into(stream::par_seal_into, TOTAL_LEN),
            seal_into(TOTAL_LEN),
        ];
        let all = segments(TOTAL_LEN, sealed::SEGMENT_LEN);
        rivals.row(
            "par_seal_into; the rest have one thread",
            TOTAL_LEN,
            ours,
            all,
            Encrypt,
        );
    }
    #[cfg(not(feature = "rayon"))]
    println!("par_seal_into is left out: add --features rayon.");
}

fn print_headerless<A: Member>(rivals: &Rivals, backend: Backend, len: usize) {
    let segments = segments(TOTAL_LEN, len);
    for (name, operation) in [("Writer", Encrypt), ("Reader", Decrypt)] {
        let ours = [
            segments.by_stream::<A>(backend, operation),
            segments.by_loop(&aead(A::on(backend)), operation),
        ];
        let label = format!("{} {name}, segments of {len}", A::NAME);
        rivals.row(&label, TOTAL_LEN, ours, segments, operation);
    }
}

fn segments(total_len: usize, len: usize) -> Segments {
    Segments {
        count: total_len / len,
        len,
        ad_len: 0,
    }
}

/// The last columns of every table, with their names.
struct Rivals(Vec<(&'static str, Implementation)>);

impl Rivals {
    fn heading(&self, title: &str, ours: &[&'static str]) {
        heading(
            title,
            ours.iter().chain(self.0.iter().map(|(name, _)| name)),
        );
    }

    fn row(
        &self,
        label: &str,
        len: usize,
        ours: impl IntoIterator<Item = Work>,
        segments: Segments,
        operation: Operation,
    ) {
        let loops = (self.0.iter()).map(|(_, aead)| segments.by_loop(aead, operation));
        let times = race(ours.into_iter().chain(loops), Duration::from_secs(1));
        let cell = |time| format!("{:.0} {:6.2}x", 1e3 * len as f64 / time, time / times[0]);
        row(label, times.iter().map(cell));
    }
}
