//! Throughput of every AEAD and the hash on every backend, with key set-up included.
//!
//! `cargo bench --bench romulus -- Romulus-N/encrypt/avx2` runs a subset.

#[path = "common/job.rs"]
mod job;
#[path = "common/schemes.rs"]
mod schemes;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use job::{Job, Operation};
use schemes::{Member, all_members};
use skinny_romulus::Backend;
use std::time::Duration;

const MESSAGE_LENS: [usize; 6] = [16, 64, 256, 2 << 10, 16 << 10, 1 << 20];

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for member in all_members() {
        for &operation in member.operations {
            bench_group(&mut criterion, member, operation);
        }
    }
    criterion.final_summary();
}

fn bench_group(criterion: &mut Criterion, member: &Member, operation: Operation) {
    let mut group = criterion.benchmark_group(format!("{}/{operation}", member.name));
    // Growing iteration counts would take minutes on the longest messages.
    group.sampling_mode(SamplingMode::Flat);
    for backend in Backend::available() {
        let implementation = &*(member.on)(backend);
        for len in MESSAGE_LENS {
            group.throughput(Throughput::Bytes(len as u64));
            group.bench_function(BenchmarkId::new(backend.name(), len), |bencher| {
                let mut job = Job::new(implementation, operation, 0, len).expect("a valid job");
                bencher.iter(|| job.repeat(implementation));
            });
        }
    }
    group.finish();
}
