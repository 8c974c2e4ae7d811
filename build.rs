//! Decides which backends this target gets, so that the source tests one cfg for each.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{env, fs};

const ARMV7A_SOURCES: &[&str] = &[
    "asm/armv7a/chains.S",
    "asm/armv7a/planes.S",
    "asm/armv7a/prelude.h",
    "asm/armv7a/round_keys.S",
    "asm/armv7a/rounds.S",
];
const ARMV6M_SOURCES: &[&str] = &["asm/armv6m/one_block.s", "asm/armv6m/schedule.s"];
const AVR_SOURCES: &[&str] = &["asm/avr/rounds.s", "asm/avr/macros.s", "asm/avr/schedule.s"];
const ARMV7M_SOURCES: &[&str] = &[
    "asm/armv7m/gift.s",
    "asm/armv7m/macros.s",
    "asm/armv7m/masked_block.s",
    "asm/armv7m/masked_shares.s",
    "asm/armv7m/one_block.s",
    "asm/armv7m/schedule.s",
    "asm/armv7m/two_blocks.s",
    "src/backend/skinny/chain/fixslice/armv7m/tables.rs",
    "src/backend/skinny/chain/fixslice/layout.rs",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for cfg in [
        r#"skinny_romulus_backend, values("soft", "armv6m", "armv7m", "armv7-neon")"#,
        r#"skinny_romulus_core, values("zen5", "other")"#,
        r#"isa, values("x86", "aarch64", "armv7a", "armv7m", "armv6m", "avr", "wasm")"#,
        r#"wipes, values(none(), "x86", "x86_64", "aarch64", "arm", "riscv", "avr", "integer", "portable")"#,
        "skinny_romulus_compact, skinny_romulus_no_wipe",
        "simd, one_backend, fixsliced, large_cpu, runs, avx512, modelled, always_neon, masked",
        "unoptimized, smallest, on_demand",
    ] {
        println!("cargo::rustc-check-cfg=cfg({cfg})");
    }

    let isa = isa();
    // These kernels are written over `Vector`, and the others in assembly.
    let simd = matches!(isa, Some("x86" | "aarch64" | "wasm"));
    let one_backend = matches!(isa, Some("armv7m" | "armv6m" | "avr"));
    // Such a processor has the flash and the registers for code that moves a few bytes as whole words.
    // On ARMv7-A that code takes more instructions than a loop, and more stack than is promised.
    let is_compact = is_set("CARGO_CFG_SKINNY_ROMULUS_COMPACT");
    let large_cpu = simd || variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "64" && !is_compact;
    // Fixslicing pays where a rotation comes free with another instruction, or in few of them.
    let fixsliced = !is_compact
        && !matches!(isa, Some("armv6m" | "avr"))
        && (variable("CARGO_CFG_TARGET_ARCH") != "riscv32"
            || has_feature("zbb")
            || has_feature("zbkb"));
    // Firmware has neither the flash nor the stack to seal a stream's segments side by side.
    let runs = simd || has_large_stacks() && !is_compact;
    // The intrinsics are stable from Rust 1.89. A 32-bit program would get only 8 of the 32
    // registers, and on Apple's systems signals have corrupted the mask registers.
    let avx512 = isa == Some("x86")
        && variable("CARGO_CFG_TARGET_ARCH") == "x86_64"
        && variable("CARGO_CFG_TARGET_VENDOR") != "apple"
        && !is_set("CARGO_CFG_MIRI")
        && version_check::is_min_version("1.89.0") == Some(true);
    match isa {
        Some("armv7a") => assemble_armv7a(),
        Some("armv7m") => drop(export_symbol_prefix(ARMV7M_SOURCES)),
        Some("armv6m") => drop(export_symbol_prefix(ARMV6M_SOURCES)),
        Some("avr") => drop(export_symbol_prefix(AVR_SOURCES)),
        _ => {}
    }
    // Without optimisation, inlined functions do not share stack slots.
    let unoptimized = variable("OPT_LEVEL") == "0";
    // The vector kernels are slow to compile, so a release build leaves each entry point to the
    // crate that calls it, and the others are never compiled. A dev build compiles them all here:
    // its user may have optimised this package alone, and the kernels need that opt-level.
    let on_demand = simd && variable("PROFILE") == "release";
    // Masking needs the assembly, so on other targets the feature adds nothing.
    let masked = isa == Some("armv7m") && is_set("CARGO_FEATURE_MASKED");

    let wipes = wiping_code();
    for (name, value) in [("isa", isa), ("wipes", wipes)] {
        if let Some(value) = value {
            println!(r#"cargo::rustc-cfg={name}="{value}""#);
        }
    }
    for (name, is_set) in [
        ("simd", simd),
        ("one_backend", one_backend),
        ("fixsliced", fixsliced),
        ("large_cpu", large_cpu),
        ("runs", runs),
        (
            "always_neon",
            variable("TARGET").starts_with("thumbv7neon-"),
        ),
        ("avx512", avx512),
        // The unit tests' model of AVX-512 is slow to compile, and tells nothing new on another processor.
        (
            "modelled",
            simd && variable("CARGO_CFG_TARGET_ARCH") == "x86_64",
        ),
        ("unoptimized", unoptimized),
        ("smallest", variable("OPT_LEVEL") == "z"),
        ("on_demand", on_demand),
        ("wipes", wipes.is_some()),
        ("masked", masked),
    ] {
        if is_set {
            println!("cargo::rustc-cfg={name}");
        }
    }
}

/// The instruction set that has a backend beside `soft`, if any.
fn isa() -> Option<&'static str> {
    let asked = variable("CARGO_CFG_SKINNY_ROMULUS_BACKEND");
    if asked.split(',').any(|name| name == "soft") || is_set("CARGO_CFG_SKINNY_ROMULUS_COMPACT") {
        return None;
    }
    let is_little_endian = variable("CARGO_CFG_TARGET_ENDIAN") == "little";
    // Flags in RUSTFLAGS can reach the host's build too, so only a 32-bit Arm target heeds these.
    match (variable("CARGO_CFG_TARGET_ARCH").as_str(), asked.as_str()) {
        _ if !is_little_endian => None,
        ("x86" | "x86_64", _) if has_vector_registers() => Some("x86"),
        ("aarch64", _) if has_vector_registers() => Some("aarch64"),
        ("wasm32", _) if has_vector_registers() => Some("wasm"),
        // Miri cannot run assembly.
        _ if is_set("CARGO_CFG_MIRI") => None,
        ("avr", _) => Some("avr"),
        ("arm", "armv7m") => Some("armv7m"),
        ("arm", "armv6m") => Some("armv6m"),
        ("arm", "armv7-neon") if has_getauxval() => Some("armv7a"),
        ("arm", "") if is_armv7a() && has_getauxval() => Some("armv7a"),
        ("arm", "") => cortex_m(),
        ("arm", _) => {
            println!(
                "cargo::error=skinny_romulus_backend=\"{asked}\" does not suit this target: use \
                 \"soft\", \"armv6m\" for Cortex-M0, \"armv7m\" for Cortex-M3 and up, or \
                 \"armv7-neon\" on Linux or Android"
            );
            None
        }
        _ => None,
    }
}

