//! MANTIS with one cell in each byte of a vector.

use super::spec::{ALPHA, Core, ROUND_CONSTANTS, SBOX, STATE_PERMUTATION, TWEAK_PERMUTATION};
use crate::backend::arch::{Register, Table, Vector, Watermark};
use crate::backend::cells::{inverse, pack, unpack};

const IDENTITY: [u8; 16] = table!(|cell| cell).0;

/// The three shuffles whose XOR is `before`, MixColumns and `after`.
const fn linear_layer(before: [u8; 16], after: [u8; 16]) -> [Table; 3] {
    const_array!(3, |term| table!(|cell| {
        before[(after[cell as usize] as usize + 4 * (term + 1)) % 16]
    }))
}

const FORWARD: [Table; 3] = linear_layer(STATE_PERMUTATION, IDENTITY);
const MIDDLE: [Table; 3] = linear_layer(IDENTITY, IDENTITY);
const BACKWARD: [Table; 3] = linear_layer(IDENTITY, inverse(STATE_PERMUTATION));

const fn cells(word: u64) -> Table {
    table!(|cell| (word >> (60 - 4 * cell)) as u8 & 0x0f)
}

static CONSTANTS: [Table; 8] = const_array!(8, |round| cells(ROUND_CONSTANTS[round]));

#[inline(always)]
fn mix<V: Vector>(state: V, terms: &[Table; 3]) -> V {
    state.gather(&terms[0]) ^ state.gather(&terms[1]) ^ state.gather(&terms[2])
}

#[inline(always)]
fn load<V: Vector>(proof: V, word: u64) -> V {
    unpack(proof.broadcast(&(u128::from(word) << 64).to_be_bytes()))
}

#[inline(always)]
pub(super) fn encrypt<V: Register>(proof: V, mark: Watermark<'_>, core: &Core) -> u64 {
    outlined!(proof, mark, |proof| rounds(proof, core))
}

#[cfg_attr(not(unoptimized), inline(always))]
fn rounds<V: Register>(proof: V, core: &Core) -> u64 {
    const SUBSTITUTE: &Table = &Table(SBOX);
    let constants = CONSTANTS.iter().take(core.rounds);
    let (key, mut tweak) = (load(proof, core.key), load(proof, core.tweak));
    let mut state = load(proof, core.block) ^ key ^ tweak;
    for constant in constants.clone() {
        tweak = tweak.gather(&Table(TWEAK_PERMUTATION));
        let round_key = key.xor_table(constant).xor_in_order(tweak);
        state = mix(state.lookup(SUBSTITUTE) ^ round_key, &FORWARD);
    }
    state = mix(state.lookup(SUBSTITUTE), &MIDDLE).lookup(SUBSTITUTE);
    let key = key.xor_table(const { &cells(ALPHA) });
    for constant in constants.rev() {
        let round_key = key.xor_table(constant).xor_in_order(tweak);
        state = (mix(state, &BACKWARD) ^ round_key).lookup(SUBSTITUTE);
        tweak = tweak.gather(const { &Table(inverse(TWEAK_PERMUTATION)) });
    }
    (u128::from_be_bytes(pack(state ^ key ^ tweak).to_block()) >> 64) as u64
}
