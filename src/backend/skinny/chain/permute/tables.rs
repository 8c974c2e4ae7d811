//! The shuffles and constants of every round, in the encoding of one S-box.

use super::layout::{self, MIXES, Mix, PERIOD};
use crate::backend::arch::{ByteMap, Table, byte_map};
use crate::backend::skinny::kernel::HalfTk1;
use crate::backend::skinny::spec::{self, MAX_ROUNDS};

pub(crate) struct CellCode {
    /// The encoding, which is its own inverse.
    pub(super) map: ByteMap,
    /// The bits of the S-box's result that are inverted. The round constants put them
    /// right, which costs nothing.
    pub(super) inverted: u8,
}

pub(crate) struct Tables {
    pub(super) periods: [Period; MAX_ROUNDS / PERIOD],
    /// For each odd round and the even one after it, their keys as they are stored: first the
    /// shuffle that makes them from `OnTheFly::sum_at`, and then their constants.
    pub(super) to_stored: [[Table; 2]; MAX_ROUNDS / 2],
    /// For each pair of rounds in the period.
    pub(super) under_stored: [[StoredRound; 2]; PERIOD / 2],
}

/// The rounds after which the layout repeats.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Period {
    pub(super) pairs: [RoundPair; PERIOD / 2],
    /// The same in every period, so that one pointer reaches all that its rounds read.
    pub(super) mixes: [Mix; PERIOD],
}

/// A round under a stored key.
#[derive(Clone, Copy)]
pub(super) struct StoredRound {
    pub(super) mix: Mix,
    pub(super) unmix: Mix,
    /// Takes the key through the linear layer.
    pub(super) gather: Table,
    /// The constants that a stored key lacks, likewise.
    pub(super) constants: Table,
}

/// The constants of an even round and of the odd round after it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct RoundPair {
    /// Turn the sum of the tweakey words into the round key, after the linear layer.
    pub(super) gathers: [Table; 2],
    pub(super) constants: [Table; 2],
    /// The powers of the LFSRs of TK2 and TK3, for the odd round and the even round after it.
    pub(super) lfsrs: [ByteMap; 2],
    /// The share of [`HalfTk1::NEXT_DOMAIN`] in the even round.
    pub(super) next_domain: Table,
}

impl Tables {
    pub(super) const fn new(bits: usize, code: &CellCode) -> Self {
        let (code, inverted) = (&code.map, code.inverted);
        let gathers = const_array!(spec::PERMUTATION_ORDER, |round| {
            layout::key_shuffle(round, round)
        });
        let mut lfsrs = [byte_map!(|byte| byte); 2];
        let mut pairs = [None; MAX_ROUNDS / 2];
        let mut pair = 0;
        while pair < MAX_ROUNDS / 2 {
            lfsrs = const_array!(2, |word| byte_map!(|byte| {
                let cell = code.image(lfsrs[word].image(byte));
                code.image(spec::lfsr(bits, 1 + word, cell))
            }));
            let gathers = const_array!(2, |odd| gathers[(2 * pair + odd) % gathers.len()]);
            let next_domain = HalfTk1::NEXT_DOMAIN.to_block();
            pairs[pair] = Some(RoundPair {
                gathers,
                constants: const_array!(2, |odd| {
                    let round = 2 * pair + odd;
                    let cells = table!(|cell| {
                        inverted ^ code.image(spec::round_constant(round, cell as usize))
                    });
                    layout::mix_constant(round, &cells)
                }),
                lfsrs,
                next_domain: table!(|byte| {
                    code.image(next_domain[gathers[0].0[byte as usize] as usize])
                }),
            });
            pair += 1;
        }
        Self {
            periods: const_array!(MAX_ROUNDS / PERIOD, |period| Period {
                pairs: const_array!(PERIOD / 2, |pair| pairs[PERIOD / 2 * period + pair]
                    .unwrap()),
                mixes: MIXES,
            }),
            to_stored: const_array!(MAX_ROUNDS / 2, |pair| [
                table!(|byte| {
                    spec::tweakey_cell(2 * pair + 1 + byte as usize / 8, byte as usize % 8) as u8
                }),
                table!(|byte| {
                    let (round, cell) = (2 * pair + 1 + byte as usize / 8, byte as usize % 8);
                    code.image(spec::round_constant(round, cell))
                }),
            ]),
            under_stored: const_array!(PERIOD / 2, |pair| const_array!(2, |odd| {
                let round = 2 * pair + odd;
                let cells = table!(|cell| match cell {
                    8 => inverted ^ code.image(spec::round_constant(round, 8)),
                    _ => inverted,
                });
                StoredRound {
                    mix: MIXES[round],
                    unmix: Mix::inverse(round),
                    gather: layout::key_shuffle(round, 0),
                    constants: layout::mix_constant(round, &cells),
                }
            })),
        }
    }
}
