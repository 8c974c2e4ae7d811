//! Compares the runs of each workload, which differ only in their secrets.

use crate::table::{fixed_rows, number};
use crate::{Faults, brackets};
use anyhow::{Context, Result, ensure};

pub(crate) fn judge(cases: &str, log: &str) -> Result<Faults> {
    compare_runs(cases, &brackets::parse(log)?, "the trace", |_, _| {
        String::new()
    })
}

/// Deals `observed`, which has an entry for each bracket, out to the workloads in `cases`. The
/// entries of a workload must be equal, and those of a control must not. `locate` ends the
/// sentence about two that differ.
pub(crate) fn compare_runs<T: PartialEq>(
    cases: &str,
    mut observed: &[T],
    what: &str,
    locate: impl Fn(&T, &T) -> String,
) -> Result<Faults> {
    let (mut faults, mut workloads, mut controls) = (Faults::new(), 0, 0);
    for [backend, family, name, runs] in fixed_rows(cases)? {
        let runs = observed.split_off(..number(runs)? as usize);
        let runs = runs.context("there are fewer brackets than runs")?;
        ensure!(runs.len() > 1, "{name} has nothing to be compared with");
        let differing = runs.iter().find(|run| **run != runs[0]);
        if family == "control" {
            controls += 1;
            if differing.is_none() {
                faults.push(format!("the control {name} was not noticed"));
            }
        } else {
            workloads += 1;
            if let Some(run) = differing {
                let place = locate(&runs[0], run);
                faults.push(format!("{backend} {name}: a secret changes {what}{place}"));
            }
        }
    }
    ensure!(observed.is_empty(), "there are more brackets than runs");
    ensure!(workloads > 0 && controls > 0, "no workload, or no control");
    println!("compared {what} in {workloads} workloads and {controls} controls");
    Ok(faults)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CASES: &str = "soft romulus N 2\nsoft control branch 2";

    fn faults(observed: &[u8]) -> Result<usize> {
        compare_runs(CASES, observed, "it", |_, _| String::new()).map(|faults| faults.len())
    }

    #[test]
    fn only_controls_may_differ_and_they_must() {
        assert_eq!(faults(&[1, 1, 2, 3]).unwrap(), 0);
        assert_eq!(faults(&[1, 4, 2, 3]).unwrap(), 1);
        assert_eq!(faults(&[1, 1, 2, 2]).unwrap(), 1);
    }

    #[test]
    fn a_lost_bracket_or_control_is_an_error() {
        assert!(faults(&[1, 1, 2]).is_err());
        assert!(faults(&[1, 1, 2, 3, 4]).is_err());
        assert!(judge("soft romulus N 2", "bracket 9 a b\nbracket 9 a b").is_err());
    }

    #[test]
    fn data_addresses_count_as_well_as_instructions() {
        let log = "bracket 9 a b\nbracket 9 a c\nbracket 9 a b\nbracket 9 d b";
        assert_eq!(judge(CASES, log).unwrap().len(), 1);
    }
}
