//! Passes aarch64 traces to llvm-mca, and reads its reports.
//!
//! For the nth case, from 1, the plugin writes `n.pcs`, this module `n.s`, and llvm-mca `n.s.model`.

use crate::read;
use crate::table::{fixed_rows, number};
use anyhow::{Context, Result};
use skinny_romulus_tools::listing::{Instruction, instructions};
use std::{collections::HashMap, fs, path::Path};

pub(crate) fn write_inputs(directory: &Path, sizes: &[&str]) -> Result<()> {
    let listing = read(directory.join("listing"))?;
    let lines: HashMap<_, _> = instructions(&listing)
        .map(|each| (each.address, for_llvm_mca(&each)))
        .collect();
    let cases = read(directory.join("cases"))?;
    for (case, [_, _, _, size, _]) in (1..).zip(fixed_rows(&cases)?) {
        if !sizes.contains(&size) {
            continue;
        }
        let mut source = String::from("anywhere:\n");
        for pc in read(directory.join(format!("{case}.pcs")))?.lines() {
            let line = lines.get(&u64::from_str_radix(pc, 16)?);
            source += line.with_context(|| format!("no instruction at {pc}"))?;
        }
        fs::write(directory.join(format!("{case}.s")), source)?;
    }
    Ok(())
}

/// Branch targets do not matter to llvm-mca, but it would charge 100 cycles for a call.
fn for_llvm_mca(instruction: &Instruction<'_>) -> String {
    let (mnemonic, operands) = match (instruction.mnemonic, instruction.operands) {
        ("bl", target) => ("b", target),
        ("blr", register) => ("br", register),
        ("ret", _) => ("br", "x30"),
        other => other,
    };
    let address = (operands.split_once(" <")).and_then(|(before, _)| before.rsplit_once("0x"));
    match address {
        Some((registers, _)) => format!("{mnemonic} {registers}anywhere\n"),
        None => format!("{mnemonic} {operands}\n"),
    }
}

/// The cycles of the nth case, if it was modelled.
pub(crate) fn cycles(directory: &Path, case: usize) -> Result<Option<u64>> {
    let path = directory.join(format!("{case}.s.model"));
    if !path.exists() {
        return Ok(None);
    }
    let report = read(path)?;
    let total = (report.lines()).find_map(|line| line.strip_prefix("Total Cycles:"));
    number(total.context("llvm-mca gave no total")?.trim()).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_become_branches_to_one_label() {
        let listing = "0: \tbl\t0x40 <f>\n4: \ttbz\tw0, #0x1, 0x8 <g+0x8>\n8: \tret";
        let source: String = instructions(listing)
            .map(|each| for_llvm_mca(&each))
            .collect();
        assert_eq!(source, "b anywhere\ntbz w0, #0x1, anywhere\nbr x30\n");
    }
}
