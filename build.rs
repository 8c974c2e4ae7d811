//! Decides which backends this target gets, so that the source tests one cfg for each.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{env, fs};

const ARMV7A_SOURCE: &str = "asm/armv7a_neon.S";
const ARMV7M_SOURCES: &[&str] = &[
    "asm/armv7m/macros.s",
    "asm/armv7m/one_block.s",
    "asm/armv7m/schedule.s",
    "asm/armv7m/two_blocks.s",
    "src/backend/skinny/armv7m/tables.rs",
    "src/backend/skinny/soft/layout.rs",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(skinny_romulus_backend, values("soft"))"#);
    println!("cargo::rustc-check-cfg=cfg(skinny_romulus_compact)");
    println!(r#"cargo::rustc-check-cfg=cfg(isa, values("x86", "aarch64", "armv7a", "armv7m"))"#);
    println!("cargo::rustc-check-cfg=cfg(simd, unoptimized)");

    if let Some(isa) = isa() {
        println!(r#"cargo::rustc-cfg=isa="{isa}""#);
        match isa {
            "x86" | "aarch64" => println!("cargo::rustc-cfg=simd"),
            "armv7a" => assemble_armv7a(),
            "armv7m" => drop(export_symbol_prefix(ARMV7M_SOURCES)),
            _ => {}
        }
    }
    // Without optimisation, inlined functions do not share stack slots.
    if variable("OPT_LEVEL") == "0" {
        println!("cargo::rustc-cfg=unoptimized");
    }
}

/// The instruction set that has a backend beside `soft`, if any.
fn isa() -> Option<&'static str> {
    if variable("CARGO_CFG_SKINNY_ROMULUS_BACKEND") == "soft"
        || env::var_os("CARGO_CFG_SKINNY_ROMULUS_COMPACT").is_some()
        || variable("CARGO_CFG_TARGET_ENDIAN") != "little"
    {
        return None;
    }
    // Soft-float targets have the architecture but not its vector registers.
    let features = variable("CARGO_CFG_TARGET_FEATURE");
    let has = |feature| features.split(',').any(|name| name == feature);
    match variable("CARGO_CFG_TARGET_ARCH").as_str() {
        "x86" | "x86_64" if has("sse2") => Some("x86"),
        "aarch64" if has("neon") => Some("aarch64"),
        "arm" if is_armv7a_with_getauxval() => Some("armv7a"),
        "arm" if is_cortex_m_with_thumb2() => Some("armv7m"),
        _ => None,
    }
}

/// Stable Rust shows no features of 32-bit Arm, so this goes by the target's name.
fn is_armv7a_with_getauxval() -> bool {
    let target = variable("TARGET");
    (target.starts_with("armv7-") || target.starts_with("thumbv7neon-"))
        && matches!(
            variable("CARGO_CFG_TARGET_OS").as_str(),
            "linux" | "android"
        )
        && variable("CARGO_CFG_TARGET_ENV") != "uclibc"
        && env::var_os("CARGO_CFG_MIRI").is_none()
}

fn is_cortex_m_with_thumb2() -> bool {
    let target = variable("TARGET");
    let arch = target.split('-').next().unwrap_or_default();
    matches!(arch, "thumbv7m" | "thumbv7em" | "thumbv8m.main")
        && env::var_os("CARGO_CFG_MIRI").is_none()
}

/// Two versions of this crate in one binary must not share a symbol unless it is the same code.
fn export_symbol_prefix(sources: &[&str]) -> String {
    let mut hasher = DefaultHasher::new();
    for source in sources {
        println!("cargo::rerun-if-changed={source}");
        fs::read(source)
            .expect("the package has its assembly")
            .hash(&mut hasher);
    }
    variable("CARGO_PKG_VERSION").hash(&mut hasher);
    let prefix = format!("skinny_romulus_{:016x}_", hasher.finish());
    println!("cargo::rustc-env=SKINNY_ROMULUS_SYMBOL_PREFIX={prefix}");
    prefix
}

fn assemble_armv7a() {
    let prefix = export_symbol_prefix(&[ARMV7A_SOURCE]);
    let assembled = cc::Build::new()
        .file(ARMV7A_SOURCE)
        .define("PREFIX", prefix.as_str())
        .try_compile(&format!("{prefix}neon"));
    if let Err(error) = assembled {
        println!(
            "cargo::error=ARMv7-A needs a C compiler to assemble the NEON backend; to build \
             without it, add --cfg skinny_romulus_backend=\"soft\" to RUSTFLAGS ({})",
            error.to_string().replace('\n', " ")
        );
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
