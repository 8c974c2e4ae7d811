//! Telling apart the processors on which `avx512` is fastest in different ways.

use super::arch::{__cpuid, CpuidResult};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// It affects only speed: every processor with that backend can run the code of either.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Core {
    /// AMD's Zen 5 and later. A step of a chain takes two cycles there even if it is a plain gate, so
    /// a few slow instructions beat many quick ones.
    Zen5 = 1,
    Other,
}

impl Core {
    /// The answer is kept, since a virtual machine takes microseconds to give it.
    #[inline]
    pub(crate) fn detect() -> Self {
        static KNOWN: AtomicU8 = AtomicU8::new(0);
        if cfg!(skinny_romulus_core = "zen5") {
            return Self::Zen5;
        }
        // An enclave may not ask.
        if cfg!(any(skinny_romulus_core = "other", target_env = "sgx")) {
            return Self::Other;
        }
        if KNOWN.load(Relaxed) == 0 {
            KNOWN.store(Self::ask() as u8, Relaxed);
        }
        match KNOWN.load(Relaxed) == Self::Zen5 as u8 {
            true => Self::Zen5,
            false => Self::Other,
        }
    }

    #[cold]
    fn ask() -> Self {
        // SAFETY: every processor with SSE2 has these leaves. Later compilers know that.
        #[allow(unused_unsafe)]
        let (CpuidResult { ebx, edx, ecx, .. }, version) = unsafe { (__cpuid(0), __cpuid(1).eax) };
        Self::of(
            [ebx, edx, ecx].map(u32::to_le_bytes).as_flattened(),
            version,
        )
    }

    fn of(vendor: &[u8], version: u32) -> Self {
        let family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
        match (vendor, family) {
            (b"AuthenticAMD", 0x1a..) => Self::Zen5,
            _ => Self::Other,
        }
    }
}

#[test]
fn only_amd_from_zen_5_on_is_told_apart() {
    let (zen_4, zen_5) = (0x00a1_0f11, 0x00b0_0f21);
    assert!(Core::of(b"AuthenticAMD", zen_5) == Core::Zen5);
    assert!(Core::of(b"AuthenticAMD", zen_4) == Core::Other);
    assert!(Core::of(b"GenuineIntel", zen_5) == Core::Other);
}
