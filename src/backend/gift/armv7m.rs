//! Cortex-M3, M4, M7 and M33: the rounds of `soft`'s GIFTb-128, from asm/armv7m/gift.s.
#![allow(unsafe_code)]

use super::schedule::{CONSTANTS_128, RoundKey};

macro_rules! symbol {
    () => {
        concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), "gift")
    };
}

core::arch::global_asm!(
    // LTO can join two copies of one version, which have the same code and symbols.
    concat!(".ifndef ", symbol!()),
    include_str!("../../../asm/armv7m/gift.s"),
    concat!("sr_gift ", symbol!()),
    ".irp name, gift, gift_substitute, gift_fields, gift_neighbours, gift_key",
    r".purgem sr_\name",
    ".endr",
    ".endif",
);

unsafe extern "C" {
    #[link_name = symbol!()]
    fn gift(block: &mut u128, keys: &[RoundKey; 40], constants: &[u32; 40]);
}

/// The routine pushes so little that it falls within the margin below its caller's mark.
#[inline(always)]
pub(super) fn encrypt(keys: &[RoundKey; 40], block: &mut u128) {
    // SAFETY: it keeps the AAPCS, and touches only what its arguments point to. On this
    // little-endian target, the words of `block` are slices 3 to 0, as it expects.
    unsafe { gift(block, keys, &CONSTANTS_128) }
}
