//! Gives the linker the board's memory map.

use std::env;

fn main() {
    let root = env::var("CARGO_MANIFEST_DIR").unwrap();
    let arch = env::var("CARGO_CFG_TARGET_ARCH").unwrap();
    let is_large = arch == "arm" && env::var_os("CARGO_FEATURE_PROBE").is_some();
    let map = if is_large { "arm-large" } else { &arch };
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={root}/memory/{map}");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
