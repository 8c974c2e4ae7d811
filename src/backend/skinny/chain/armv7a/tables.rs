//! The constants of asm/armv7a/chains.S, in the order in which it loads them.

use crate::backend::skinny::chain::gates::{High, Low, inverse_high, inverse_low, inverse_rest};
use crate::backend::skinny::spec::{self, MAX_ROUNDS, bit, nor};

/// The `$len` bytes of which number `$index` is `$entry`.
macro_rules! bytes {
    ($len:literal, |$index:ident| $entry:expr) => {{
        const_array!($len, |index| {
            let $index = index as u8;
            $entry
        })
    }};
}

#[repr(C, align(8))]
pub(super) struct Tables {
    /// Their XOR is the byte (x5, y6, y5, y2, y3, x3, x2, x7).
    first_high: [u8; 16],
    first_low: [u8; 16],
    /// Indexed by the top five and the bottom four bits of that byte. Their XOR is the result.
    second_high: [u8; 32],
    second_low: [u8; 16],
    nibble_mask: [u8; 16],
    shuffles: [[u8; 8]; 3],
    rounds: [Round; MAX_ROUNDS],
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Round {
    /// Picks the round key from its half of the unpermuted tweakey.
    gather: [u8; 8],
    constants: [u8; 16],
}

/// Picks two rows after ShiftRows, from a table that begins with cell `first`.
const fn rows(rows: [usize; 2], first: usize) -> [u8; 8] {
    bytes!(
        8,
        |byte| (spec::shifted_from(rows[byte as usize / 4], byte as usize % 4) - first) as u8
    )
}

pub(super) static TABLES: Tables = Tables {
    first_high: bytes!(16, |nibble| {
        let High { x7, x6, x5, y6 } = High::of(nibble << 4);
        x5 << 7 | y6 << 6 | x6 << 4 | x7
    }),
    first_low: bytes!(16, |x| {
        let low = Low::of(x);
        low.y5 << 5 | low.nor21 << 4 | low.y3 << 3 | bit(x, 3) << 2 | bit(x, 2) << 1
    }),
    second_high: bytes!(32, |index| {
        let (y6, y5, y2, y3) = (bit(index, 3), bit(index, 2), bit(index, 1), bit(index, 0));
        let y7 = nor(y6, y5) ^ bit(index, 4);
        let (y4, y1) = (nor(y7, y6), nor(y7, y2));
        y7 << 7 | y6 << 6 | y5 << 5 | y4 << 4 | y3 << 3 | y2 << 2 | y1 << 1 | (y1 & !y3)
    }),
    second_low: bytes!(16, |index| {
        let (y3, x3, x2, x7) = (bit(index, 3), bit(index, 2), bit(index, 1), bit(index, 0));
        x3 << 4 | x7 << 1 | (nor(x7, y3) ^ x2)
    }),
    nibble_mask: [0x0f; 16],
    shuffles: [rows([1, 0], 0), rows([2, 2], 8), rows([3, 0], 0)],
    rounds: const_array!(MAX_ROUNDS, |round| Round {
        gather: spec::key_cells(round),
        constants: const_array!(16, |cell| spec::round_constant(round, cell)),
    }),
};

#[repr(C, align(8))]
pub(super) struct InverseTables {
    /// Indexed by the high nibble, and by the low nibble and then bit 7. Their XOR is [`halfway`].
    first_high: [u8; 16],
    first_low: [u8; 32],
    /// Indexed by the top five bits of that byte, and added to the byte shifted left by four.
    second: [u8; 32],
    shuffles: [[u8; 8]; 4],
    constant: [u8; 8],
    gathers: [[u8; 8]; MAX_ROUNDS],
}

/// Moves the bits that the second level reads to the top.
const fn halfway(x: u8) -> u8 {
    x & 0x80 | (x & 0x0f) << 3 | x >> 4 & 7
}

/// Makes rows `first` and `first + 1` from these rows of a table, undoing ShiftRows.
const fn unshifted(first: usize, rows: [Option<u8>; 2]) -> [u8; 8] {
    bytes!(8, |byte| match rows[byte as usize / 4] {
        Some(row) => 4 * row + (byte % 4 + first as u8 + byte / 4) % 4,
        None => 0xff,
    })
}

pub(super) static INVERSE_TABLES: InverseTables = InverseTables {
    first_high: bytes!(16, |nibble| halfway(inverse_high(nibble << 4))),
    first_low: bytes!(32, |index| halfway(inverse_low(index >> 1, index & 1))),
    second: bytes!(32, |index| {
        let (x7, low) = (index >> 4, index & 0x0f);
        (x7 ^ bit(low, 0)) << 7 ^ low ^ inverse_rest(low, x7)
    }),
    shuffles: [
        unshifted(0, [Some(1), Some(2)]),
        unshifted(2, [Some(1), Some(0)]),
        unshifted(0, [None, Some(1)]),
        unshifted(2, [Some(1), Some(1)]),
    ],
    constant: const_array!(8, |cell| spec::round_constant(0, 8 + cell)),
    gathers: const_array!(MAX_ROUNDS, |round| spec::key_cells(round)),
};
