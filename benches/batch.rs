//! Packets a second in batches and in a loop, on every backend, with key set-up included.
//!
//! `cargo bench --bench batch -- 'Romulus-N/decrypt/mixed/batch/avx2'` runs a subset.

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use skinny_romulus::{Backend, RomulusM, RomulusN};
use skinny_romulus_harness::lengths::{Distribution, MIXED, TYPICAL};
use skinny_romulus_harness::message::Operation;
use skinny_romulus_harness::{batcher::Member, traffic::Traffic};
use std::time::Duration;

const BATCH_SIZES: [usize; 4] = [16, 64, 256, 4096];
const LOOP_SIZE: usize = 256;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for operation in [Operation::Encrypt, Operation::Decrypt] {
        for lengths in [TYPICAL, MIXED] {
            bench_group::<RomulusN>(&mut criterion, operation, lengths);
            bench_group::<RomulusM>(&mut criterion, operation, lengths);
        }
    }
    criterion.final_summary();
}

fn bench_group<A: Member>(criterion: &mut Criterion, operation: Operation, lengths: Distribution) {
    let mut group = criterion.benchmark_group(format!("{}/{operation}/{}", A::NAME, lengths.name));
    group.sampling_mode(SamplingMode::Flat);
    for backend in Backend::available() {
        let batches = BATCH_SIZES.map(|count| ("batch", count));
        for (way, count) in [("loop", LOOP_SIZE)].into_iter().chain(batches) {
            group.throughput(Throughput::Elements(count as u64));
            let id = BenchmarkId::new(format!("{way}/{}", backend.name()), count);
            group.bench_function(id, |bencher| {
                let traffic = Traffic::honest(A::on(backend), operation, &lengths.of(count));
                bencher.iter(match way {
                    "loop" => traffic.by_loop(A::on(backend)),
                    _ => traffic.by_batch::<A>(backend),
                });
            });
        }
    }
    group.finish();
}
