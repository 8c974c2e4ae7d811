//! Cortex-M3, M4, M7 and M33: the routines of the fixsliced kernel, from asm/armv7m.
#![allow(unsafe_code)]

pub(super) mod tables;

use super::Fixsliced;
use crate::backend::arch::Watermark;
use crate::backend::skinny::chain::{routines::Routines, rows::Rows, thumb};
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS, RoundKey};

macro_rules! assemble {
    (positions for $($layout:literal)+; sources for $($round:literal)+) => {
        core::arch::global_asm!(
            thumb::prelude!(),
            $(concat!(".set .Lpositions_", $layout, ", {}"),)+
            $(concat!(".set .Lsources_", $round, ", {}"),)+
            include_str!("../../../../../../asm/armv7m/one_block.s"),
            include_str!("../../../../../../asm/armv7m/two_blocks.s"),
            include_str!("../../../../../../asm/armv7m/schedule.s"),
            thumb::ending!(),
            $(const tables::positions($layout),)+
            $(const tables::sources($round),)+
        );
    };
}

assemble!(positions for 0 1 2 3; sources for 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

// It keeps the rules of those in `thumb`.
unsafe extern "C" {
    #[link_name = thumb::symbol!("two_blocks")]
    fn two_blocks(
        blocks: &mut [Rows; 2],
        keys: *const RoundKey,
        end: *const RoundKey,
        next_domain: Option<&[u32; PLUS_ROUNDS / 2]>,
    );
}

#[derive(Clone, Copy)]
pub(crate) struct Assembly;

impl Routines for Assembly {
    const CONSTANTS: &[RoundKey] = Fixsliced::CONSTANTS;

    thumb::routines!();

    #[inline(always)]
    fn convert<const TO_CELLS: bool>(keys: &mut [RoundKey]) {
        Fixsliced::convert::<TO_CELLS>(keys);
    }

    #[inline(always)]
    fn decrypt(mark: Watermark<'_>, keys: &[RoundKey], block: &mut Rows) {
        Fixsliced::decrypt(mark, keys, block);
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
        keys: &mut [RoundKey; PLUS_ROUNDS],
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
    const { assert!(thumb::is_whole_rounds(ROUNDS)) };
    let (keys, next_domain) = (
        keys.as_ptr_range(),
        next_domain.filter(|_| ROUNDS == PLUS_ROUNDS),
    );
    // SAFETY: the range is one array of a checked length, and `next_domain` has a word for every
    // two keys.
    unsafe { two_blocks(blocks, keys.start, keys.end, next_domain) };
}
