//! Gives the linker the board's memory map.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_BOARD").is_none() {
        return;
    }
    let root = env::var("CARGO_MANIFEST_DIR").unwrap();
    let arch = env::var("CARGO_CFG_TARGET_ARCH").unwrap();
    // An image that paints its stack needs more room than the sensor has on Arm.
    let map = if arch == "arm" && env::var_os("CARGO_FEATURE_PROBE").is_some() {
        "memory/arm-large".to_owned()
    } else {
        format!("../../examples/firmware/memory/{arch}")
    };
    println!("cargo::rerun-if-changed={map}");
    println!("cargo::rustc-link-search={root}/{map}");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