/// A soft-float target has no vector registers, even if its flags name SSE2 or NEON. Cargo does
/// not say which x86 targets those are, but all of Rust's own are for kernels and boot loaders.
fn has_vector_registers() -> bool {
    let is_bare = matches!(variable("CARGO_CFG_TARGET_OS").as_str(), "none" | "uefi");
    !variable("CARGO_CFG_TARGET_ABI").contains("softfloat")
        && !has_feature("soft-float")
        && match variable("CARGO_CFG_TARGET_ARCH").as_str() {
            "x86" | "x86_64" => has_feature("sse2") && !is_bare,
            "wasm32" => has_feature("simd128"),
            _ => has_feature("neon"),
        }
}

/// Which file of `arch/erase` erases the stack, if any does.
fn wiping_code() -> Option<&'static str> {
    // Miri has no stack to erase.
    if is_set("CARGO_CFG_SKINNY_ROMULUS_NO_WIPE") || is_set("CARGO_CFG_MIRI") {
        return None;
    }
    let has_wide_pointers = variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "64";
    Some(match variable("CARGO_CFG_TARGET_ARCH").as_str() {
        "x86" if has_vector_registers() => "x86",
        "x86_64" if has_vector_registers() && has_wide_pointers => "x86_64",
        "aarch64" if has_vector_registers() && has_wide_pointers => "aarch64",
        "x86_64" | "aarch64" if has_wide_pointers => "integer",
        "x86" => "integer",
        "arm" => "arm",
        "riscv32" | "riscv64" => "riscv",
        "avr" => "avr",
        _ => "portable",
    })
}

/// Not so under a real-time system, whose tasks have a few kilobytes each.
fn has_large_stacks() -> bool {
    match variable("CARGO_CFG_TARGET_OS").as_str() {
        "none" => false,
        "linux" | "android" | "windows" => true,
        _ => {
            variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "64"
                || variable("CARGO_CFG_TARGET_ARCH") == "wasm32"
        }
    }
}

/// Stable Rust shows no features of 32-bit Arm, so this goes by the target's name.
fn is_armv7a() -> bool {
    let target = variable("TARGET");
    target.starts_with("armv7-") || target.starts_with("thumbv7neon-")
}

fn has_getauxval() -> bool {
    matches!(
        variable("CARGO_CFG_TARGET_OS").as_str(),
        "linux" | "android"
    ) && variable("CARGO_CFG_TARGET_ENV") != "uclibc"
}

fn cortex_m() -> Option<&'static str> {
    match variable("TARGET").split('-').next()? {
        "thumbv7m" | "thumbv7em" | "thumbv8m.main" => Some("armv7m"),
        "thumbv6m" | "thumbv8m.base" => Some("armv6m"),
        _ => None,
    }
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
    let prefix = export_symbol_prefix(ARMV7A_SOURCES);
    let assembled = cc::Build::new()
        .files(ARMV7A_SOURCES.iter().filter(|path| path.ends_with(".S")))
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

fn has_feature(feature: &str) -> bool {
    (variable("CARGO_CFG_TARGET_FEATURE").split(',')).any(|name| name == feature)
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn is_set(name: &str) -> bool {
    env::var_os(name).is_some()
}
