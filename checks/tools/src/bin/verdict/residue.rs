//! No workload may leave a secret behind, and every control must be seen to.

use crate::Faults;
use crate::table::{fixed_rows, number};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// What the library documents for an optimised build.
const BATCH_STACK: u64 = 32 << 10;
const STREAM_STACK: u64 = 56 << 10;

/// The figures that the scan prints for a workload, and the most that each may be.
const LIMITS: [(&str, u64); 7] = [
    ("bytes of key on the stack", 0),
    ("bytes of a forgery's right tag on the stack", 0),
    ("bytes of state on the stack", 0),
    ("bytes of key in vector registers", 0),
    ("bytes of a forgery's right tag in vector registers", 0),
    ("bytes of state in vector registers", 0),
    ("bytes of stack in a batch", BATCH_STACK),
];
const BATCH_COLUMN: usize = 6;

/// Each control, the figure in which it must show, and the least that this must be.
const CONTROLS: [(&str, usize, u64); 3] = [
    ("key-left", 0, 16),
    ("right-tag-left", 1, 8),
    ("state-left", 2, 16),
];
/// Boards have neither vector registers nor that much stack.
const LINUX_CONTROLS: [(&str, usize, u64); 2] = [
    ("key-in-register", 3, 16),
    ("deep-batch", BATCH_COLUMN, BATCH_STACK + 1),
];

/// `build` is `TARGET:BUILD`, in the names of `.ci/matrix.sh`.
pub(crate) fn judge(cases: &str, build: &str) -> Result<Faults> {
    let is_board = build.starts_with("cortex-m") || build.starts_with("riscv32");
    let is_optimised = !build.split([':', '+']).any(|part| part == "dev");
    let mut unseen = CONTROLS.to_vec();
    unseen.extend(LINUX_CONTROLS.iter().filter(|_| !is_board));

    // One fault in the library shows in many workloads, so only the worst of a family is named.
    let mut worst = BTreeMap::new();
    let (mut workloads, mut deepest) = (0, [0; 2]);
    for [backend, family, name, figures @ ..] in fixed_rows::<10>(cases)? {
        let figures = (figures.into_iter().map(number)).collect::<Result<Vec<_>>>()?;
        if family == "control" {
            unseen.retain(|&(control, column, least)| {
                !name.starts_with(control) || figures[column] < least
            });
            continue;
        }
        workloads += 1;
        let is_stream = family == "stream";
        deepest[usize::from(is_stream)] =
            deepest[usize::from(is_stream)].max(figures[BATCH_COLUMN]);
        for (column, (&figure, (_, limit))) in figures.iter().zip(LIMITS).enumerate() {
            let limit = if is_stream && column == BATCH_COLUMN {
                STREAM_STACK
            } else {
                limit
            };
            if figure > limit && (is_optimised || column != BATCH_COLUMN) {
                let entry = worst.entry((column, backend, family)).or_default();
                *entry = (figure, name).max(*entry);
            }
        }
    }
    let [batch, stream] = deepest;
    ensure!(batch > 0, "no batch was measured");
    println!(
        "{build}: {workloads} workloads; a batch takes {batch} bytes of stack, and a stream {stream}"
    );

    let left = worst.iter().map(|(&(column, backend, _), (figure, name))| {
        format!("{build} {backend} {name}: {figure} {}", LIMITS[column].0)
    });
    let blind = (unseen.iter()).map(|(control, ..)| format!("{build}: {control} was not noticed"));
    Ok(left.chain(blind).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "
        soft lanes Batch 0 0 0 0 0 0 32768
        soft control key-left/Forward 16 0 0 0 0 0 0
        soft control right-tag-left/Reject 0 8 0 0 0 0 0
        soft control state-left/Forward 0 0 16 0 0 0 0
    ";

    fn faults(cases: &str, build: &str) -> usize {
        judge(cases, build).unwrap().len()
    }

    #[test]
    fn one_byte_over_any_limit_is_a_fault() {
        assert_eq!(faults(CLEAN, "cortex-m0:O3"), 0);
        for column in 0..LIMITS.len() {
            let mut figures = LIMITS.map(|(_, limit)| limit);
            figures[column] += 1;
            let figures = figures.map(|figure| figure.to_string()).join(" ");
            let cases = format!("{CLEAN} soft romulus N {figures}");
            assert_eq!(faults(&cases, "cortex-m0:O3"), 1);
            let in_dev = usize::from(column != BATCH_COLUMN);
            assert_eq!(faults(&cases, "cortex-m0:dev"), in_dev);
        }
    }

    #[test]
    fn a_stream_has_its_own_bound_on_stack() {
        for (stack, expected) in [(STREAM_STACK, 0), (STREAM_STACK + 1, 1)] {
            let cases = format!("{CLEAN} soft stream N 0 0 0 0 0 0 {stack}");
            assert_eq!(faults(&cases, "cortex-m0:O3"), expected);
        }
    }

    #[test]
    fn a_weak_or_missing_control_is_a_fault() {
        assert_eq!(faults(&CLEAN.replace(" 8 ", " 7 "), "cortex-m0:O3"), 1);
        assert_eq!(faults(CLEAN, "x86-64:O3"), LINUX_CONTROLS.len());
        assert!(judge("", "x86-64:O3").is_err());
    }
}
