//! The table that `gateway` prints.

use crate::example::{build_example, succeeded};
use std::process::Command;

const FATES: [&str; 6] = [
    "accepted",
    "under previous key",
    "forged",
    "replayed",
    "truncated",
    "unknown device",
];

#[test]
fn the_gateway_counts_what_was_sent() {
    let output = succeeded(Command::new(build_example("gateway")).output().unwrap());
    let output = String::from_utf8(output).unwrap();
    let row = |label: &str| -> Vec<usize> {
        let cells = output
            .lines()
            .find_map(|line| line.strip_prefix(label))
            .expect(label);
        cells
            .split_whitespace()
            .map(|cell| cell.parse().unwrap())
            .collect()
    };
    let lost = row("lost in transit")[2];
    for name in FATES {
        let [sent, singly, by_batch] = row(name).try_into().unwrap();
        assert_eq!(singly, by_batch, "{output}");
        assert!(by_batch > 0, "{output}");
        // A lost packet is missing from its row, and may turn its replays into originals.
        assert!(sent.abs_diff(by_batch) <= lost, "{output}");
    }
    for label in ["opening", "receiving and opening"] {
        assert!(matches!(row(label)[..], [(1..), (1..)]), "{output}");
    }
}
