//! Cortex-M3, M4, M7 and M33: the routines of the fixsliced kernel, from asm/armv7m.
#![allow(unsafe_code)]

pub(super) mod tables;

use super::routines::Routines;
use crate::backend::arch::Watermark;
use crate::backend::skinny::chain::rows::Rows;
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS, RoundKey};

macro_rules! symbol {
    ($name:literal) => {
        concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), $name)
    };
}

macro_rules! assemble {
    (positions for $($layout:literal)+; sources for $($round:literal)+) => {
        core::arch::global_asm!(
            // LTO can join two copies of one version, which have the same code and symbols.
            concat!(".ifndef ", symbol!("one_block")),
            ".macro sr_named macro, name",
            concat!(r"\macro ", symbol!(r"\name")),
            ".endm",
            $(concat!(".set .Lpositions_", $layout, ", {}"),)+
            $(concat!(".set .Lsources_", $round, ", {}"),)+
            include_str!("../../../../../../asm/armv7m/macros.s"),
            include_str!("../../../../../../asm/armv7m/one_block.s"),
            include_str!("../../../../../../asm/armv7m/two_blocks.s"),
            include_str!("../../../../../../asm/armv7m/schedule.s"),
            include_str!("../../../../../../asm/armv7m/purge.s"),
            ".endif",
            $(const tables::positions($layout),)+
            $(const tables::sources($round),)+
        );
    };
}

assemble!(positions for 0 1 2 3; sources for 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

// Each takes its keys as a range, whose length `is_whole_rounds` must accept. It touches only what its
// arguments point to, and of `base` as many as there are keys. On this little-endian target,
// `Rows` has the bytes of a block in order.
unsafe extern "C" {
    #[link_name = symbol!("one_block")]
    fn one_block(block: &mut Rows, keys: *const RoundKey, end: *const RoundKey);
    #[link_name = symbol!("two_blocks")]
    fn two_blocks(
        blocks: &mut [Rows; 2],
        keys: *const RoundKey,
        end: *const RoundKey,
        next_domain: Option<&[u32; PLUS_ROUNDS / 2]>,
    );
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
const fn is_whole_rounds(rounds: usize) -> bool {
    rounds >= 16 && rounds % 8 == 0
}

#[derive(Clone, Copy)]
pub(crate) struct Assembly;

impl Routines for Assembly {
    /// The other routines push so little that they fall within the margin below their caller's mark.
    #[inline(always)]
    fn expand(mark: Watermark<'_>, keys: &mut [RoundKey], tweakey: &[Rows; 3], base: &[RoundKey]) {
        mark.note();
        debug_assert!(is_whole_rounds(keys.len()) && base.len() >= keys.len());
        if is_whole_rounds(keys.len()) && base.len() >= keys.len() {
            let keys = keys.as_mut_ptr_range();
            // SAFETY: the range is one writable slice of a checked length, and `base` is as long.
            unsafe { expand_range(keys.start, keys.end, tweakey, base.as_ptr()) }
        }
    }

    #[inline(always)]
    fn add_tk1<const ROUNDS: usize>(
        _: Watermark<'_>,
        keys: &mut [RoundKey; ROUNDS],
        difference: HalfTk1,
    ) {
        const { assert!(is_whole_rounds(ROUNDS)) };
        let (keys, Rows([row0, row1, ..])) = (keys.as_mut_ptr_range(), difference.into());
        // SAFETY: the range is one writable array, of a checked length.
        unsafe { add_tk1_to_range(keys.start, keys.end, row0, row1) }
    }

    #[inline(always)]
    fn encrypt(_: Watermark<'_>, keys: &[RoundKey], block: &mut Rows) {
        debug_assert!(is_whole_rounds(keys.len()));
        if is_whole_rounds(keys.len()) {
            let keys = keys.as_ptr_range();
            // SAFETY: the range is one slice, of a checked length.
            unsafe { one_block(block, keys.start, keys.end) };
        }
    }

    /// With two sets of keys, slicing the blocks together would run out of registers.
    #[inline(always)]
    fn encrypt_two<const ROUNDS: usize>(
        mark: Watermark<'_>,
        [first, second]: [&[RoundKey; ROUNDS]; 2],
        blocks: &mut [Rows; 2],
    ) {
        match core::ptr::eq(first, second) {
            true => encrypt_together(first, blocks, None),
            false => {
                Self::encrypt(mark, first, &mut blocks[0]);
                Self::encrypt(mark, second, &mut blocks[1]);
            }
        }
    }

    #[inline(always)]
    fn encrypt_two_domains(
        _: Watermark<'_>,
        keys: &[RoundKey; PLUS_ROUNDS],
        blocks: &mut [Rows; 2],
    ) {
        encrypt_together(keys, blocks, Some(&tables::NEXT_DOMAIN))
    }
}

#[inline(always)]
fn encrypt_together<const ROUNDS: usize>(
    keys: &[RoundKey; ROUNDS],
    blocks: &mut [Rows; 2],
    next_domain: Option<&[u32; PLUS_ROUNDS / 2]>,
) {
    const { assert!(is_whole_rounds(ROUNDS)) };
    let (keys, next_domain) = (
        keys.as_ptr_range(),
        next_domain.filter(|_| ROUNDS == PLUS_ROUNDS),
    );
    // SAFETY: the range is one array of a checked length, and `next_domain` has a word for every
    // two keys.
    unsafe { two_blocks(blocks, keys.start, keys.end, next_domain) };
}
