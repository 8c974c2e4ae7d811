//! The rounds of a run on 64-bit Arm, through the assembly in asm/aarch64.
#![allow(unsafe_code)]

use super::buffers::Strided;
use super::keys::{OddKeys, SharedKeys};
use super::words::NonceRounds;
use crate::backend::arch::aarch64::{Neon, has_sha3};
use crate::backend::arch::{Table, Watermark, Word, prefetch};
use crate::backend::planes::RowPlanes;
use crate::backend::skinny::{bitsliced::keys::SlicedKey, kernel::PLUS_ROUNDS};

pub(crate) struct InAssembly;

impl NonceRounds<Neon> for InAssembly {
    #[inline(always)]
    fn encrypt(
        mark: Watermark<'_>,
        state: &mut [RowPlanes<Neon>; 2],
        (shared, odd): (&SharedKeys<'_>, &OddKeys<Neon>),
        ahead: [Strided<*const u8>; 2],
    ) {
        // So few lines do not stall the rounds.
        for Strided { bytes, stride } in ahead {
            (0..Neon::LANES / 4)
                .for_each(|lane| prefetch(bytes.wrapping_add(stride.wrapping_mul(lane))));
        }
        let even = (shared.sliced.first_chunk()).expect("this word slices its keys ahead");
        mark.note();
        match has_sha3() {
            // SAFETY: the processor has the extension.
            true => unsafe { with_sha3(state, even, odd) },
            // SAFETY: the target has NEON.
            false => unsafe { without_sha3(state, even, odd) },
        }
    }
}

static TURNS: [Table; 2] = [
    table!(|byte| byte / 4 * 4 + (byte + 3) % 4),
    table!(|byte| byte / 4 * 4 + (byte + 1) % 4),
];

macro_rules! rounds {
    ($($name:ident: $feature:literal, $has_sha3:literal;)+) => {$(
        /// # Safety
        ///
        /// The processor must have the feature.
        #[inline(never)]
        #[target_feature(enable = $feature)]
        unsafe fn $name(state: &mut [RowPlanes<Neon>; 2], even: &[SlicedKey; PLUS_ROUNDS], odd: &OddKeys<Neon>) {
            // SAFETY: it writes only within `state` and to registers that a call may change, and reads
            // only 40 rounds of the keys, and the shuffles.
            unsafe {
                core::arch::asm!(
                    concat!(".set .Lsha3, ", $has_sha3),
                    include_str!("../../../../asm/aarch64/run_rounds.s"),
                    in("x0") state, in("x1") even, in("x2") odd, in("x3") &TURNS,
                    clobber_abi("C"), options(raw, nostack),
                );
            }
        }
    )+};
}

rounds! {
    with_sha3: "sha3", 1;
    without_sha3: "neon", 0;
}
