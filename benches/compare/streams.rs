//! `stream::Writer` and `stream::Reader` against loops over the same segments.

use crate::table::{heading, row};
use crate::{Result, options::Options};
use ascon_aead128::AsconAead128;
use chacha20poly1305::ChaCha20Poly1305;
use skinny_romulus::{Backend, RomulusM, RomulusN, RomulusT, aead::KeyInit};
use skinny_romulus_harness::message::Operation::{Decrypt, Encrypt};
use skinny_romulus_harness::{batcher::Member, schemes::aead, streams::Segments, timing::race};
use std::time::Duration;

const TOTAL_LEN: usize = 8 << 20;
const USUAL_SEGMENT_LEN: usize = 16 << 10;

pub(crate) fn run(options: &Options) -> Result<()> {
    println!("MB/s on 8 MiB, from memory to memory, and how many times as fast the stream is.");
    println!("\"Our loop\" makes one call for each segment, as aead-stream does.");
    // Every backend would take minutes, most of them on `soft`.
    for backend in options.backends_or([Backend::detect()]) {
        heading(
            &format!("Streams on {}", backend.name()),
            ["stream", "our loop", "ascon-aead128", "chacha20poly1305"],
        );
        print_rows::<RomulusN>(backend, USUAL_SEGMENT_LEN);
        print_rows::<RomulusM>(backend, USUAL_SEGMENT_LEN);
        print_rows::<RomulusT>(backend, USUAL_SEGMENT_LEN);
        for len in [256, 64 << 10, 1 << 20] {
            print_rows::<RomulusN>(backend, len);
        }
    }
    Ok(())
}

fn print_rows<A: Member>(backend: Backend, len: usize) {
    let segments = Segments {
        count: TOTAL_LEN / len,
        len,
        ad_len: 0,
    };
    let loops = [
        aead(A::on(backend)),
        aead(AsconAead128::new),
        aead(ChaCha20Poly1305::new),
    ];
    for (name, operation) in [("Writer", Encrypt), ("Reader", Decrypt)] {
        let stream = segments.by_stream::<A>(backend, operation);
        let loops = loops.iter().map(|aead| segments.by_loop(aead, operation));
        let times = race([stream].into_iter().chain(loops), Duration::from_secs(1));
        let cell = |time| {
            format!(
                "{:.0} {:6.2}x",
                1e3 * TOTAL_LEN as f64 / time,
                time / times[0]
            )
        };
        row(
            format!("{} {name}, segments of {len}", A::NAME),
            times.iter().map(cell),
        );
    }
}
