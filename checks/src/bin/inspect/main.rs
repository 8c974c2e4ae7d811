//! Runs one check on the workloads, under Linux. `.ci/steps/secrets.sh` says how.

#[cfg(target_arch = "arm")]
mod armv7;
mod guard_pages;
#[cfg(target_arch = "x86_64")]
mod memcheck;
#[cfg(target_arch = "x86_64")]
mod single_step;

use skinny_romulus_checks::{placement, residue, traces};
use std::{env, fmt::Arguments};

fn print(line: Arguments<'_>) {
    println!("{line}");
}

fn main() {
    let (check, control) = (env::args().nth(1), env::args().nth(2));
    match check.as_deref() {
        Some("traces") => traces::run(print),
        Some("multiplies") => traces::run_for_multiplies(print),
        // SAFETY: the main thread has megabytes of stack, and no signal is expected.
        Some("residue") => unsafe { residue::run(print) },
        Some("placement") => placement::run(guard_pages::regions(), control.as_deref(), print),
        #[cfg(target_arch = "x86_64")]
        Some("memcheck") => memcheck::run(),
        #[cfg(target_arch = "x86_64")]
        Some("single-step") => single_step::run(print),
        #[cfg(target_arch = "arm")]
        Some("armv7") => armv7::run(),
        _ => panic!("no such check on this target: {check:?}"),
    }
}
