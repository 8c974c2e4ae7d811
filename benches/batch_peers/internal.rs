//! Batches against this crate's single calls, and against other batches.

use crate::contest::{PACKETS, TIME_PER_RACE, Workload, print_heading, print_row, quotient};
use crate::job::Operation;
use crate::packets::{Member, Shape};
use crate::timing::race;
use skinny_romulus::Backend;
use std::time::Duration;

const OPERATIONS: [Operation; 2] = [Operation::Encrypt, Operation::Decrypt];
/// A little more than the lanes of the widest kernel.
const LARGEST_SMALL_BATCH: usize = 70;
const LARGE_BATCHES: [usize; 3] = [PACKETS, 10_000, 100_000];
/// The worst of many quick races is partly noise, so this many are run again at length.
const SUSPECTS: usize = 4;

pub(crate) fn compare<A: Member>(backends: &[Backend]) {
    compare_with_loop::<A>(backends);
    compare_small_batches_with_loop::<A>(backends);
    compare_forged_with_honest::<A>(backends);
    compare_large_batches::<A>(backends);
}

fn print_each_workload(backends: &[Backend], cell: impl Fn(Backend, Operation, Shape) -> String) {
    for operation in OPERATIONS {
        for shape in Shape::ALL {
            let label = format!("{operation} {}", shape.name());
            print_row(&label, backends, |backend| cell(backend, operation, shape));
        }
    }
}

fn compare_with_loop<A: Member>(backends: &[Backend]) {
    print_heading(
        &format!("{}, {PACKETS} packets: loop / batch", A::NAME),
        backends,
    );
    print_each_workload(backends, |backend, operation, shape| {
        let workload = Workload::new::<A>(operation, shape, PACKETS);
        quotient(
            workload.by_loop::<A>(backend),
            workload.by_batch::<A>(backend),
        )
    });
}

fn compare_small_batches_with_loop<A: Member>(backends: &[Backend]) {
    let title = format!(
        "{}, 0 to {LARGEST_SMALL_BATCH} packets: the worst batch / loop",
        A::NAME
    );
    print_heading(&title, backends);
    print_each_workload(backends, |backend, operation, shape| {
        let ratio_at = |count, budget| {
            let (batch, looped) = batch_and_loop::<A>(backend, operation, shape, count, budget);
            (batch / looped, count)
        };
        let mut ratios: Vec<_> = (1..=LARGEST_SMALL_BATCH)
            .map(|count| ratio_at(count, Duration::ZERO))
            .collect();
        ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (ratio, count) = ratios[..SUSPECTS]
            .iter()
            .map(|&(_, count)| ratio_at(count, TIME_PER_RACE / 8))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("a suspect");
        format!("{ratio:.3}x at {count:2}")
    });
    // An empty loop takes no time, so a ratio would say nothing.
    for operation in OPERATIONS {
        print_row(&format!("{operation} nothing"), backends, |backend| {
            let (batch, looped) =
                batch_and_loop::<A>(backend, operation, Shape::Empty, 0, Duration::ZERO);
            format!("{:+.1} ns at  0", batch - looped)
        });
    }
}

fn batch_and_loop<A: Member>(
    backend: Backend,
    operation: Operation,
    shape: Shape,
    count: usize,
    budget: Duration,
) -> (f64, f64) {
    let workload = Workload::new::<A>(operation, shape, count);
    let times = race(
        &mut [
            workload.by_batch::<A>(backend),
            workload.by_loop::<A>(backend),
        ],
        budget,
    );
    (times[0], times[1])
}

fn compare_forged_with_honest<A: Member>(backends: &[Backend]) {
    print_heading(
        &format!("{}, a batch of {PACKETS}: all forged / all honest", A::NAME),
        backends,
    );
    for shape in Shape::ALL {
        let forged = Workload::forged::<A>(shape, PACKETS);
        let honest = Workload::new::<A>(Operation::Decrypt, shape, PACKETS);
        print_row(shape.name(), backends, |backend| {
            quotient(forged.by_batch::<A>(backend), honest.by_batch::<A>(backend))
        });
    }
}

fn compare_large_batches<A: Member>(backends: &[Backend]) {
    let shape = Shape::Typical;
    print_heading(
        &format!(
            "{}, opening {} bytes: time by size of batch",
            A::NAME,
            shape.name()
        ),
        backends,
    );
    for count in LARGE_BATCHES {
        let workload = Workload::new::<A>(Operation::Decrypt, shape, count);
        print_row(&format!("{count} jobs"), backends, |backend| {
            let times = race(&mut [workload.by_batch::<A>(backend)], TIME_PER_RACE);
            format!("{:.1}", times[0] / count as f64)
        });
    }
}
