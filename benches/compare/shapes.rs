//! Sweeps the sizes, lengths and forgeries of a batch, to find where the scheduler does badly.

use crate::batches::{ascon_and_batch, forged_and_honest, loop_and_batch};
use crate::table::{BackendTable, heading, row};
use crate::{Result, options::Options};
use skinny_romulus::{Backend, Romulus, RomulusM, RomulusN, RomulusT};
use skinny_romulus_harness::batcher::Member;
use skinny_romulus_harness::hashes::{derived_keys, digests};
use skinny_romulus_harness::lengths::*;
use skinny_romulus_harness::message::Operation::{Decrypt, Encrypt};
use skinny_romulus_harness::timing::{Work, worst};

/// Our loop over jobs of these lengths, and our batch of them.
type LoopAndBatch = fn(Backend, &[Lengths]) -> [Work; 2];

/// What a batch can do. Any two closures that do the same work make another kind.
const KINDS: &[(&str, LoopAndBatch)] = &[
    ("Romulus-N, opening", opening::<RomulusN>),
    ("Romulus-N, sealing", sealing::<RomulusN>),
    ("Romulus-M, opening", opening::<RomulusM>),
    ("Romulus-M, sealing", sealing::<RomulusM>),
    ("Romulus-T, opening", opening::<RomulusT>),
    ("Romulus-T, sealing", sealing::<RomulusT>),
    ("N, M and T mixed, opening", opening::<Romulus>),
    ("N, M and T mixed, sealing", sealing::<Romulus>),
    ("Romulus-H", digests),
];

/// The shapes that always get a row, each with its numbers of jobs.
const NAMED: &[(Distribution, &[usize])] = &[
    (TYPICAL, &[2, 4, 12, 19, 1024]),
    (UNIFORM, &[24, 32, 40, 64]),
    (TWO_GROUPS, &[38]),
    (TWO_UNEVEN_GROUPS, &[38]),
];

const SWEPT: [Distribution; 9] = [
    EMPTY, TYPICAL, UNIFORM, MIXED, ONE_KIB, TWO_GROUPS, ONE_LONG, FEW_LONG, GEOMETRIC,
];

/// An `info` is a name or a number, so the long distributions would say nothing of use.
const SWEPT_INFOS: [Distribution; 3] = [EMPTY, EIGHT_BYTES, UNIFORM];

pub(crate) fn run(options: &Options) -> Result<()> {
    // A sweep of every backend would take minutes, most of them on `soft`.
    let backends = options.backends_or([Backend::detect()]);
    println!("Times are nanoseconds per job. Sizes are bytes of associated data + message.");
    print_headlines(&backends);
    print_named_shapes(&backends);
    for backend in backends {
        for &(kind, loop_and_batch) in KINDS {
            sweep_counts(kind, loop_and_batch, &SWEPT, backend);
        }
        if backend == Backend::detect() {
            sweep_counts("HKDF", |_, jobs| derived_keys(jobs), &SWEPT_INFOS, backend);
        }
        sweep_forgeries::<RomulusN>(backend);
        sweep_forgeries::<RomulusM>(backend);
        sweep_forgeries::<RomulusT>(backend);
        sweep_forgeries::<Romulus>(backend);
    }
    Ok(())
}

fn opening<A: Member>(backend: Backend, jobs: &[Lengths]) -> [Work; 2] {
    loop_and_batch::<A>(backend, Decrypt, jobs)
}

fn sealing<A: Member>(backend: Backend, jobs: &[Lengths]) -> [Work; 2] {
    loop_and_batch::<A>(backend, Encrypt, jobs)
}

fn print_headlines(backends: &[Backend]) {
    let table = BackendTable::new("Full batches: our loop / batch", backends);
    table.quotients("1,024 T packets of 16+64, opening", 1024, |backend| {
        opening::<RomulusT>(backend, &TYPICAL.of(1024))
    });
    table.quotients("1,024 T packets of 16+64, sealing", 1024, |backend| {
        sealing::<RomulusT>(backend, &TYPICAL.of(1024))
    });
    table.quotients("256 hashes of 256 bytes", 256, |backend| {
        digests(backend, &QUARTER_KIB.of(256))
    });
    let detected = [Backend::detect()];
    let table = BackendTable::new("Infos of 8 bytes: Hkdf::expand / batch", &detected);
    table.quotients("1,024 derived keys", 1024, |_| {
        derived_keys(&EIGHT_BYTES.of(1024))
    });
}

fn print_named_shapes(backends: &[Backend]) {
    let label = |count, lengths: Distribution| format!("{count} jobs of {}", lengths.name);
    for (kind, loop_and_batch) in KINDS {
        let table = BackendTable::new(&format!("{kind}: our loop / batch"), backends);
        for &(lengths, counts) in NAMED {
            for &count in counts {
                table.quotients(label(count, lengths), count, |backend| {
                    loop_and_batch(backend, &lengths.of(count))
                });
            }
        }
    }
    let table = BackendTable::new(
        "Romulus-N, opening: loop over ascon-aead128 / batch",
        backends,
    );
    for (count, lengths) in [(128, FOUR_KIB), (1024, TYPICAL)] {
        table.quotients(label(count, lengths), count, |backend| {
            ascon_and_batch::<RomulusN>(backend, &lengths.of(count))
        });
    }
    let table = BackendTable::new("Romulus-N, 64 jobs of 1 KiB: forged / honest", backends);
    for forged in [12, 64] {
        table.quotients(format!("{forged} forged"), 64, |backend| {
            forged_and_honest::<RomulusN>(backend, &ONE_KIB.of(64), forged)
        });
    }
}

/// Each range of counts has its own column. Otherwise a batch of one, which can gain nothing,
/// would hide a large batch that gains nothing either.
fn sweep_counts(
    kind: &str,
    loop_and_batch: LoopAndBatch,
    swept: &[Distribution],
    backend: Backend,
) {
    let ranges: [Vec<usize>; 5] = [
        vec![1],
        (2..=11).collect(),
        (12..=31).collect(),
        (32..=70).collect(),
        vec![96, 129, 200, 1024],
    ];
    let title = format!("{kind} on {}: worst loop / batch", backend.name());
    heading(&title, ["1 job", "2-11", "12-31", "32-70", "96-1024"]);
    for lengths in swept {
        let cell = |counts: &Vec<usize>| {
            let (count, slowdown) = worst(counts.iter().copied(), |count| {
                let [looped, batched] = loop_and_batch(backend, &lengths.of(count));
                [batched, looped]
            });
            format!("{:.2}x at {count:4}", 1.0 / slowdown)
        };
        row(lengths.name, ranges.iter().map(cell));
    }
}

fn sweep_forgeries<A: Member>(backend: Backend) {
    const COUNTS: [usize; 4] = [4, 24, 64, 256];
    let title = format!("{} on {}: worst forged / honest", A::NAME, backend.name());
    heading(&title, COUNTS.map(|count| format!("{count} jobs")));
    for lengths in [TYPICAL, UNIFORM, ONE_KIB] {
        let cell = |count| {
            // Every small number, since a few forgeries leave most lanes idle; then every eighth.
            let shares = (1..=count).filter(|&forged| forged <= 24 || forged % (count / 8) == 0);
            let jobs = lengths.of(count);
            let (forged, ratio) = worst(shares, |forged| {
                forged_and_honest::<A>(backend, &jobs, forged)
            });
            format!("{ratio:.2}x with {forged:3} forged")
        };
        row(lengths.name, COUNTS.map(cell));
    }
}
