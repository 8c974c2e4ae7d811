//! Criterion's groups for an AEAD or a hash: one for each operation, with key set-up included.

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use skinny_romulus::Backend;
use skinny_romulus_harness::message::{Message, Operation};
use skinny_romulus_harness::schemes::Scheme;
use std::time::Duration;

const MESSAGE_LENS: [usize; 6] = [16, 64, 256, 2 << 10, 16 << 10, 1 << 20];

pub(crate) fn bench(schemes: &[Scheme]) {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for scheme in schemes {
        for &operation in scheme.operations {
            bench_group(&mut criterion, scheme, operation);
        }
    }
    criterion.final_summary();
}

fn bench_group(criterion: &mut Criterion, scheme: &Scheme, operation: Operation) {
    let mut group = criterion.benchmark_group(format!("{}/{operation}", scheme.name));
    // Growing iteration counts would take minutes on the longest messages.
    group.sampling_mode(SamplingMode::Flat);
    let backends = match scheme.has_backends {
        true => Backend::available()
            .map(|backend| (backend.name(), backend))
            .collect(),
        false => vec![("detected", Backend::detect())],
    };
    for (name, backend) in backends {
        let implementation = (scheme.on)(backend);
        for len in MESSAGE_LENS {
            group.throughput(Throughput::Bytes(len as u64));
            group.bench_function(BenchmarkId::new(name, len), |bencher| {
                bencher.iter(Message::new(operation, (0, len)).work(&implementation));
            });
        }
    }
    group.finish();
}
