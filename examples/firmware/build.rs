//! Gives the linker the board's memory map.

use std::env;

fn main() {
    let root = env::var("CARGO_MANIFEST_DIR").unwrap();
    let arch = env::var("CARGO_CFG_TARGET_ARCH").unwrap();
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={root}/memory/{arch}");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
