//! Gives the shared library a SONAME, so that a program records its name and not the path to it.
//!
//! The name has no version, since Cargo makes no symbolic links. The Makefile links one that has.

use std::env;

fn main() {
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let is_elf = target("FAMILY") == "unix"
        && target("VENDOR") != "apple"
        && !matches!(&*target("OS"), "aix" | "cygwin");
    if is_elf {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libskinny_romulus_c.so");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
