//! Packets a second in batches and in a loop, on every backend, with key set-up included.
//!
//! `cargo bench --bench batch -- 'Romulus-N/decrypt/mixed/batch/avx2'` runs a subset.

#[expect(dead_code, reason = "packets take the place of single jobs")]
#[path = "common/job.rs"]
mod job;
#[expect(dead_code, reason = "only the comparison bench forges and checks")]
#[path = "common/packets.rs"]
mod packets;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use job::Operation;
use packets::{Batcher, Member, Packets, Shape};
use skinny_romulus::{Backend, RomulusM, RomulusN};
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
        for shape in [Shape::Typical, Shape::Mixed] {
            bench_group::<RomulusN>(&mut criterion, operation, shape);
            bench_group::<RomulusM>(&mut criterion, operation, shape);
        }
    }
    criterion.final_summary();
}

fn bench_group<A: Member>(criterion: &mut Criterion, operation: Operation, shape: Shape) {
    let mut group = criterion.benchmark_group(format!("{}/{operation}/{}", A::NAME, shape.name()));
    group.sampling_mode(SamplingMode::Flat);
    for backend in Backend::available() {
        let mut bench = |way: &str, count: usize, run: &mut dyn FnMut(&mut Packets) -> usize| {
            group.throughput(Throughput::Elements(count as u64));
            let id = BenchmarkId::new(format!("{way}/{}", backend.name()), count);
            group.bench_function(id, |bencher| {
                let mut packets = Packets::new(A::on(backend), operation, shape, count);
                bencher.iter(|| assert_eq!(run(&mut packets), count));
            });
        };
        bench("loop", LOOP_SIZE, &mut |packets| {
            packets.run_loop(A::on(backend))
        });
        for count in BATCH_SIZES {
            let mut batcher = Batcher::<A>::new(backend);
            bench("batch", count, &mut |packets| batcher.run(packets));
        }
    }
    group.finish();
}
