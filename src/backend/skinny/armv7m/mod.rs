//! Cortex-M3, M4, M7 and M33: the routines of the fixsliced kernel, from asm/armv7m.
//!
//! They take the place of those in `soft` at compile time, since firmware has no flash for both.
#![allow(unsafe_code)]

mod tables;

use super::soft::{CONSTANTS, RoundKey, Rows};
use super::spec::MAX_ROUNDS;
use super::{HalfTk1, PLUS_ROUNDS};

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
            include_str!("../../../../asm/armv7m/macros.s"),
            include_str!("../../../../asm/armv7m/one_block.s"),
            include_str!("../../../../asm/armv7m/two_blocks.s"),
            include_str!("../../../../asm/armv7m/schedule.s"),
            include_str!("../../../../asm/armv7m/purge.s"),
            ".endif",
            $(const tables::positions($layout),)+
            $(const tables::sources($round),)+
        );
    };
}

assemble!(positions for 0 1 2 3; sources for 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

// Each takes its keys as a range, whose length `check_rounds` must accept. It touches only what its
// arguments point to, and of `constants` as many as there are keys. On this little-endian target,
// `Rows` has the bytes of a block in order.
unsafe extern "C" {
    #[link_name = symbol!("one_block")]
    fn one_block(block: &mut Rows, keys: *const RoundKey, end: *const RoundKey);
    #[link_name = symbol!("two_blocks")]
    fn two_blocks(
        blocks: &mut [Rows; 2],
        keys: *const RoundKey,
        end: *const RoundKey,
        fork: Option<&[u32; PLUS_ROUNDS / 2]>,
    );
    #[link_name = symbol!("expand")]
    fn expand_range(
        keys: *mut RoundKey,
        end: *mut RoundKey,
        tweakey: &[Rows; 3],
        constants: &[RoundKey; MAX_ROUNDS],
    );
    #[link_name = symbol!("add_tk1")]
    fn add_tk1_to_range(keys: *mut RoundKey, end: *mut RoundKey, row0: u32, row1: u32);
}

const fn check_rounds(rounds: usize) {
    assert!(16 <= rounds && rounds <= MAX_ROUNDS && rounds % 8 == 0);
}

#[inline(always)]
pub(super) fn expand<const ROUNDS: usize>(keys: &mut [RoundKey; ROUNDS], tweakey: &[Rows; 3]) {
    const { check_rounds(ROUNDS) };
    let keys = keys.as_mut_ptr_range();
    // SAFETY: the range is one writable array, of a checked length.
    unsafe { expand_range(keys.start, keys.end, tweakey, &CONSTANTS) }
}

#[inline(always)]
pub(super) fn add_tk1<const ROUNDS: usize>(keys: &mut [RoundKey; ROUNDS], difference: HalfTk1) {
    const { check_rounds(ROUNDS) };
    let (keys, Rows([row0, row1, ..])) = (keys.as_mut_ptr_range(), difference.into());
    // SAFETY: the range is one writable array, of a checked length.
    unsafe { add_tk1_to_range(keys.start, keys.end, row0, row1) }
}

#[inline(always)]
pub(super) fn encrypt<const ROUNDS: usize>(keys: &[RoundKey; ROUNDS], mut block: Rows) -> Rows {
    const { check_rounds(ROUNDS) };
    let keys = keys.as_ptr_range();
    // SAFETY: the range is one array, of a checked length.
    unsafe { one_block(&mut block, keys.start, keys.end) };
    block
}

/// With two sets of keys, slicing the blocks together would run out of registers.
#[inline(always)]
pub(super) fn encrypt_both<const ROUNDS: usize>(
    keys: [&[RoundKey; ROUNDS]; 2],
    blocks: [Rows; 2],
) -> [Rows; 2] {
    [encrypt(keys[0], blocks[0]), encrypt(keys[1], blocks[1])]
}

#[inline(always)]
pub(super) fn encrypt_twins(keys: &[RoundKey; PLUS_ROUNDS], blocks: [Rows; 2]) -> [Rows; 2] {
    encrypt_two(keys, blocks, None)
}

#[inline(always)]
pub(super) fn encrypt_fork(keys: &[RoundKey; PLUS_ROUNDS], block: Rows) -> [Rows; 2] {
    encrypt_two(keys, [block; 2], Some(&tables::FORK))
}

#[inline(always)]
fn encrypt_two(
    keys: &[RoundKey; PLUS_ROUNDS],
    mut blocks: [Rows; 2],
    fork: Option<&[u32; PLUS_ROUNDS / 2]>,
) -> [Rows; 2] {
    const { check_rounds(PLUS_ROUNDS) };
    let keys = keys.as_ptr_range();
    // SAFETY: the range is one array, of a checked length; `fork` has a word for every two keys.
    unsafe { two_blocks(&mut blocks, keys.start, keys.end, fork) };
    blocks
}
