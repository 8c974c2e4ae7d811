//! Tweakey words to key pairs, two rounds at a time and in any order.

use super::vector::{ByteMap, Nibbles, Register, Table, Vector, byte_map};
use crate::backend::spec::{self, MAX_ROUNDS};

#[derive(Clone, Copy)]
pub(super) struct PairTables {
    /// The LFSRs of TK2 and TK3, to the power of the pair's number.
    lfsrs: [ByteMap; 2],
    gather: Table,
    constants: Table,
}

const fn pair_tables<const PAIRS: usize>(bits: usize) -> [PairTables; PAIRS] {
    let mut lfsrs = [byte_map!(|byte| byte); 2];
    let mut tables = [PairTables {
        lfsrs,
        gather: Table::ZERO,
        constants: Table::ZERO,
    }; PAIRS];
    let mut pair = 0;
    while pair < PAIRS {
        tables[pair] = PairTables {
            lfsrs,
            gather: table!(|byte| {
                spec::tweakey_cell(2 * pair + byte as usize / 8, byte as usize % 8) as u8
            }),
            constants: Table(spec::pair_constants(pair)),
        };
        lfsrs = [
            byte_map!(|byte| spec::lfsr(bits, 1, lfsrs[0].image(byte))),
            byte_map!(|byte| spec::lfsr(bits, 2, lfsrs[1].image(byte))),
        ];
        pair += 1;
    }
    tables
}

#[inline(always)]
pub(super) fn tables<const BITS: usize>() -> &'static [PairTables] {
    static NIBBLES: [PairTables; 40 / 2] = pair_tables(4);
    static BYTES: [PairTables; MAX_ROUNDS / 2] = pair_tables(8);
    if BITS == 4 { &NIBBLES } else { &BYTES }
}

/// TK2 (`LFSR` 0) or TK3 (`LFSR` 1), with its second half already stepped for round 1.
#[derive(Clone, Copy)]
pub(super) struct Stepped<V, const BITS: usize, const LFSR: usize>(Nibbles<V>);

impl<V: Vector, const BITS: usize, const LFSR: usize> Stepped<V, BITS, LFSR> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new(cells: V) -> Self {
        const SECOND_HALF: Table = table!(|byte| if byte < 8 { 0 } else { 0xff });
        let change = Self(Nibbles::of(cells)).at(&tables::<BITS>()[1]) ^ cells;
        Self(Nibbles::of(
            cells ^ change.and(cells.broadcast(&SECOND_HALF.0)),
        ))
    }

    #[inline(always)]
    pub(super) fn at(self, tables: &PairTables) -> V {
        match BITS {
            4 => self.0.low.lookup(&tables.lfsrs[LFSR].low),
            _ => self.0.map(&tables.lfsrs[LFSR]),
        }
    }
}

/// A whole tweakey in one lane, and in the other the same two rounds later.
pub(super) struct Staggered<V: Register, const BITS: usize> {
    tk1: V::Pair,
    tk2: Stepped<V::Pair, BITS, 0>,
    tk3: Stepped<V::Pair, BITS, 1>,
}

impl<V: Register, const BITS: usize> Staggered<V, BITS> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new([tk1, tk2, tk3]: [V; 3]) -> Self {
        const TWO_ROUNDS: Table = table!(|cell| spec::tweakey_cell(2, cell as usize) as u8);
        let once = &tables::<BITS>()[1];
        let later2 = Stepped::<V, BITS, 0>(Nibbles::of(tk2)).at(once);
        let later3 = Stepped::<V, BITS, 1>(Nibbles::of(tk3)).at(once);
        Self {
            tk1: tk1.join(tk1.gather(&TWO_ROUNDS)),
            tk2: Stepped::new(tk2.join(later2.gather(&TWO_ROUNDS))),
            tk3: Stepped::new(tk3.join(later3.gather(&TWO_ROUNDS))),
        }
    }

    /// Two consecutive key pairs, constants included. `proof` is any vector.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn pairs(&self, proof: V, first: &PairTables, second: &PairTables) -> [V; 2] {
        let constants =
            (proof.broadcast(&first.constants.0)).join(proof.broadcast(&second.constants.0));
        V::split(first.share(self.tk1 ^ self.tk2.at(first) ^ self.tk3.at(first)) ^ constants)
    }
}

impl PairTables {
    /// The share of `sum`, which is TK1 and what [`Stepped::at`] gives for the other words.
    #[inline(always)]
    pub(super) fn share<V: Vector>(&self, sum: V) -> V {
        sum.gather(&self.gather)
    }
}
