//! The wide kernel on plain 32-bit words: eight lanes.

use super::rows::{Rows, bytes};
use crate::backend::spec::{self, PERMUTATION_ORDER};
use crate::backend::wide::{Sink, Source, Word};

/// For each round, the cells of its half of the tweakey in the order of its key.
static GATHERS: [[u8; 8]; PERMUTATION_ORDER] = {
    let mut gathers = [[0; 8]; PERMUTATION_ORDER];
    let mut entry = 0;
    while entry < 8 * PERMUTATION_ORDER {
        gathers[entry / 8][entry % 8] = spec::tweakey_cell(entry / 8, entry % 8) as u8 % 8;
        entry += 1;
    }
    gathers
};

impl Word for u32 {
    const GROUPS: usize = 1;

    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        work();
    }

    #[inline(always)]
    fn splat(self, row: u32) -> Self {
        row
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        self << BITS
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        self >> BITS
    }

    #[inline(always)]
    fn spread_bit(self, index: usize) -> Self {
        let bits = self >> index & bytes(1);
        (bits << 8).wrapping_sub(bits)
    }

    #[inline(always)]
    fn rotate_columns<const COLUMNS: usize>(self) -> Self {
        self.rotate_left(8 * COLUMNS as u32)
    }

    #[inline(always)]
    fn load_rows(self, source: &impl Source, first: usize) -> [Self; 4] {
        Rows::load(&source.lane(first)).0
    }

    #[inline(always)]
    fn store_rows(rows: [Self; 4], sink: &mut impl Sink, first: usize) {
        sink.set_lane(first, &Rows(rows).store());
    }

    #[inline(always)]
    fn prepare_half(rows: [Self; 2]) -> [Self; 2] {
        rows
    }

    #[inline(always)]
    fn gather_key(half: [Self; 2], round: usize) -> [Self; 2] {
        let cells = (u64::from(half[0]) | u64::from(half[1]) << 32).to_le_bytes();
        let key = GATHERS[round % PERMUTATION_ORDER].map(|cell| cells[usize::from(cell % 8)]);
        let key = u64::from_le_bytes(key);
        [key as u32, (key >> 32) as u32]
    }
}
