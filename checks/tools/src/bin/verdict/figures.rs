//! Gathers what was measured of one firmware build, under the names that the budgets use.

use crate::table::{number, rows};
use crate::{brackets, read};
use anyhow::{Context, Result};
use std::{collections::HashMap, path::Path};

/// By member and quantity, as in `N encrypt-short`.
pub(crate) type Figures = HashMap<String, u64>;

pub(crate) fn collect(directory: &Path) -> Result<Figures> {
    let file = |name: &str| read(directory.join(name));
    let mut figures = runs(&file("cases")?, &file("log")?)?;
    // Each step measures some of these. A budget whose figure is missing is an error.
    if let Ok(caller) = file("caller") {
        figures.insert("N caller-stack".into(), number(caller.trim())?);
    }
    let empty = size(&file("nothing.size")?)?;
    for member in ["N", "T", "COFB", "all"] {
        let Ok(report) = file(&format!("{}.size", member.to_lowercase())) else {
            continue;
        };
        let linked = size(&report)?;
        for (index, quantity) in ["flash", "static-ram"].into_iter().enumerate() {
            let growth = linked[index].checked_sub(empty[index]);
            let growth = growth.context("the empty image is the larger")?;
            figures.insert(format!("{member} {quantity}"), growth);
        }
    }
    Ok(figures)
}

/// The instructions of each case, and the deepest stack of each member.
fn runs(cases: &str, log: &str) -> Result<Figures> {
    let mut figures = Figures::new();
    for ([member, operation, size, stack], instructions) in brackets::counted(cases, log)? {
        figures.insert(format!("{member} {operation}-{size}"), instructions);
        let deepest = figures.entry(format!("{member} stack")).or_default();
        *deepest = number(stack)?.max(*deepest);
    }
    Ok(figures)
}

/// Flash and static RAM, from the output of `llvm-size`. Initialised data takes both.
fn size(report: &str) -> Result<[u64; 2]> {
    let row = rows(report).nth(1).filter(|row| row.len() > 3);
    let row = row.context("llvm-size gave no figures")?;
    let (text, data, bss) = (number(row[0])?, number(row[1])?, number(row[2])?);
    Ok([text + data, data + bss])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_is_that_of_the_deepest_case() {
        let cases = "N reject ragged 90\nN encrypt short 80";
        let figures = runs(cases, "bracket 7 a b\nbracket 5 a b").unwrap();
        assert_eq!((figures["N stack"], figures["N encrypt-short"]), (90, 5));
    }

    #[test]
    fn data_counts_as_flash_and_as_ram() {
        let report = "text data bss dec hex filename\n100 20 3 123 7b image";
        assert_eq!(size(report).unwrap(), [120, 23]);
    }
}
