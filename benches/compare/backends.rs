//! The fastest backend against the next, on the usual work and at the size that suits it least.

use crate::blocks::{BULK_LEN, DIRECTIONS, MAX_COUNT};
use crate::table::{heading, race_row, row};
use crate::{Result, options::Options};
use skinny_romulus::{Backend, RomulusN};
use skinny_romulus_harness::batcher::Member;
use skinny_romulus_harness::ciphers::{BLOCK_CIPHERS, Direction, Task};
use skinny_romulus_harness::lengths::{Distribution, FOUR_KIB, MIXED, TYPICAL};
use skinny_romulus_harness::message::{Message, Operation};
use skinny_romulus_harness::schemes::SCHEMES;
use skinny_romulus_harness::timing::{Work, worst};
use skinny_romulus_harness::traffic::Traffic;

const ROMULUS_MEMBERS: usize = 4;

pub(crate) fn run(options: &Options) -> Result<()> {
    match options.backends()[..] {
        [first, second, ..] => {
            compare_usual_work([second, first]);
            find_worst_sizes([first, second]);
        }
        _ => println!("There is only one backend, and so nothing to compare it with."),
    }
    Ok(())
}

fn batch(backend: Backend, lengths: Distribution, count: usize) -> Work {
    Traffic::honest(
        RomulusN::on(backend),
        Operation::Decrypt,
        &lengths.of(count),
    )
    .by_batch::<RomulusN>(backend)
}

fn compare_usual_work(backends: [Backend; 2]) {
    let title = "Nanoseconds, and speed relative to the first column";
    heading(title, backends.map(Backend::name));
    for scheme in &SCHEMES[..ROMULUS_MEMBERS] {
        let operation = scheme.operations[0];
        for lengths @ (ad_len, _) in [(0, 4096), (2048, 2048), (0, 32)] {
            if operation == Operation::Hash && ad_len > 0 {
                continue;
            }
            let message = Message::new(operation, lengths);
            let work = |backend| message.work(&(scheme.on)(backend));
            race_row(format!("{}, {message}", scheme.name), 1, backends.map(work));
        }
    }
    for cipher in BLOCK_CIPHERS {
        let task = Task::Slice(Direction::Encrypt, BULK_LEN / cipher.block_len);
        let work = |backend| -> Work {
            let (mut set_up, mut crypt) =
                ((cipher.key_setup)(backend), (cipher.work)(backend, task));
            Box::new(move || {
                set_up();
                crypt();
            })
        };
        race_row(format!("{}, 16 KiB", cipher.name), 1, backends.map(work));
    }
    for (lengths, count) in [(TYPICAL, 4), (TYPICAL, 1024), (FOUR_KIB, 128)] {
        let work = |backend| batch(backend, lengths, count);
        let label = format!("Each of {count} jobs of {}", lengths.name);
        race_row(label, count, backends.map(work));
    }
}

fn find_worst_sizes(backends: [Backend; 2]) {
    let [first, second] = backends.map(Backend::name);
    println!("\nThe time of {first} against {second}, at the size where that is largest");
    let sweep = |label: String, most: usize, work: &dyn Fn(Backend, usize) -> Work| {
        let (size, ratio) = worst(1..=most, |size| backends.map(|backend| work(backend, size)));
        row(label, [format!("{ratio:.2}x at {size:3}")]);
    };
    for scheme in &SCHEMES[..ROMULUS_MEMBERS] {
        for &operation in scheme.operations {
            let label = format!("{}, {operation}, bytes", scheme.name);
            sweep(label, 300, &|backend, len| {
                Message::new(operation, (0, len)).work(&(scheme.on)(backend))
            });
        }
    }
    for cipher in BLOCK_CIPHERS {
        for (direction, verb) in DIRECTIONS {
            let label = format!("{}, {verb}, blocks", cipher.name);
            sweep(label, MAX_COUNT, &|backend, count| {
                (cipher.work)(backend, Task::Slice(direction, count))
            });
        }
    }
    for lengths in [TYPICAL, MIXED] {
        sweep(format!("Jobs, {}", lengths.name), 140, &|backend, count| {
            batch(backend, lengths, count)
        });
    }
}
