//! What decryption, tweaks and awkward block counts cost in our block ciphers.

use crate::{Result, options::Options, published_blocks, table::BackendTable};
use ctr::{Ctr32BE, CtrCore};
use skinny_romulus::cipher::{InnerIvInit, StreamCipher};
use skinny_romulus::{Backend, skinny::Skinny128_128};
use skinny_romulus_harness::ciphers::Direction::{self, Decrypt, Encrypt};
use skinny_romulus_harness::ciphers::{BLOCK_CIPHERS, BlockCipher, Task};
use skinny_romulus_harness::timing::worst;
use std::hint::black_box;

pub(crate) const BULK_LEN: usize = 16 << 10;
/// Enough blocks to hide the cost of the harness's call.
pub(crate) const CHAIN_BLOCKS: usize = 16;
/// Past the widest kernel, which takes 256 blocks.
pub(crate) const MAX_COUNT: usize = 270;

/// Dense where a slice starts to beat a loop, and then the widths of the kernels.
const BLOCK_COUNTS: [usize; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128, 1024];

pub(crate) const DIRECTIONS: [(Direction, &str); 2] = [(Encrypt, "encrypt"), (Decrypt, "decrypt")];
/// Each plain cipher is followed by its tweakable forms.
const FAMILIES: [[&str; 3]; 2] = [
    ["SKINNY-64-192", "SKINNY-64-192 TK1", "SKINNY-64-192 TK12"],
    [
        "SKINNY-128-384+",
        "SKINNY-128-384+ TK1",
        "SKINNY-128-384+ TK12",
    ],
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let backends = &options.backends();
    for library in &options.libraries {
        if library.has_block_ciphers() {
            published_blocks::compare(library, backends)
                .map_err(|error| format!("{library}: {error}"))?;
        }
    }
    compare_directions(backends);
    compare_tweaked_with_plain(backends);
    compare_ctr_with_slices(backends);
    let ciphers = FAMILIES.into_iter().flatten().chain(["MANTIS-7"]);
    compare_slices_with_loops(ciphers.map(named), backends);
    compare_block_counts([named("MANTIS-7")], backends);
    Ok(())
}

fn compare_ctr_with_slices(backends: &[Backend]) {
    let table = BackendTable::new("Nanoseconds per block: one slice / the ctr crate", backends);
    for len in [1500 / 16 * 16, BULK_LEN] {
        table.quotients(
            format!("SKINNY-128-128, {len} bytes"),
            len / 16,
            |backend| {
                let cipher = Skinny128_128::with_backend(&[0; 16].into(), backend);
                let mut ctr = Ctr32BE::from_core(CtrCore::inner_iv_init(cipher, &[0; 16].into()));
                let mut bytes = vec![0; len];
                [
                    (named("SKINNY-128-128").work)(backend, Task::Slice(Encrypt, len / 16)),
                    Box::new(move || ctr.apply_keystream(black_box(&mut bytes))),
                ]
            },
        );
    }
}

fn compare_directions(backends: &[Backend]) {
    let table = BackendTable::new("Nanoseconds per block: decryption / encryption", backends);
    for cipher in FAMILIES
        .into_iter()
        .flatten()
        .chain(["MANTIS-7"])
        .map(named)
    {
        for ((label, decrypt), (_, encrypt)) in tasks(cipher, Decrypt).zip(tasks(cipher, Encrypt)) {
            table.quotients(
                format!("{}, {label}", cipher.name),
                decrypt.count(),
                |backend| [decrypt, encrypt].map(|task| (cipher.work)(backend, task)),
            );
        }
    }
}

fn compare_tweaked_with_plain(backends: &[Backend]) {
    let table = BackendTable::new("Nanoseconds per block: a fresh tweak / no tweak", backends);
    for [plain, tweakable @ ..] in FAMILIES.map(|family| family.map(named)) {
        for tweaked in tweakable {
            for (direction, verb) in DIRECTIONS {
                for (label, task) in tasks(tweaked, direction) {
                    let label = format!("{}, {verb}, {label}", tweaked.name);
                    table.quotients(label, task.count(), |backend| {
                        [tweaked, plain].map(|cipher| (cipher.work)(backend, task))
                    });
                }
            }
        }
    }
}

pub(crate) fn compare_slices_with_loops(
    ciphers: impl IntoIterator<Item = &'static BlockCipher>,
    backends: &[Backend],
) {
    let title = format!("1 to {MAX_COUNT} blocks: the worst slice / loop of single blocks");
    let table = BackendTable::new(&title, backends);
    for cipher in ciphers {
        for (direction, verb) in DIRECTIONS {
            table.row(format!("{}, {verb}", cipher.name), |backend| {
                let (count, ratio) = worst(1..=MAX_COUNT, |count| {
                    let tasks = [Task::Slice(direction, count), Task::Loop(direction, count)];
                    tasks.map(|task| (cipher.work)(backend, task))
                });
                format!("{ratio:.2}x at {count:3}")
            });
        }
    }
}

pub(crate) fn compare_block_counts(
    ciphers: impl IntoIterator<Item = &'static BlockCipher>,
    backends: &[Backend],
) {
    let title = "Nanoseconds per block: a loop of single blocks / one slice";
    let table = BackendTable::new(title, backends);
    for cipher in ciphers {
        for (direction, verb) in DIRECTIONS {
            for count in BLOCK_COUNTS {
                let tasks = [Task::Loop(direction, count), Task::Slice(direction, count)];
                table.quotients(
                    format!("{}, {verb}, {count}", cipher.name),
                    count,
                    |backend| tasks.map(|task| (cipher.work)(backend, task)),
                );
            }
        }
    }
}

fn tasks(cipher: &BlockCipher, direction: Direction) -> impl Iterator<Item = (&'static str, Task)> {
    let chain = ("chained", Task::Chain(direction, CHAIN_BLOCKS));
    let bulk = (
        "16 KiB",
        Task::Slice(direction, BULK_LEN / cipher.block_len),
    );
    [chain, bulk].into_iter()
}

fn named(name: &str) -> &'static BlockCipher {
    let cipher = BLOCK_CIPHERS.iter().find(|cipher| cipher.name == name);
    cipher.expect("a listed cipher")
}
