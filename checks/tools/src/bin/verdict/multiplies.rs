//! No secret is multiplied or divided, since on some cores that takes a time that depends on it.
//!
//! Lengths and indices may be, so the instructions alone do not tell. The program runs twice:
//! first the plugin lists the instructions that the brackets execute, and then QEMU logs the
//! registers before each multiplication among them. Its factors must be the same for every secret.
//! A helper such as `__aeabi_lmul` needs no rule of its own, since its instructions are seen too.

use crate::{Faults, cpu_log, traces};
use anyhow::{Context, Result, bail, ensure};
use skinny_romulus_tools::listing::{Instruction, instructions};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// An instruction at which QEMU logs the registers.
enum Watch<'a> {
    Open,
    Close,
    Multiply {
        function: &'a str,
        factors: [&'a str; 2],
    },
}

/// Prints the addresses to watch, in the form of QEMU's `-dfilter`.
pub(crate) fn print_filter(listing: &str, executed: &str) -> Result<()> {
    let watches = watches(listing, executed)?;
    let ranges: Vec<_> = watches.keys().map(|pc| format!("{pc:#x}+1")).collect();
    println!("{}", ranges.join(","));
    Ok(())
}

pub(crate) fn judge(listing: &str, executed: &str, cases: &str, log: &str) -> Result<Faults> {
    let watches = watches(listing, executed)?;
    // For each bracket, the function and the factors of each multiplication.
    let (mut brackets, mut open) = (Vec::new(), None);
    for state in cpu_log::states(log) {
        let watch = watches.get(&state.get("pc")?);
        match (watch.context("a stray address is logged")?, &mut open) {
            (Watch::Open, _) => open = Some(Vec::new()),
            (Watch::Close, _) => brackets.push(open.take().context("a bracket was not open")?),
            (Watch::Multiply { function, factors }, Some(seen)) => {
                seen.push((*function, state.get(factors[0])?, state.get(factors[1])?));
            }
            (Watch::Multiply { .. }, None) => {}
        }
    }
    traces::compare_runs(cases, &brackets, "the factors", |one, other| {
        let differing = one.iter().zip(other).filter(|(a, b)| a != b);
        let functions: BTreeSet<_> = differing.map(|(a, _)| a.0).collect();
        format!(" in {functions:?}")
    })
}

fn watches<'a>(listing: &'a str, executed: &str) -> Result<BTreeMap<u64, Watch<'a>>> {
    let executed = executed.lines().map(|pc| u64::from_str_radix(pc, 16));
    let mut executed = executed.collect::<Result<HashSet<_>, _>>()?;
    let (mut watches, mut previous) = (BTreeMap::new(), "");
    for each in instructions(listing) {
        let function = each.function;
        let starts = |marker| function != previous && function.contains(marker);
        if starts("bracket_opens") {
            watches.insert(each.address, Watch::Open);
        } else if starts("bracket_closes") {
            watches.insert(each.address, Watch::Close);
        } else if executed.remove(&each.address) && is_multiplication(each.mnemonic) {
            let factors = factors(&each)?;
            watches.insert(each.address, Watch::Multiply { function, factors });
        }
        previous = function;
    }
    ensure!(executed.is_empty(), "not in the listing: {executed:x?}");
    Ok(watches)
}

/// On Arm, aarch64 or RISC-V, with any prefix or suffix. Divisions are included.
fn is_multiplication(mnemonic: &str) -> bool {
    const STEMS: &str = "mul mla mls madd msub mneg maal mua mus dot div rem";
    STEMS.split(' ').any(|stem| mnemonic.contains(stem))
}

/// The two registers that are multiplied. An addend may be secret, and so is left out.
fn factors<'a>(instruction: &Instruction<'a>) -> Result<[&'a str; 2]> {
    let Instruction { mnemonic, .. } = *instruction;
    let operands: Vec<_> = instruction.operands.split(", ").collect();
    // On 32-bit Arm, a 64-bit result takes the first two operands.
    let is_long = ["mull", "mlal", "mlsld", "maal"].map(|stem| mnemonic.contains(stem));
    match operands[..] {
        [_, _, a, b] if is_long.contains(&true) => Ok([a, b]),
        [_, a, b] | [_, a, b, _] => Ok([a, b]),
        _ => bail!("cannot find the factors of {mnemonic} {operands:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LISTING: &str =
        "10 <bracket_opens>:\n10: \tnop\n12: \tnop\n20 <bracket_closes>:\n20: \tnop
        30 <f>:\n30: \tmla\tr0, r1, r2, r3\n34: \tmuls\tr0, r1, r0\n36: \tadds\tr0, r1, r0";

    /// The workload's two runs have these values in r2 and r3. The control's differ in r2.
    fn faults(first: [u8; 2], second: [u8; 2]) -> Faults {
        let run = |[r2, r3]: [u8; 2]| {
            let state = |pc| format!("R00=0 R01=7 R02={r2} R03={r3} R15={pc}\n");
            // The last multiplication is outside the bracket.
            [10, 30, 20, 30].map(state).concat()
        };
        let log = [first, second, [0, 0], [1, 0]].map(run).concat();
        judge(LISTING, "30\n36", "soft a N 2\nsoft control C 2", &log).unwrap()
    }

    #[test]
    fn a_factor_must_be_public_but_an_addend_need_not() {
        assert!(faults([5, 1], [5, 2]).is_empty());
        assert!(faults([5, 1], [6, 1])[0].ends_with(r#"in {"f"}"#));
    }

    #[test]
    fn markers_and_executed_multiplications_are_watched() {
        let watched = watches(LISTING, "30\n36").unwrap();
        assert!(watched.into_keys().eq([0x10, 0x20, 0x30]));
        assert!(watches(LISTING, "99").is_err());
    }

    #[test]
    fn factors_are_found_in_each_syntax() {
        for (text, expected) in [
            ("muls\tr0, r1, r0", ["r1", "r0"]),
            ("umull\tr0, r1, r2, r3", ["r2", "r3"]),
            ("umull\tx0, w1, w2", ["w1", "w2"]),
            ("umaddl\tx0, w1, w2, x3", ["w1", "w2"]),
            ("remu\ta0, a1, s2", ["a1", "s2"]),
        ] {
            let line = format!("0: \t{text}");
            let instruction = instructions(&line).next().unwrap();
            assert!(is_multiplication(instruction.mnemonic));
            assert_eq!(factors(&instruction).unwrap(), expected);
        }
    }
}
