//! Criterion's groups for a block cipher: key set-up, and each direction.

use criterion::{BenchmarkId, Criterion, Throughput};
use skinny_romulus::Backend;
use skinny_romulus_harness::ciphers::{BlockCipher, Direction, Task};
use std::time::Duration;

/// Enough single blocks to hide the cost of the harness's call.
const SINGLE_BLOCKS: usize = 16;
const SLICE_LENS: [usize; 3] = [128, 512, 16 << 10];

pub(crate) fn bench(ciphers: &[BlockCipher]) {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .configure_from_args();
    for cipher in ciphers {
        bench_key_setup(&mut criterion, cipher);
        bench_blocks(&mut criterion, cipher, "encrypt", Direction::Encrypt);
        bench_blocks(&mut criterion, cipher, "decrypt", Direction::Decrypt);
    }
    criterion.final_summary();
}

fn bench_key_setup(criterion: &mut Criterion, cipher: &BlockCipher) {
    let mut group = criterion.benchmark_group(format!("{}/new", cipher.name));
    for backend in Backend::available() {
        group.bench_function(backend.name(), |bencher| {
            bencher.iter((cipher.key_setup)(backend))
        });
    }
    group.finish();
}

fn bench_blocks(criterion: &mut Criterion, cipher: &BlockCipher, verb: &str, direction: Direction) {
    let mut tasks = vec![
        ("chain".into(), Task::Chain(direction, SINGLE_BLOCKS)),
        ("loop".into(), Task::Loop(direction, SINGLE_BLOCKS)),
    ];
    let slice = |len| Task::Slice(direction, len / cipher.block_len);
    tasks.extend(SLICE_LENS.map(|len| (len.to_string(), slice(len))));
    let mut group = criterion.benchmark_group(format!("{}/{verb}", cipher.name));
    for backend in Backend::available() {
        for (label, task) in &tasks {
            group.throughput(Throughput::Bytes((task.count() * cipher.block_len) as u64));
            group.bench_function(BenchmarkId::new(backend.name(), label), |bencher| {
                bencher.iter((cipher.work)(backend, *task));
            });
        }
    }
    group.finish();
}
