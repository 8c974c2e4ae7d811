//! The masked routines of asm/armv7m, behind safe functions.
//!
//! These pass only the addresses of shares. Given their values, the compiler would be free to put
//! the two in one register in turn, or to simplify a formula until they are combined.
#![allow(unsafe_code)]

use crate::backend::Block;
use crate::backend::skinny::chain::fixslice::{CONSTANTS, positions};
use crate::backend::skinny::chain::rows::Rows;
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS, RoundKey};

macro_rules! symbol {
    ($($part:literal),+) => {
        concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), $($part),+)
    };
}

core::arch::global_asm!(
    // This is apart from the unmasked routines, since of two copies of the crate that LTO joins,
    // only the second may have the feature.
    concat!(".ifndef ", symbol!("masked_encrypt")),
    concat!(".macro sr_named macro, name\n", r"\macro ", symbol!(r"\name"), "\n.endm"),
    ".set .Lpositions_0, {}; .set .Lpositions_1, {}; .set .Lpositions_2, {}; .set .Lpositions_3, {}",
    include_str!("../../../../../asm/armv7m/macros.s"),
    include_str!("../../../../../asm/armv7m/masked_block.s"),
    include_str!("../../../../../asm/armv7m/masked_shares.s"),
    include_str!("../../../../../asm/armv7m/purge.s"),
    ".endif",
    const positions(0),
    const positions(1),
    const positions(2),
    const positions(3),
);

/// The state and the round keys, each as two shares. The assembly knows this layout.
#[repr(C)]
pub(super) struct Shares {
    /// Share 1 is rotated [`Turn::Left`].
    pub(super) state: [Rows; 2],
    pub(super) keys: [[RoundKey; PLUS_ROUNDS]; 2],
}

const _: () = assert!(core::mem::offset_of!(Shares, keys) == 32 && size_of::<Shares>() == 672);

/// A rotation of each word by one byte, or none.
#[repr(u32)]
pub(super) enum Turn {
    None = 0,
    Right = 8,
    Left = 24,
}

// Each touches only what its arguments point to. Those that are `safe` accept any value.
unsafe extern "C" {
    #[link_name = symbol!("masked_encrypt")]
    pub(super) safe fn encrypt(shares: &mut Shares, addend: &Rows);
    #[link_name = symbol!("masked_decrypt")]
    pub(super) safe fn decrypt(shares: &mut Shares, addend: &Rows);
    #[link_name = symbol!("masked_reveal")]
    pub(super) safe fn reveal(shares: &Shares, bits: usize, out: &mut Rows);
    #[link_name = symbol!("masked_any")]
    pub(super) safe fn any(shares: &Shares, random: u32) -> u32;
    #[link_name = symbol!("masked_add")]
    fn add_16_bytes(share: &mut Rows, addend: *const u8, turn: Turn);
    #[link_name = symbol!("masked_expand")]
    fn expand_range(
        keys: *mut RoundKey,
        end: *mut RoundKey,
        tweakey: &[Rows; 3],
        base: *const RoundKey,
    );
    #[link_name = symbol!("masked_add_tk1")]
    fn add_tk1_to_range(keys: *mut RoundKey, end: *mut RoundKey, row0: u32, row1: u32);
}

#[inline(always)]
pub(super) fn add(share: &mut Rows, addend: &Rows, turn: Turn) {
    // SAFETY: `Rows` is 16 bytes.
    unsafe { add_16_bytes(share, addend.0.as_ptr().cast(), turn) }
}

#[inline(always)]
pub(super) fn add_bytes(share: &mut Rows, addend: &Block, turn: Turn) {
    // SAFETY: a block is 16 bytes, and the routine takes them at any alignment.
    unsafe { add_16_bytes(share, addend.as_ptr(), turn) }
}

/// Replaces `keys` with those of `tweakey`, round constants included.
#[inline(always)]
pub(super) fn expand(keys: &mut [RoundKey; PLUS_ROUNDS], tweakey: &[Rows; 3]) {
    let keys = keys.as_mut_ptr_range();
    // SAFETY: the range is 40 writable keys, and there are constants for more rounds than that.
    unsafe { expand_range(keys.start, keys.end, tweakey, CONSTANTS.as_ptr()) }
}

/// Adds to `keys` those of `tweakey`, without round constants.
#[inline(always)]
pub(super) fn add_expanded(keys: &mut [RoundKey; PLUS_ROUNDS], tweakey: &[Rows; 3]) {
    let keys = keys.as_mut_ptr_range();
    // SAFETY: the range is 40 writable keys. It may be its own base, since the routine reads each
    // entry just before it writes that entry.
    unsafe { expand_range(keys.start, keys.end, tweakey, keys.start) }
}

#[inline(always)]
pub(super) fn add_tk1(keys: &mut [RoundKey; PLUS_ROUNDS], HalfTk1(difference): HalfTk1) {
    let (keys, high) = (keys.as_mut_ptr_range(), (difference >> 32) as u32);
    // SAFETY: the range is 40 writable keys.
    unsafe { add_tk1_to_range(keys.start, keys.end, difference as u32, high) }
}
