//! Gives the linker the board's memory map.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=memory");
    if env::var_os("CARGO_FEATURE_BOARD").is_none() {
        return;
    }
    let root = env::var("CARGO_MANIFEST_DIR").unwrap();
    let arch = env::var("CARGO_CFG_TARGET_ARCH").unwrap();
    println!("cargo::rustc-link-search={root}/memory/{arch}");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
