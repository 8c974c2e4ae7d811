//! Sets instruction counts and modelled cycles beside those of the published code.

use crate::table::{number, rows};
use crate::{Faults, brackets, model, read};
use anyhow::{Context, Result, ensure};
use std::path::Path;

struct Case<'a> {
    member: &'a str,
    operation: &'a str,
    size: &'a str,
    bytes: f64,
    instructions: u64,
    cycles: Option<f64>,
}

pub(crate) fn judge(directory: &Path, target: &str, published: &str) -> Result<Faults> {
    let (text, log) = (read(directory.join("cases"))?, read(directory.join("log"))?);
    let counted = brackets::counted::<5>(&text, &log)?;
    println!("\n{target}, backend {}", counted[0].0[0]);
    let mut cases = Vec::new();
    for ([_, member, operation, size, bytes], instructions) in counted {
        cases.push(Case {
            member,
            operation,
            size,
            bytes: bytes.parse()?,
            instructions,
            cycles: model::cycles(directory, cases.len() + 1)?.map(|cycles| cycles as f64),
        });
    }
    let mut faults = compare(&cases, target, published)?;
    print_batches(&cases);
    faults.extend(compare_gift(&cases, target, published)?);
    Ok(faults)
}

/// The published figure is for one of GIFT-64's 28 rounds on 16 blocks. Ours is a share of the
/// whole call, so it includes the transpositions.
fn compare_gift(cases: &[Case<'_>], target: &str, published: &str) -> Result<Option<String>> {
    let Some(row) = rows(published).find(|row| row.starts_with(&[target, "GIFT-64"])) else {
        return Ok(None);
    };
    let case = cases.iter().find(|case| case.member == "GIFT-64");
    let case = case.context("GIFT-64 was not counted")?;
    let ours = case.instructions as f64 / (case.bytes / (16.0 * 8.0) * 28.0);
    let theirs = number(row.get(3).context("a garbled count")?)?;
    println!("GIFT-64, a round of 16 blocks: {ours:.1}, published {theirs}");
    Ok((ours > theirs as f64).then(|| "GIFT-64 takes more instructions than published".into()))
}

/// Each batch follows the loop over the same packets, and its size is their number.
fn print_batches(cases: &[Case<'_>]) {
    for pair in cases.windows(2).filter(|pair| pair[1].operation == "batch") {
        let (looped, batched) = (pair[0].instructions, pair[1].instructions);
        let gain = looped as f64 / batched as f64;
        println!(
            "{:>2} packets: loop {looped}, batch {batched}, {gain:.2}x",
            pair[1].size
        );
    }
}

/// Prints the table. Encrypting or hashing a long input must not take more instructions than theirs.
fn compare(cases: &[Case<'_>], target: &str, published: &str) -> Result<Faults> {
    print!("{:>29} {:>10} {:>7}", "instructions", "published", "change");
    if cases.iter().any(|case| case.cycles.is_some()) {
        print!(" A72 cycles/byte  published speed-up");
    }
    println!();
    let mut faults = Faults::new();
    for case in (cases.iter()).filter(|case| matches!(case.size, "long" | "short")) {
        let (member, operation, size, ours) =
            (case.member, case.operation, case.size, case.instructions);
        let mut line = format!("{member} {operation:7} {size:6} {ours:12}");
        let mut their_cycles = None;
        // The published figures have no decryption.
        if operation != "decrypt" {
            let row = rows(published).find(|row| row.starts_with(&[target, member, size]));
            let row = row.unwrap_or_default();
            ensure!(
                row.len() > 3,
                "nothing is published for {target} {member} {size}"
            );
            let theirs = number(row[3])?;
            their_cycles = row.get(4).map(|field| field.parse::<f64>()).transpose()?;
            let change = 100.0 * (ours as f64 / theirs as f64 - 1.0);
            line += &format!(" {theirs:10} {change:+6.1}%");
            if size == "long" && ours > theirs {
                faults.push(format!(
                    "{member} takes more instructions than the published code"
                ));
            }
        }
        if let Some(cycles) = cycles_per_byte(cases, case).filter(|_| size == "long") {
            line = format!("{line:48} {cycles:15.1}");
            if let Some(theirs) = their_cycles {
                line += &format!(" {theirs:10.1} {:7.2}x", theirs / cycles);
            }
        }
        println!("{line}");
    }
    Ok(faults)
}

/// As modelled, or else extrapolated from the two shorter inputs that were.
fn cycles_per_byte(cases: &[Case<'_>], case: &Case<'_>) -> Option<f64> {
    let point = |size| {
        let wanted = (case.member, case.operation, size);
        let other =
            (cases.iter()).find(|each| (each.member, each.operation, each.size) == wanted)?;
        Some((other.bytes, other.cycles?))
    };
    let cycles = case.cycles.or_else(|| {
        let (near, far) = (point("near")?, point("far")?);
        Some(far.1 + (far.1 - near.1) / (far.0 - near.0) * (case.bytes - far.0))
    })?;
    Some(cycles / case.bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(size: &str, bytes: f64, instructions: u64, cycles: Option<f64>) -> Case<'_> {
        Case {
            member: "N",
            operation: "encrypt",
            size,
            bytes,
            instructions,
            cycles,
        }
    }

    #[test]
    fn only_long_inputs_are_held_to_the_published_count() {
        let published = "armv7 N long 100\narmv7 N short 100";
        let faults = |size, count| compare(&[case(size, 1.0, count, None)], "armv7", published);
        assert_eq!(faults("long", 100).unwrap().len(), 0);
        assert_eq!(faults("long", 101).unwrap().len(), 1);
        assert_eq!(faults("short", 101).unwrap().len(), 0);
        assert!(compare(&[case("long", 1.0, 1, None)], "aarch64", published).is_err());
    }

    #[test]
    fn gift_is_held_to_the_published_count_for_a_round() {
        let fault = |count| {
            let (member, case) = ("GIFT-64", case("bulk", 256.0, count, None));
            compare_gift(
                &[Case { member, ..case }],
                "aarch64",
                "aarch64 GIFT-64 round 46",
            )
            .unwrap()
        };
        assert!(fault(2 * 28 * 46).is_none() && fault(2 * 28 * 46 + 1).is_some());
    }

    #[test]
    fn cycles_are_extrapolated_along_a_line() {
        let shorter = [
            case("near", 1.0, 1, Some(30.0)),
            case("far", 2.0, 1, Some(40.0)),
        ];
        let long = case("long", 10.0, 1, None);
        assert_eq!(cycles_per_byte(&shorter, &long), Some(12.0));
        assert_eq!(cycles_per_byte(&[], &long), None);
    }
}
