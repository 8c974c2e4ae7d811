//! Our ciphers against themselves: what decryption, tweaks and awkward block counts cost.

use crate::{
    BULK_LEN, CHAIN_BLOCKS, TIME_PER_RACE,
    ciphers::{
        Direction::{self, Decrypt, Encrypt},
        MEMBERS, Member, Task,
    },
    print_row, time_and_ratio, timing,
};
use skinny_romulus::Backend;
use std::time::Duration;

/// Past the widest kernel, which takes 128 blocks.
const MAX_COUNT: usize = 140;
/// How many of the counts that look worst are timed again, for longer.
const SUSPECTS: usize = 4;

const DIRECTIONS: [(Direction, &str); 2] = [(Encrypt, "encrypt"), (Decrypt, "decrypt")];
/// Each plain cipher is followed by its tweakable forms.
const FAMILIES: [[&str; 3]; 2] = [
    ["SKINNY-64-192", "SKINNY-64-192 TK1", "SKINNY-64-192 TK12"],
    [
        "SKINNY-128-384+",
        "SKINNY-128-384+ TK1",
        "SKINNY-128-384+ TK12",
    ],
];

pub(crate) fn compare_directions(backends: &[Backend]) {
    print_heading(
        "Decryption: nanoseconds per block, and time relative to encryption",
        backends,
    );
    for member in FAMILIES
        .as_flattened()
        .iter()
        .chain(&["MANTIS-7"])
        .map(|name| named(name))
    {
        for ((shape, encrypt), (_, decrypt)) in shapes(member, Encrypt).zip(shapes(member, Decrypt))
        {
            let label = format!("{}, {shape}", member.name);
            print_relative_times(&label, backends, [(member, decrypt), (member, encrypt)]);
        }
    }
}

pub(crate) fn compare_tweaked_with_plain(backends: &[Backend]) {
    print_heading(
        "A fresh tweak per block: nanoseconds per block, and time relative to no tweak",
        backends,
    );
    for [plain, tweakable @ ..] in FAMILIES.map(|family| family.map(named)) {
        for member in tweakable {
            for (direction, verb) in DIRECTIONS {
                for (shape, task) in shapes(member, direction) {
                    let label = format!("{}, {verb}, {shape}", member.name);
                    print_relative_times(&label, backends, [(member, task), (plain, task)]);
                }
            }
        }
    }
}

pub(crate) fn compare_slices_with_loops(backends: &[Backend]) {
    let title = format!(
        "A slice of 1 to {MAX_COUNT} blocks: worst time relative to a loop of single blocks"
    );
    print_heading(&title, backends);
    for member in FAMILIES.as_flattened().iter().map(|name| named(name)) {
        for (direction, verb) in DIRECTIONS {
            let cells = backends.iter().map(|&backend| {
                let (ratio, count) = worst_count(member, backend, direction);
                format!("{ratio:.2}x at {count:3}")
            });
            print_row(&format!("{}, {verb}", member.name), cells);
        }
    }
}

fn worst_count(member: &Member, backend: Backend, direction: Direction) -> (f64, usize) {
    let worst_first = |counts: Vec<usize>, budget| {
        let measure = |count| {
            let tasks = [Task::Slice(direction, count), Task::Loop(direction, count)];
            let times = timing::race(&mut tasks.map(|task| (member.work)(backend, task)), budget);
            (times[0] / times[1], count)
        };
        let mut ratios: Vec<_> = counts.into_iter().map(measure).collect();
        ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
        ratios
    };
    // The maximum of many brief measurements would be mostly noise.
    let survey = worst_first((1..=MAX_COUNT).collect(), Duration::ZERO);
    let suspects = survey[..SUSPECTS].iter().map(|&(_, count)| count);
    worst_first(suspects.collect(), TIME_PER_RACE / 4)[0]
}

fn shapes(member: &Member, direction: Direction) -> impl Iterator<Item = (&'static str, Task)> {
    let chain = ("chained", Task::Chain(direction, CHAIN_BLOCKS));
    let bulk = (
        "16 KiB",
        Task::Slice(direction, BULK_LEN / member.block_len),
    );
    [chain]
        .into_iter()
        .chain(member.takes_slices.then_some(bulk))
}

/// Prints the time of the first of the pair, and its ratio to that of the second.
fn print_relative_times(label: &str, backends: &[Backend], pair: [(&Member, Task); 2]) {
    let count = pair[0].1.count();
    let cells = backends.iter().map(|&backend| {
        let mut contenders = pair.map(|(member, task)| (member.work)(backend, task));
        let times = timing::race(&mut contenders, TIME_PER_RACE);
        time_and_ratio(times[0] / count as f64, times[0] / times[1])
    });
    print_row(label, cells);
}

fn print_heading(title: &str, backends: &[Backend]) {
    println!("\n{title}");
    print_row("", backends.iter().map(|backend| backend.name().into()));
}

fn named(name: &str) -> &'static Member {
    let member = MEMBERS.iter().find(|member| member.name == name);
    member.expect("a listed cipher")
}
