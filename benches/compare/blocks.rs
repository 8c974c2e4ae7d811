//! What decryption, tweaks and awkward block counts cost in our block ciphers.

use crate::{Result, options::Options, published_blocks, table::BackendTable};
use skinny_romulus::Backend;
use skinny_romulus_harness::ciphers::Direction::{self, Decrypt, Encrypt};
use skinny_romulus_harness::ciphers::{BLOCK_CIPHERS, BlockCipher, Task};
use skinny_romulus_harness::timing::worst;

pub(crate) const BULK_LEN: usize = 16 << 10;
/// Enough blocks to hide the cost of the harness's call.
pub(crate) const CHAIN_BLOCKS: usize = 16;
/// Past the widest kernel, which takes 256 blocks.
pub(crate) const MAX_COUNT: usize = 270;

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
    compare_slices_with_loops(FAMILIES.into_iter().flatten().map(named), backends);
    Ok(())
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

fn tasks(cipher: &BlockCipher, direction: Direction) -> impl Iterator<Item = (&'static str, Task)> {
    let chain = ("chained", Task::Chain(direction, CHAIN_BLOCKS));
    let bulk = (
        "16 KiB",
        Task::Slice(direction, BULK_LEN / cipher.block_len),
    );
    [chain]
        .into_iter()
        .chain(cipher.takes_slices.then_some(bulk))
}

fn named(name: &str) -> &'static BlockCipher {
    let cipher = BLOCK_CIPHERS.iter().find(|cipher| cipher.name == name);
    cipher.expect("a listed cipher")
}
