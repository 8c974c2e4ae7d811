//! Full batches against loops over libraries, Ascon and our single calls.

use crate::{Result, library::Library, options::Options, table::BackendTable};
use ascon_aead128::AsconAead128;
use skinny_romulus::{Backend, RomulusM, RomulusN, aead::KeyInit};
use skinny_romulus_harness::batcher::Member;
use skinny_romulus_harness::lengths::{Distribution, EMPTY, FEW_LONG, Lengths, MIXED, TYPICAL};
use skinny_romulus_harness::message::Operation::{self, Decrypt};
use skinny_romulus_harness::schemes::AEAD_OPERATIONS;
use skinny_romulus_harness::timing::{Work, race};
use skinny_romulus_harness::traffic::Traffic;
use std::time::Duration;

const PACKETS: usize = 256;
const DISTRIBUTIONS: [Distribution; 4] = [TYPICAL, EMPTY, MIXED, FEW_LONG];

pub(crate) fn run(options: &Options) -> Result<()> {
    println!("Nanoseconds per packet, each under its own key. They include key set-up, restoring");
    println!("the buffers, and making and finishing the jobs. \"mixed\" is 0-32 + 0-255 bytes.");
    against_others::<RomulusN>(options)?;
    against_others::<RomulusM>(options)?;
    against_ourselves::<RomulusN>(&options.backends());
    against_ourselves::<RomulusM>(&options.backends());
    Ok(())
}

pub(crate) fn can_time(library: &Library) -> bool {
    library.implements(RomulusN::NAME) || library.implements(RomulusM::NAME)
}

pub(crate) fn loop_and_batch<A: Member>(
    backend: Backend,
    operation: Operation,
    jobs: &[Lengths],
) -> [Work; 2] {
    let traffic = Traffic::honest(A::on(backend), operation, jobs);
    [
        traffic.by_loop(A::on(backend)),
        traffic.by_batch::<A>(backend),
    ]
}

pub(crate) fn ascon_and_batch<A: Member>(backend: Backend, jobs: &[Lengths]) -> [Work; 2] {
    let ascon = Traffic::honest(AsconAead128::new, Decrypt, jobs);
    [
        ascon.by_loop(AsconAead128::new),
        batch_opening::<A>(backend, jobs, 0),
    ]
}

pub(crate) fn forged_and_honest<A: Member>(
    backend: Backend,
    jobs: &[Lengths],
    forged: usize,
) -> [Work; 2] {
    [forged, 0].map(|forged| batch_opening::<A>(backend, jobs, forged))
}

fn batch_opening<A: Member>(backend: Backend, jobs: &[Lengths], forged: usize) -> Work {
    Traffic::forged(A::on(backend), jobs, forged).by_batch::<A>(backend)
}

fn against_others<A: Member>(options: &Options) -> Result<()> {
    let backends = options.backends();
    let title = format!("{}, opening {PACKETS} packets: their loop / batch", A::NAME);
    let table = BackendTable::new(&title, &backends);
    for lengths in [TYPICAL, MIXED] {
        let jobs = lengths.of(PACKETS);
        let traffic = Traffic::honest(A::on(Backend::detect()), Decrypt, &jobs);
        for library in options.libraries_of(A::NAME) {
            let theirs = || traffic.opened_by(library.nist.implementation());
            drop(theirs().ok_or(format!("{library}: it does not open our packets"))?);
            let name = library.path.file_name().unwrap_or_default().display();
            table.quotients(format!("{}, {name}", lengths.name), PACKETS, |backend| {
                [
                    theirs().expect("it did before"),
                    traffic.by_batch::<A>(backend),
                ]
            });
        }
        table.quotients(
            format!("{}, ascon-aead128", lengths.name),
            PACKETS,
            |backend| ascon_and_batch::<A>(backend, &jobs),
        );
    }
    Ok(())
}

fn against_ourselves<A: Member>(backends: &[Backend]) {
    let table = |title: &str| BackendTable::new(&format!("{}, {title}", A::NAME), backends);
    let budget = Duration::from_millis(100);

    let loops = table(&format!("{PACKETS} packets: our loop / batch"));
    for operation in AEAD_OPERATIONS {
        for lengths in DISTRIBUTIONS {
            loops.quotients(
                format!("{operation} {}", lengths.name),
                PACKETS,
                |backend| loop_and_batch::<A>(backend, operation, &lengths.of(PACKETS)),
            );
        }
        // An empty loop takes no time, so a ratio would say nothing.
        loops.row(format!("{operation} no packets: batch - loop"), |backend| {
            let times = race(loop_and_batch::<A>(backend, operation, &[]), budget);
            format!("{:+.1}", times[1] - times[0])
        });
    }

    let forgeries = table(&format!("a batch of {PACKETS}: all forged / all honest"));
    for lengths in DISTRIBUTIONS {
        forgeries.quotients(lengths.name, PACKETS, |backend| {
            forged_and_honest::<A>(backend, &lengths.of(PACKETS), PACKETS)
        });
    }

    let sizes = table(&format!("opening {} bytes, by size of batch", TYPICAL.name));
    for count in [PACKETS, 10_000, 100_000] {
        sizes.row(format!("{count} jobs"), |backend| {
            let times = race([batch_opening::<A>(backend, &TYPICAL.of(count), 0)], budget);
            format!("{:.1}", times[0] / count as f64)
        });
    }
}
