//! The three routines that both kinds of Cortex-M have in assembly, under the same names.
#![allow(unsafe_code)]

use super::rows::Rows;
use crate::backend::arch::Watermark;
use crate::backend::skinny::kernel::{HalfTk1, RoundKey};

macro_rules! symbol {
    ($name:literal) => {
        concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), $name)
    };
}

/// What a `global_asm!` begins with. LTO can join two copies of one version, which have the same code
/// and symbols.
macro_rules! prelude {
    () => {
        concat!(
            ".ifndef ",
            thumb::symbol!("one_block"),
            "\n",
            ".macro sr_named macro, name\n",
            r"\macro ",
            thumb::symbol!(r"\name"),
            "\n.endm\n",
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/asm/armv7m/macros.s")),
        )
    };
}

macro_rules! ending {
    () => {
        concat!(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/asm/armv7m/purge.s")),
            ".endif"
        )
    };
}

/// The methods of `Routines` that call them.
macro_rules! routines {
    () => {
        #[inline(always)]
        fn expand(
            mark: Watermark<'_>,
            keys: &mut [RoundKey],
            tweakey: &[Rows; 3],
            base: &[RoundKey],
        ) {
            thumb::expand(mark, keys, tweakey, base);
        }

        #[inline(always)]
        fn add_tk1<const ROUNDS: usize>(
            _: Watermark<'_>,
            keys: &mut [RoundKey; ROUNDS],
            difference: HalfTk1,
        ) {
            thumb::add_tk1(keys, difference);
        }

        #[inline(always)]
        fn encrypt(_: Watermark<'_>, keys: &[RoundKey], block: &mut Rows) {
            thumb::encrypt(keys, block);
        }
    };
}
pub(super) use {ending, prelude, routines, symbol};

// Each takes its keys as a range, whose length `is_whole_rounds` must accept. It touches only what its
// arguments point to, and of `base` as many as there are keys. On this little-endian target,
// `Rows` has the bytes of a block in order.
unsafe extern "C" {
    #[link_name = symbol!("one_block")]
    fn one_block(block: &mut Rows, keys: *const RoundKey, end: *const RoundKey);
    #[link_name = symbol!("expand")]
    fn expand_range(
        keys: *mut RoundKey,
        end: *mut RoundKey,
        tweakey: &[Rows; 3],
        base: *const RoundKey,
    );
    #[link_name = symbol!("add_tk1")]
    fn add_tk1_to_range(keys: *mut RoundKey, end: *mut RoundKey, row0: u32, row1: u32);
}

/// Every variant of SKINNY-128 passes, so the routines below refuse nothing that they are given.
#[inline(always)]
pub(super) const fn is_whole_rounds(rounds: usize) -> bool {
    rounds >= 16 && rounds % 8 == 0
}

/// The other routines push so little that they fall within the margin below their caller's mark.
#[inline(always)]
pub(super) fn expand(
    mark: Watermark<'_>,
    keys: &mut [RoundKey],
    tweakey: &[Rows; 3],
    base: &[RoundKey],
) {
    mark.note();
    debug_assert!(is_whole_rounds(keys.len()) && base.len() >= keys.len());
    if is_whole_rounds(keys.len()) && base.len() >= keys.len() {
        let keys = keys.as_mut_ptr_range();
        // SAFETY: the range is one writable slice of a checked length, and `base` is as long.
        unsafe { expand_range(keys.start, keys.end, tweakey, base.as_ptr()) }
    }
}

#[inline(always)]
pub(super) fn add_tk1<const ROUNDS: usize>(keys: &mut [RoundKey; ROUNDS], difference: HalfTk1) {
    const { assert!(is_whole_rounds(ROUNDS)) };
    let (keys, Rows([row0, row1, ..])) = (keys.as_mut_ptr_range(), difference.into());
    // SAFETY: the range is one writable array, of a checked length.
    unsafe { add_tk1_to_range(keys.start, keys.end, row0, row1) }
}

#[inline(always)]
pub(super) fn encrypt(keys: &[RoundKey], block: &mut Rows) {
    debug_assert!(is_whole_rounds(keys.len()));
    if is_whole_rounds(keys.len()) {
        let keys = keys.as_ptr_range();
        // SAFETY: the range is one slice, of a checked length.
        unsafe { one_block(block, keys.start, keys.end) };
    }
}
