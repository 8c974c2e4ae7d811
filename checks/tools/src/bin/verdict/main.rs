//! Judges what the checks have printed under emulation. The steps in `.ci/steps` call it.
//!
//! Most subcommands read a directory that a step has filled. There, `cases` is what the program
//! printed, `log` is what the QEMU plugin printed, and `listing` is the program's disassembly.

mod assembly;
mod brackets;
mod budgets;
mod cortex_a7;
mod counts;
mod cpu_log;
mod figures;
mod model;
mod multiplies;
mod residue;
mod table;
mod traces;

use anyhow::{Context, Result, bail};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

const USAGE: &str = "usage: verdict SUBCOMMAND
    assembly DIRECTORY ROUTINES           the Cortex-M routines leave reserved registers alone
    budgeted FILE                         lists each TARGET:BUILD that has a budget
    budgets DIRECTORY TARGET:BUILD FILE   flash, RAM, stack and instructions are within budget
    counts DIRECTORY TARGET LIMITS        counts are within their limits, and no batch loses to a loop
    mca-input DIRECTORY SIZE...           writes the traces of those sizes as input for llvm-mca
    multiplies DIRECTORY                  no factor depends on a secret
    multiply-filter DIRECTORY             lists the addresses at which QEMU must log for that
    residue DIRECTORY TARGET:BUILD        no secret is left, and batches keep to their stack
    traces DIRECTORY                      no trace depends on a secret";

/// What a subcommand found wrong, a sentence each. An `Err` means that it could not judge at all.
type Faults = Vec<String>;

fn main() -> Result<ExitCode> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let [subcommand, path, rest @ ..] = &arguments[..] else {
        bail!(USAGE);
    };
    let path = Path::new(path);
    let file = |name| read(path.join(name));
    let faults = match (*subcommand, rest) {
        ("assembly", [routines]) => assembly::judge(&file("listing")?, routines.parse()?),
        ("budgeted", []) => budgets::list(&read(path)?).map(|()| Faults::new())?,
        ("budgets", [build, budgets]) => {
            budgets::judge(&read(budgets)?, build, &figures::collect(path)?)?
        }
        ("counts", [target, limits]) => counts::judge(path, target, &read(limits)?)?,
        ("mca-input", sizes) => model::write_inputs(path, sizes).map(|()| Faults::new())?,
        ("multiplies", []) => multiplies::judge(
            &file("listing")?,
            &file("executed")?,
            &file("cases")?,
            &file("registers")?,
        )?,
        ("multiply-filter", []) => multiplies::print_filter(&file("listing")?, &file("executed")?)
            .map(|()| Faults::new())?,
        ("residue", [build]) => residue::judge(&file("cases")?, build)?,
        ("traces", []) => traces::judge(&file("cases")?, &file("log")?)?,
        _ => bail!(USAGE),
    };
    for fault in &faults {
        eprintln!("FAILED: {fault}");
    }
    Ok(ExitCode::from(u8::from(!faults.is_empty())))
}

fn read(path: impl AsRef<Path>) -> Result<String> {
    let path = path.as_ref();
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
