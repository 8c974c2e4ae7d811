//! A call on one block on 64-bit Arm, through the assembly in asm/aarch64.
#![allow(unsafe_code)]

use super::chains::Schedule;
use super::layout::{MIXES, PERIOD, position};
use super::sbox_window::{self as window, TABLES};
use crate::backend::arch::{Register, Table, aarch64::Neon};
use crate::backend::skinny::spec::MAX_ROUNDS;

/// What each pair of rounds reads, in the order in which it does.
static PAIRS: [[Table; 8]; MAX_ROUNDS / 2] = const_array!(MAX_ROUNDS / 2, |index| {
    let pair = &TABLES.periods[2 * index / PERIOD].pairs[index % (PERIOD / 2)];
    let ([even, odd], [tk2, tk3], [first, second]) = (pair.gathers, &pair.lfsrs, pair.constants);
    [
        even, odd, tk2.low, tk2.high, first, second, tk3.low, tk3.high,
    ]
});

/// The registers v16 to v31. The linear layer's shuffles repeat after four rounds.
static CONSTANTS: [[Table; 8]; 2] = [
    [
        window::HIGH_INDEX,
        window::LOW_INDEX,
        window::HIGH_TERMS,
        window::WITHOUT_Y7,
        window::LOW_TERMS[0],
        window::LOW_TERMS[1],
        Table([0x0f; 16]),
        Table([0x1f; 16]),
    ],
    const_array!(8, |index| {
        let (round, mix) = (index / 2, &MIXES[index / 2]);
        assert!((position(round + 1, 0) < 8) == (round >= 2));
        [&mix.one_row, &mix.three_rows][index % 2].0[0]
    }),
];

/// `ChainKernel::encrypt`. A call that finds no stored keys stores its own for the next.
#[inline(always)]
pub(crate) fn encrypt<const ROUNDS: usize>(
    schedule: &mut Schedule<Neon, ROUNDS>,
    tk1: Neon,
    tk2: Option<Neon>,
    Neon(mut block): Neon,
) -> Neon {
    const { assert!(ROUNDS > 0 && ROUNDS % 8 == 0 && ROUNDS <= MAX_ROUNDS) };
    macro_rules! rounds {
        ($keys:literal, $stored:expr, $($operands:tt)*) => {{
            let stored = $stored.as_mut_ptr_range();
            // SAFETY: the target has NEON. The assembly reads the two tables, of which the first covers
            // `ROUNDS`, stays within the stored keys, and changes only registers that are declared.
            unsafe {
                core::arch::asm!(
                    concat!(".set .Lkeys, ", $keys),
                    include_str!("../../../../../asm/aarch64/one_block.s"),
                    inout("x0") &PAIRS => _, inout("x1") stored.start => _, in("x2") stored.end,
                    inout("x3") &CONSTANTS => _, inout("v4") block, in("v7") tk1.0,
                    $($operands)*,
                    out("v2") _, out("v3") _, out("v5") _, out("v6") _, out("v12") _,
                    out("v16") _, out("v17") _, out("v18") _, out("v19") _, out("v20") _, out("v21") _,
                    out("v22") _, out("v23") _, out("v24") _, out("v25") _, out("v26") _, out("v27") _,
                    out("v28") _, out("v29") _, out("v30") _, out("v31") _, options(raw, nostack),
                );
            }
        }};
    }
    match (&mut schedule.stored, tk2) {
        (Some(stored), None) => rounds! { 0, stored, out("v0") _, out("v1") _ },
        // The schedule is linear, so adding the stored TK2 again removes it.
        (Some(stored), Some(tk2)) => {
            rounds! { 1, stored, inout("v0") (tk2 ^ schedule.tk2).0 => _, out("v1") _,
            out("v8") _, out("v9") _, out("v13") _, out("v14") _, out("v15") _ }
        }
        (None, _) => {
            // To fill it with zeros would be a call of `memset`.
            let stored = schedule.stored.insert([Table(tk1.to_block()); ROUNDS]);
            let own = tk2.unwrap_or(schedule.tk2);
            rounds! { 2, stored, inout("v0") own.0 => _, inout("v1") schedule.tk3.0 => _,
            out("v8") _, out("v9") _, out("v10") _, out("v11") _, out("v13") _, out("v14") _, out("v15") _ }
            if tk2.is_some() {
                schedule.stored = None;
            }
        }
    }
    Neon(block)
}
