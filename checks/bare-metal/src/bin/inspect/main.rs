//! Runs one check of `checks/` on a board. QEMU's `-append` names it.

#![no_std]
#![no_main]

mod regions;

use core::fmt::Arguments;
use semihosting::experimental::env;
use skinny_romulus_bare_metal::board::{entry, exit, println};
use skinny_romulus_bare_metal::known_answers;
use skinny_romulus_checks::{placement, residue, traces};

fn print(line: Arguments<'_>) {
    println!("{line}");
}

#[entry]
fn main() -> ! {
    let arguments = env::args::<512>().expect("the command line fits");
    let mut arguments = (&arguments).skip(1).map(|word| word.expect("it is UTF-8"));
    match arguments.next() {
        Some("traces") => traces::run(print),
        Some("multiplies") => traces::run_for_multiplies(print),
        // SAFETY: the board has megabytes of RAM, and no interrupt is enabled.
        Some("residue") => unsafe { residue::run(print) },
        Some("placement") => {
            regions::with(|regions| placement::run(regions, arguments.next(), print));
        }
        Some("answers") => {
            known_answers::check_others();
            println!("known answers ok");
        }
        check => panic!("no such check: {check:?}"),
    }
    exit(0)
}

/// Exits as a shell reports a segmentation fault.
#[cfg(target_arch = "arm")]
#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    exit(139)
}
