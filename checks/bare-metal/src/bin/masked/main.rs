//! Runs one check of the masked types on a board, for `.ci/run masked`. QEMU's `-append` names it.

#![no_std]
#![no_main]

mod brackets;
mod compare;
mod generator;
mod member;

use semihosting::experimental::env;
use skinny_romulus::masked::{RomulusM, RomulusN, RomulusT};
use skinny_romulus_bare_metal::board;

macro_rules! each_member {
    ($module:ident::$check:ident, verifies: $verifies:literal) => {{
        $module::$check::<RomulusN>();
        $module::$check::<RomulusM>();
        $module::$check::<RomulusT>();
        $module::$check::<member::InPieces<$verifies>>();
    }};
}

#[board::entry]
fn main() -> ! {
    let arguments = env::args::<512>().expect("the command line fits");
    match (&arguments).nth(1).and_then(Result::ok) {
        Some("compare") => each_member!(compare::run, verifies: true),
        Some("measure") => each_member!(brackets::measure, verifies: false),
        Some("residue") => each_member!(brackets::residue, verifies: true),
        Some("traces") => {
            each_member!(brackets::traces, verifies: true);
            brackets::control();
        }
        check => panic!("no such check: {check:?}"),
    }
    board::exit(0)
}
