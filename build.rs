//! Decides which backends this target gets, so that the source tests one cfg for each.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(skinny_romulus_backend, values("soft"))"#);
    println!("cargo::rustc-check-cfg=cfg(skinny_romulus_compact)");
    println!(r#"cargo::rustc-check-cfg=cfg(isa, values("x86", "aarch64"))"#);
    println!("cargo::rustc-check-cfg=cfg(simd, unoptimized)");

    if let Some(isa) = isa() {
        println!(r#"cargo::rustc-cfg=isa="{isa}""#);
        println!("cargo::rustc-cfg=simd");
    }
    // Without optimisation, inlined functions do not share stack slots.
    if variable("OPT_LEVEL") == "0" {
        println!("cargo::rustc-cfg=unoptimized");
    }
}

/// The instruction set that has a backend beside `soft`, if any.
fn isa() -> Option<&'static str> {
    if variable("CARGO_CFG_SKINNY_ROMULUS_BACKEND") == "soft" {
        return None;
    }
    // Soft-float targets have the architecture but not its vector registers.
    let features = variable("CARGO_CFG_TARGET_FEATURE");
    let has = |feature| features.split(',').any(|name| name == feature);
    match variable("CARGO_CFG_TARGET_ARCH").as_str() {
        "x86" | "x86_64" if has("sse2") => Some("x86"),
        "aarch64" if has("neon") && variable("CARGO_CFG_TARGET_ENDIAN") == "little" => {
            Some("aarch64")
        }
        _ => None,
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
