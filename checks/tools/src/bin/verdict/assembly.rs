//! The routines for Cortex-M are all linked, and leave alone the registers that Rust reserves.

use crate::Faults;
use skinny_romulus_tools::listing::instructions;
use std::collections::BTreeSet;

/// The frame pointer, and the platform register.
const RESERVED: [&str; 2] = ["r7", "r9"];

pub(crate) fn judge(listing: &str, expected: usize) -> Faults {
    let (mut faults, mut routines) = (Faults::new(), BTreeSet::new());
    // The build script gives the routines this prefix. Rust's own symbols are mangled.
    for each in instructions(listing).filter(|each| each.function.starts_with("skinny_romulus_")) {
        routines.insert(each.function);
        let mut words = each.operands.split(|c: char| !c.is_alphanumeric());
        if let Some(register) = words.find(|word| RESERVED.contains(word)) {
            faults.push(format!("{} uses {register}", each.function));
        }
    }
    if routines.len() != expected {
        faults.push(format!("expected {expected} routines, found {routines:?}"));
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image(routines: usize, operands: &str) -> String {
        let routine = |n| format!("0 <skinny_romulus_ab_{n}>:\n 0: \tpush\t{operands}\n");
        (0..routines).map(routine).collect::<String>() + "0 <main>:\n 0: \tpush\t{r7}"
    }

    #[test]
    fn a_reserved_register_or_a_missing_routine_is_a_fault() {
        assert!(judge(&image(5, "{r4, r8}"), 5).is_empty());
        assert_eq!(judge(&image(5, "{r4, r9}"), 5).len(), 5);
        assert_eq!(judge(&image(4, "{r4}"), 5).len(), 1);
    }
}
