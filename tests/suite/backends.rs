//! Detection finds exactly the backends that this CPU can run. Every other test loops over them,
//! so one that went missing would go untested.

use skinny_romulus::Backend;
use std::env;

/// Comma-separated names, best first. For emulated CPUs, whose features are known from outside.
const EXPECTATION: &str = "SKINNY_ROMULUS_EXPECT_BACKENDS";

#[test]
fn detection_finds_the_expected_backends() {
    let expected = env::var(EXPECTATION).unwrap_or_else(|_| detected_by_std().join(","));
    let expected: Vec<_> = expected.split(',').collect();
    let available: Vec<_> = Backend::available().map(|backend| backend.name()).collect();
    assert_eq!(available, expected);
    assert_eq!(Backend::detect().name(), expected[0]);
}

/// CI runs Camellia on a processor that has both DIT and AES instructions, and on one that has neither.
#[test]
#[cfg(target_arch = "aarch64")]
fn camellia_meets_the_expected_processor() {
    if let Ok(expected) = env::var("SKINNY_ROMULUS_EXPECT_DIT") {
        let has_aes = std::arch::is_aarch64_feature_detected!("aes");
        assert_eq!(expected.parse(), Ok(has_aes));
    }
}

fn detected_by_std() -> Vec<&'static str> {
    let soft_only = cfg!(any(skinny_romulus_backend = "soft", skinny_romulus_compact));
    let candidates = [
        // Only build.rs knows the compiler's version. CI names the backends that it expects.
        #[cfg(avx512)]
        (
            "avx512",
            is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vbmi")
                && is_x86_feature_detected!("gfni"),
        ),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        (
            "avx2",
            cfg!(target_feature = "sse2") && is_x86_feature_detected!("avx2"),
        ),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        (
            "ssse3",
            cfg!(target_feature = "sse2") && is_x86_feature_detected!("ssse3"),
        ),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        ("neon", std::arch::is_aarch64_feature_detected!("neon")),
        // Only build.rs can tell ARMv7-A from older Arm targets.
        #[cfg(isa = "armv7a")]
        ("armv7-neon", kernel_reports_neon()),
        ("soft", true),
    ];
    candidates
        .into_iter()
        .filter(|&(name, supported)| supported && (name == "soft" || !soft_only))
        .map(|(name, _)| name)
        .collect()
}

/// `is_arm_feature_detected!` is unstable, so this reads the auxiliary vector itself.
#[cfg(isa = "armv7a")]
fn kernel_reports_neon() -> bool {
    const AT_HWCAP: u32 = 16;
    const HWCAP_NEON: u32 = 1 << 12;
    let word = |bytes: &[u8]| u32::from_ne_bytes(bytes.try_into().unwrap());
    let entries = std::fs::read("/proc/self/auxv").unwrap();
    entries
        .chunks_exact(8)
        .any(|entry| word(&entry[..4]) == AT_HWCAP && word(&entry[4..]) & HWCAP_NEON != 0)
}
