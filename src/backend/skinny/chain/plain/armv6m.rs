//! Cortex-M0, M0+ and M23: the plain round and its schedule, from asm/armv6m.
#![allow(unsafe_code)]

use super::Plain;
use crate::backend::arch::Watermark;
use crate::backend::skinny::chain::{cell_keys, routines::Routines, rows::Rows, thumb};
use crate::backend::skinny::kernel::{HalfTk1, RoundKey};

core::arch::global_asm!(
    thumb::prelude!(),
    include_str!("../../../../../asm/armv6m/one_block.s"),
    include_str!("../../../../../asm/armv6m/schedule.s"),
    thumb::ending!(),
    sources = sym cell_keys::SOURCES,
);

#[derive(Clone, Copy)]
pub(crate) struct Assembly;

impl Routines for Assembly {
    const CONSTANTS: &[RoundKey] = Plain::CONSTANTS;

    thumb::routines!();

    #[inline(always)]
    fn decrypt(mark: Watermark<'_>, keys: &[RoundKey], block: &mut Rows) {
        Plain::decrypt(mark, keys, block);
    }
}
