//! What the QEMU plugin printed for each bracket.

use crate::table::{fixed_rows, number, rows};
use anyhow::{Result, bail, ensure};

#[derive(PartialEq)]
pub(crate) struct Bracket<'a> {
    pub(crate) instructions: u64,
    /// Of the program counters, and of the data addresses.
    hashes: [&'a str; 2],
}

/// The log also holds whatever Cargo and QEMU had to say.
pub(crate) fn parse(log: &str) -> Result<Vec<Bracket<'_>>> {
    let lines = rows(log).filter(|row| row[0] == "bracket");
    lines
        .map(|row| {
            let [_, instructions, pcs, addresses] = row[..] else {
                bail!("a garbled bracket: {row:?}");
            };
            let (instructions, hashes) = (number(instructions)?, [pcs, addresses]);
            ensure!(instructions > 0, "a bracket was not counted");
            Ok(Bracket {
                instructions,
                hashes,
            })
        })
        .collect()
}

/// Each case with its count of instructions, for a program that runs one bracket a case.
pub(crate) fn counted<'a, const N: usize>(
    cases: &'a str,
    log: &str,
) -> Result<Vec<([&'a str; N], u64)>> {
    let (cases, brackets) = (fixed_rows(cases)?, parse(log)?);
    let (expected, found) = (cases.len(), brackets.len());
    ensure!(
        expected > 0 && expected == found,
        "{found} brackets for {expected} cases"
    );
    let counts = brackets.iter().map(|bracket| bracket.instructions);
    Ok(cases.into_iter().zip(counts).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_needs_a_count() {
        let log = "warning: noise\nbracket 5 a b\n";
        assert_eq!(counted("N", log).unwrap(), [(["N"], 5)]);
        assert!(counted::<1>("N\nM", log).is_err());
        assert!(counted::<1>("N", "bracket 0 a b").is_err());
        assert!(counted::<1>("", "").is_err());
    }
}
