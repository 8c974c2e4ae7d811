//! A rule for a Cortex-A7's cycles, since llvm-mca has no model of it.
//!
//! Its NEON unit and its path to the cache are 64 bits wide. So an instruction takes a cycle for each
//! 64 bits that it makes or moves, and at least one. A `vtbl` takes one for each two registers of its
//! table. The rule knows of no stalls, cache misses or pairs of instructions that start together.

use crate::read;
use anyhow::{Context, Result};
use skinny_romulus_tools::listing::{Instruction, instructions};
use std::{collections::HashMap, path::Path};

/// The cycles of each instruction, by its address.
pub(crate) struct Rule(HashMap<u64, u64>);

impl Rule {
    pub(crate) fn new(listing: &str) -> Self {
        Self((instructions(listing).map(|each| (each.address, cycles(&each)))).collect())
    }

    /// Those of the nth case.
    pub(crate) fn cycles(&self, directory: &Path, case: usize) -> Result<u64> {
        let of_line = |pc: &str| {
            let cycles = self.0.get(&u64::from_str_radix(pc, 16)?);
            cycles.with_context(|| format!("no instruction at {pc}"))
        };
        let trace = read(directory.join(format!("{case}.pcs")))?;
        trace.lines().map(of_line).sum()
    }
}

fn cycles(instruction: &Instruction<'_>) -> u64 {
    let (mnemonic, operands) = (instruction.mnemonic, instruction.operands);
    let list = (operands.split_once('{')).and_then(|(_, rest)| Some(rest.split_once('}')?.0));
    let listed = list.map_or(0, |list| list.split(',').count() as u64);
    let is = |names: &[&str]| names.iter().any(|name| mnemonic.starts_with(name));
    let doublewords = if operands.starts_with('q') { 2 } else { 1 };
    match listed {
        1.. if is(&["vtb"]) || !is(&["v"]) => listed.div_ceil(2),
        1.. => listed,
        // These write both of their operands.
        0 if is(&["vzip", "vuzp", "vtrn", "vswp"]) => 2 * doublewords,
        0 => doublewords,
    }
}

#[test]
fn an_instruction_costs_its_doublewords() {
    let listing = "0:\tveor\tq0, q1, q2\n4:\tveor\td0, d1, d2\n8:\tvldmia\tr0, {d0, d1, d2, d3}\n\
        c:\tvtbl.8\td0, {d0, d1, d2, d3}, d4\n10:\tpush\t{r1, r2, r3}\n14:\tvzip.8\tq0, q1\n18:\tbx\tlr";
    let found: Vec<_> = instructions(listing).map(|each| cycles(&each)).collect();
    assert_eq!(found, [2, 1, 4, 2, 2, 4, 1]);
}
