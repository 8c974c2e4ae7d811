//! Prints instruction counts and modelled cycles, and holds them to their limits.

use crate::table::{fixed_rows, number};
use crate::{Faults, brackets, cortex_a7::Rule, model, read};
use anyhow::{Context, Result};
use std::path::Path;

struct Case<'a> {
    /// The algorithm, operation and size.
    name: [&'a str; 3],
    bytes: f64,
    instructions: u64,
    cycles: Option<f64>,
}

pub(crate) fn judge(directory: &Path, target: &str, limits: &str) -> Result<Faults> {
    let (text, log) = (read(directory.join("cases"))?, read(directory.join("log"))?);
    let counted = brackets::counted::<5>(&text, &log)?;
    println!("\n{target}, backend {}", counted[0].0[0]);
    let listing = read(directory.join("listing"))?;
    let rule = (target == "armv7").then(|| Rule::new(&listing));
    let mut cases = Vec::new();
    for (case, ([_, algorithm, operation, size, bytes], instructions)) in (1..).zip(counted) {
        let cycles = match &rule {
            Some(rule) => Some(rule.cycles(directory, case)?),
            None => model::cycles(directory, case)?,
        };
        cases.push(Case {
            name: [algorithm, operation, size],
            bytes: bytes.parse()?,
            instructions,
            cycles: cycles.map(|cycles| cycles as f64),
        });
    }
    print(&cases);
    let mut faults = over_their_limits(&cases, target, limits)?;
    faults.extend(slow_batches(&cases));
    Ok(faults)
}

fn print(cases: &[Case<'_>]) {
    println!(
        "{:>40} {:>8} {:>16} {:>8}",
        "instructions", "a byte", "modelled cycles", "a byte"
    );
    for case in (cases.iter()).filter(|case| !matches!(case.name[2], "near" | "far")) {
        let (name, count) = (case.name.join(" "), case.instructions);
        print!("{name:28}{count:12} {:8.1}", count as f64 / case.bytes);
        match cycles(cases, case) {
            Some(cycles) => println!(" {cycles:16.0} {:8.1}", cycles / case.bytes),
            None => println!(),
        }
    }
}

fn over_their_limits(cases: &[Case<'_>], target: &str, limits: &str) -> Result<Faults> {
    let mut faults = Faults::new();
    for [_, name @ .., limit] in (fixed_rows::<5>(limits)?.iter()).filter(|row| row[0] == target) {
        let case = cases.iter().find(|case| case.name == *name);
        let case = case.with_context(|| format!("{name:?} was not counted"))?;
        if case.instructions > number(limit)? {
            faults.push(format!(
                "{} takes over {limit} instructions",
                name.join(" ")
            ));
        }
    }
    Ok(faults)
}

/// Each batch follows the loop over the same packets. One that gains nothing may pay 2% for its jobs.
fn slow_batches(cases: &[Case<'_>]) -> Faults {
    let is_slower = |pair: &&[Case<'_>]| {
        pair[1].name[1] == "batch" && pair[1].cycles > pair[0].cycles.map(|cycles| 1.02 * cycles)
    };
    let fault = |pair: &[Case<'_>]| format!("{} is slower than a loop", pair[1].name.join(" "));
    cases.windows(2).filter(is_slower).map(fault).collect()
}

/// As modelled, or else for long input extrapolated from the two shorter ones that were.
fn cycles(cases: &[Case<'_>], case: &Case<'_>) -> Option<f64> {
    let [algorithm, operation, size] = case.name;
    let point = |size| {
        let other = (cases.iter()).find(|each| each.name == [algorithm, operation, size])?;
        Some((other.bytes, other.cycles?))
    };
    case.cycles.or_else(|| {
        let (near, far) = (point("near").filter(|_| size == "long")?, point("far")?);
        Some(far.1 + (far.1 - near.1) / (far.0 - near.0) * (case.bytes - far.0))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case<'a>(
        [operation, size]: [&'a str; 2],
        bytes: f64,
        count: u64,
        cycles: Option<f64>,
    ) -> Case<'a> {
        Case {
            name: ["N", operation, size],
            bytes,
            instructions: count,
            cycles,
        }
    }

    #[test]
    fn every_limit_of_the_target_needs_a_count_within_it() {
        let limits = "armv7 N encrypt long 100\naarch64 N encrypt long 1";
        let faults = |size, count| {
            over_their_limits(
                &[case(["encrypt", size], 1.0, count, None)],
                "armv7",
                limits,
            )
        };
        assert_eq!(faults("long", 100).unwrap().len(), 0);
        assert_eq!(faults("long", 101).unwrap().len(), 1);
        assert!(faults("short", 1).is_err());
    }

    #[test]
    fn a_batch_may_not_be_slower_than_its_loop() {
        let pair = |cycles| {
            [("loop", 10.0), ("batch", cycles)]
                .map(|(operation, cycles)| case([operation, "2"], 1.0, 1, Some(cycles)))
        };
        assert_eq!(
            [10.0, 11.0].map(|cycles| slow_batches(&pair(cycles)).len()),
            [0, 1]
        );
    }

    #[test]
    fn cycles_are_extrapolated_along_a_line() {
        let shorter = [
            case(["encrypt", "near"], 1.0, 1, Some(30.0)),
            case(["encrypt", "far"], 2.0, 1, Some(40.0)),
        ];
        let long = case(["encrypt", "long"], 10.0, 1, None);
        assert_eq!(cycles(&shorter, &long), Some(120.0));
        assert_eq!(cycles(&[], &long), None);
    }
}
